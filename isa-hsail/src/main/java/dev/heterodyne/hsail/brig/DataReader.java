package dev.heterodyne.hsail.brig;

import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsail.model.Identifiers;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Reads the strings, bytes and lists of the data section. Each method takes the place of a reference to one. */
final class DataReader {
    /**
     * Entries may be shared or overlap, so a small file could name gigabytes. Shared strings and bytes are copied once,
     * and all that is read may come to this many times the file's size.
     */
    private static final int MAX_EXPANSION = 16;

    private final Section data;
    private final Map<Integer, String> strings = new HashMap<>();
    private final Map<Integer, byte[]> blobs = new HashMap<>();
    private long budget;

    DataReader(Section data, int fileBytes) {
        this.data = data;
        this.budget = (long) MAX_EXPANSION * fileBytes;
    }

    Section section() {
        return data;
    }

    /** The array may be shared. */
    byte[] bytes(Section from, int at) throws BadCodeException {
        int entry = data.target(from, at);
        byte[] bytes = blobs.get(entry);
        if (bytes == null) {
            bytes = data.copy(entry + 4, length(entry));
            blobs.put(entry, bytes);
        }
        return bytes;
    }

    String string(Section from, int at) throws BadCodeException {
        int entry = data.target(from, at);
        String string = strings.get(entry);
        if (string == null) {
            string = new String(data.copy(entry + 4, length(entry)), StandardCharsets.UTF_8);
            strings.put(entry, string);
        }
        return string;
    }

    String identifier(Section from, int at, char sigil) throws BadCodeException {
        String name = string(from, at);
        spend(from, at, name.length());
        if (!Identifiers.isLegal(name, sigil)) {
            throw from.refuse(at, "the name here is not an identifier that starts with " + sigil);
        }
        return name;
    }

    /** The place in the data section of each reference in a list. */
    int[] list(Section from, int at) throws BadCodeException {
        if (from.u32(at) == 0) {
            return new int[0];
        }
        int entry = data.target(from, at);
        int bytes = length(entry);
        if (bytes % 4 != 0) {
            throw data.refuse(entry, "a list cannot be " + bytes + " bytes long");
        }
        int[] places = new int[bytes / 4];
        for (int i = 0; i < places.length; i++) {
            places[i] = entry + 4 + 4 * i;
        }
        return places;
    }

    private int length(int entry) throws BadCodeException {
        long length = data.u32(entry);
        if (length > data.size() - entry - 4) {
            throw data.refuse(entry, "an entry of " + length + " bytes runs past the end of its section");
        }
        spend(data, entry, length);
        return (int) length;
    }

    private void spend(Section section, int at, long bytes) throws BadCodeException {
        budget -= bytes;
        if (budget < 0) {
            throw section.refuse(at, "the module's entries expand to over " + MAX_EXPANSION + " times its size");
        }
    }
}
