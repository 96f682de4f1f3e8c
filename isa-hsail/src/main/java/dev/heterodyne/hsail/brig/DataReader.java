package dev.heterodyne.hsail.brig;

import dev.heterodyne.hsa.BadCodeException;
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
    private final long mostReused;
    private long budget;
    private long reused;

    DataReader(Section data, int fileBytes) {
        this.data = data;
        this.budget = (long) MAX_EXPANSION * fileBytes;
        this.mostReused = budget + (64L << 20);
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
        reuse(from, at, bytes.length);
        return bytes;
    }

    String string(Section from, int at) throws BadCodeException {
        int entry = data.target(from, at);
        String string = strings.get(entry);
        if (string == null) {
            string = new String(data.copy(entry + 4, length(entry)), StandardCharsets.UTF_8);
            strings.put(entry, string);
        }
        reuse(from, at, string.length());
        return string;
    }

    /** What is used again is not copied, but it may be printed or compared again. */
    private void reuse(Section from, int at, int bytes) throws BadCodeException {
        reused += bytes;
        if (reused > mostReused) {
            throw from.refuse(at, "the module's shared entries expand to over " + (mostReused >> 20) + " MiB");
        }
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
