package dev.heterodyne.x86.linux;

import static dev.heterodyne.memory.PageRights.PAGE_BYTES;

import dev.heterodyne.memory.PageRights;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The headers of an ELF file that has been found fit to run. */
final class ElfImage {
    static final int SEGMENT_HEADER_BYTES = 56;

    private static final int MAGIC = 0x464c_457f;
    private static final int HEADER_BYTES = 64;
    private static final int MOST_SEGMENTS = 65_536 / SEGMENT_HEADER_BYTES;
    private static final int CLASS_64 = 2;
    private static final int LITTLE_ENDIAN = 1;
    private static final int FIXED = 2;
    private static final int RELOCATABLE = 3;
    private static final int X86_64 = 62;
    private static final int LOAD = 1;
    private static final int INTERPRETER = 3;
    private static final int STACK = 0x6474_e551;

    /** A part of the file that is loaded. */
    record Segment(long offset, long address, long fileBytes, long memoryBytes, int protection) {}

    final HostFile file;
    final List<Segment> segments = new ArrayList<>();
    final boolean relocatable;
    final long entry;
    final int headerCount;

    private final long headersOffset;

    @Nullable
    String interpreter;

    boolean executesStack;
    long alignment = PAGE_BYTES;

    /** The pages that it spans, before relocation. */
    long start = Long.MAX_VALUE;

    long end;

    ElfImage(HostFile file) {
        this.file = file;
        long size = file.size();
        ByteBuffer header = Raw.structure(file.read(0, HEADER_BYTES));
        require(header.limit() >= Integer.BYTES && header.getInt(0) == MAGIC, "neither an ELF file nor a #! script");
        require(header.limit() == HEADER_BYTES, "truncated ELF file: it ends inside its header");
        require(header.get(4) == CLASS_64, "not a 64-bit ELF file");
        require(header.get(5) == LITTLE_ENDIAN, "not a little-endian ELF file");
        int machine = Short.toUnsignedInt(header.getShort(18));
        require(machine == X86_64, "an ELF file for another processor (machine " + machine + "), not x86-64");
        relocatable = header.getShort(16) == RELOCATABLE;
        require(relocatable || header.getShort(16) == FIXED, "an ELF file that is not an executable");
        entry = header.getLong(24);
        headersOffset = header.getLong(32);
        headerCount = Short.toUnsignedInt(header.getShort(56));
        require(
                header.getShort(54) == SEGMENT_HEADER_BYTES && headerCount <= MOST_SEGMENTS,
                "damaged ELF file: bad program headers");
        int tableBytes = headerCount * SEGMENT_HEADER_BYTES;
        require(fits(headersOffset, tableBytes, size), "truncated ELF file: it ends inside its program headers");
        ByteBuffer table = Raw.structure(file.read(headersOffset, tableBytes));
        for (int at = 0; at + SEGMENT_HEADER_BYTES <= table.limit(); at += SEGMENT_HEADER_BYTES) {
            readSegment(table, at, size);
        }
        require(!segments.isEmpty(), "damaged ELF file: it has nothing to load");
        require(
                relocatable || Mappings.isReserved(start, end),
                "its addresses, from " + Raw.hex(start) + ", are outside the guest's ranges");
    }

    private void readSegment(ByteBuffer table, int at, long size) {
        int type = table.getInt(at);
        int flags = table.getInt(at + 4);
        // ELF has the bits for reading and for executing the other way round.
        int protection =
                (flags >> 2 & PageRights.READ) | (flags & PageRights.WRITE) | (flags << 2 & PageRights.EXECUTE);
        var segment = new Segment(
                table.getLong(at + 8),
                table.getLong(at + 16),
                table.getLong(at + 32),
                table.getLong(at + 40),
                protection);
        if (type == STACK) {
            executesStack = (protection & PageRights.EXECUTE) != 0;
        } else if (type == LOAD || type == INTERPRETER) {
            require(
                    segment.fileBytes == 0 || fits(segment.offset, segment.fileBytes, size),
                    "truncated ELF file: it ends inside a segment");
        }
        if (type == INTERPRETER) {
            require(
                    segment.fileBytes > 1 && segment.fileBytes <= Host.PATH_BYTES,
                    "damaged ELF file: bad name of its loader");
            interpreter =
                    new String(file.read(segment.offset, (int) segment.fileBytes - 1), StandardCharsets.ISO_8859_1);
        } else if (type == LOAD && segment.memoryBytes != 0) {
            require(
                    segment.fileBytes <= segment.memoryBytes
                            && fits(segment.address, segment.memoryBytes, PageRights.LIMIT)
                            && (segment.address - segment.offset) % PAGE_BYTES == 0,
                    "damaged ELF file: a segment cannot be mapped");
            segments.add(segment);
            start = Math.min(start, PageRights.pageOf(segment.address));
            end = Math.max(end, Mappings.roundUp(segment.address + segment.memoryBytes));
            long wanted = table.getLong(at + 48);
            alignment =
                    Long.bitCount(wanted) == 1 && wanted <= Integer.MAX_VALUE ? Math.max(alignment, wanted) : alignment;
        }
    }

    private static boolean fits(long offset, long bytes, long size) {
        return offset >= 0 && bytes >= 0 && offset <= size - bytes;
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new Errno(Errno.ENOEXEC, otherwise);
        }
    }

    /** Where a byte of the file is loaded, before relocation; or 0. */
    long addressOf(long offset) {
        for (Segment segment : segments) {
            if (offset >= segment.offset && offset - segment.offset < segment.fileBytes) {
                return segment.address + offset - segment.offset;
            }
        }
        return 0;
    }

    long headersAddress() {
        return addressOf(headersOffset);
    }
}
