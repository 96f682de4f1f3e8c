package dev.heterodyne.hsail.brig;

import dev.heterodyne.hsa.BadCodeException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One section of a binary that may be damaged. A reference is checked once, after which its fields can be read. */
final class Section {
    private static final int FIXED_HEADER_BYTES = 16;

    private final byte[] file;
    private final String name;
    private final int base;
    private final int first;
    private final int size;

    private Section(byte[] file, String name, int base, int first, int size) {
        this.file = file;
        this.name = name;
        this.base = base;
        this.first = first;
        this.size = size;
    }

    /** Checks the module's header and finds its data, code and operand sections. */
    static List<Section> of(byte[] file) throws BadCodeException {
        var whole = new Section(file, "", 0, 0, file.length);
        if (file.length < Brig.MAGIC.length()
                || !whole.ascii(0, Brig.MAGIC.length()).equals(Brig.MAGIC)) {
            throw whole.refuse(0, "it does not start with \"" + Brig.MAGIC + "\"");
        }
        if (file.length < Brig.HEADER_BYTES) {
            throw whole.refuse(file.length, "it is cut off in its header");
        }
        if (whole.u32(8) != Brig.MAJOR || whole.u32(12) != Brig.MINOR) {
            throw whole.refuse(8, "version " + whole.u32(8) + "." + whole.u32(12) + " is not 1.0");
        }
        if (whole.u64(16) != file.length) {
            throw whole.refuse(
                    16,
                    "its header gives " + Long.toUnsignedString(whole.u64(16)) + " bytes, but it has " + file.length);
        }
        long count = whole.u32(92);
        long index = whole.u64(96);
        if (count < Brig.SECTION_NAMES.size() || index < Brig.HEADER_BYTES || index > file.length - 8 * count) {
            throw whole.refuse(92, "the section index is too short or lies outside the module");
        }
        List<Section> sections = new ArrayList<>();
        for (String name : Brig.SECTION_NAMES) {
            sections.add(whole.section((int) index + 8 * sections.size(), name));
        }
        return sections;
    }

    /** One of the sections after those three, in a module that {@link #of} has accepted. */
    static @Nullable Section optional(byte[] file, String name) throws BadCodeException {
        var whole = new Section(file, "", 0, 0, file.length);
        for (int i = Brig.SECTION_NAMES.size(); i < whole.u32(92); i++) {
            int indexEntry = (int) whole.u64(96) + 8 * i;
            long position = whole.u64(indexEntry);
            if (position >= 0
                    && position <= file.length - FIXED_HEADER_BYTES - name.length()
                    && whole.ascii((int) position + FIXED_HEADER_BYTES, name.length())
                            .equals(name)) {
                return whole.section(indexEntry, name);
            }
        }
        return null;
    }

    private Section section(int indexEntry, String expected) throws BadCodeException {
        long position = u64(indexEntry);
        if (position < Brig.HEADER_BYTES || position > size - FIXED_HEADER_BYTES || position % 4 != 0) {
            throw refuse(indexEntry, "section " + expected + " is misaligned or lies outside the module");
        }
        int at = (int) position;
        long bytes = u64(at);
        long header = u32(at + 8);
        if (bytes > size - at
                || header > bytes
                || header < FIXED_HEADER_BYTES + expected.length()
                || (bytes | header) % 4 != 0) {
            throw refuse(at, "section " + expected + " has an impossible size");
        }
        if (u32(at + 12) != expected.length()
                || !ascii(at + FIXED_HEADER_BYTES, expected.length()).equals(expected)) {
            throw refuse(at + 12, "this section should be named " + expected);
        }
        return new Section(file, expected, at, (int) header, (int) bytes);
    }

    BadCodeException refuse(int at, String cause) {
        String inSection = name.isEmpty() ? "" : " (" + name + "+" + at + ")";
        return new BadCodeException("BRIG offset " + (base + at) + inSection + ": " + cause);
    }

    /** Where the first entry is. */
    int first() {
        return first;
    }

    int size() {
        return size;
    }

    /** Follows the reference at a place in another section, to a word of this one. */
    int target(Section from, int at) throws BadCodeException {
        long reference = from.u32(at);
        if (reference < first || reference > size - 4 || reference % 4 != 0) {
            throw from.refuse(at, reference + " is not the offset of an entry in " + name);
        }
        return (int) reference;
    }

    /** The kind of the code or operand entry that starts at a word of this section. */
    int kind(int entry) throws BadCodeException {
        int bytes = u16(entry);
        if (bytes == 0 || bytes % 4 != 0 || bytes > size - entry) {
            throw refuse(entry, "an entry cannot be " + bytes + " bytes long here");
        }
        return u16(entry + 2);
    }

    /** Call it after {@link #kind} and before reading the entry's fields. */
    void requireBytes(int entry, int bytes) throws BadCodeException {
        if (u16(entry) < bytes) {
            throw refuse(entry, Brig.describe(u16(entry + 2)) + " needs " + bytes + " bytes, not " + u16(entry));
        }
    }

    int u8(int at) {
        return file[base + at] & 0xff;
    }

    int u16(int at) {
        return u8(at) | u8(at + 1) << 8;
    }

    long u32(int at) {
        return u16(at) | (long) u16(at + 2) << 16;
    }

    long u64(int at) {
        return u32(at) | u32(at + 4) << 32;
    }

    byte[] copy(int at, int length) {
        return Arrays.copyOfRange(file, base + at, base + at + length);
    }

    private String ascii(int at, int length) {
        return new String(file, base + at, length, StandardCharsets.ISO_8859_1);
    }
}
