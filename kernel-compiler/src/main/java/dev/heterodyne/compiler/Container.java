package dev.heterodyne.compiler;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/**
 * The compiler's stored formats, each a list of byte strings. An eight-byte magic is followed by the version, the
 * CRC-32 of the rest, and each string after its length. Numbers are 32 bits, little-endian.
 */
enum Container {
    /** One module of LLVM IR text. */
    OBJECT("HDYNEOBJ"),
    /** Several. */
    LIBRARY("HDYNELIB"),
    /** The key, the binary and the log. */
    CACHE_ENTRY("HDYNECCH");

    private static final int VERSION = 1;
    private static final int MAGIC_BYTES = 8;
    private static final int HEADER_BYTES = MAGIC_BYTES + 2 * Integer.BYTES;

    private final String magic;

    Container(String magic) {
        this.magic = magic;
    }

    boolean isFormatOf(byte[] bytes) {
        return bytes.length >= MAGIC_BYTES
                && magic.equals(new String(bytes, 0, MAGIC_BYTES, StandardCharsets.ISO_8859_1));
    }

    byte[] pack(List<byte[]> parts) {
        int size = HEADER_BYTES;
        for (byte[] part : parts) {
            size = Math.addExact(size, Integer.BYTES + part.length);
        }
        ByteBuffer out = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
        out.put(magic.getBytes(StandardCharsets.ISO_8859_1)).putInt(VERSION).putInt(0);
        for (byte[] part : parts) {
            out.putInt(part.length).put(part);
        }
        return out.putInt(HEADER_BYTES - Integer.BYTES, checksum(out.array())).array();
    }

    /** Fails with a message that can follow the name of the thing. */
    List<byte[]> unpack(byte[] bytes) throws CompileException {
        if (!isFormatOf(bytes)) {
            throw new CompileException("is not a compiled object or library");
        } else if (bytes.length < HEADER_BYTES) {
            throw new CompileException("is damaged: it ends within its header");
        }
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(MAGIC_BYTES);
        int version = in.getInt();
        if (version != VERSION) {
            throw new CompileException("has format version " + version + ", and this release reads " + VERSION);
        } else if (in.getInt() != checksum(bytes)) {
            throw new CompileException("is damaged: its checksum is wrong");
        }
        List<byte[]> parts = new ArrayList<>();
        while (in.hasRemaining()) {
            int length = in.remaining() < Integer.BYTES ? -1 : in.getInt();
            if (length < 0 || length > in.remaining()) {
                throw new CompileException("is damaged: the part at byte " + in.position() + " runs past the end");
            }
            parts.add(Arrays.copyOfRange(bytes, in.position(), in.position() + length));
            in.position(in.position() + length);
        }
        return parts;
    }

    private static int checksum(byte[] bytes) {
        CRC32 crc = new CRC32();
        crc.update(bytes, HEADER_BYTES, bytes.length - HEADER_BYTES);
        return (int) crc.getValue();
    }
}
