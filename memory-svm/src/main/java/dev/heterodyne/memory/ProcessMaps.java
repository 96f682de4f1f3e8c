package dev.heterodyne.memory;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads the mappings that a guest may be given from {@code /proc/self/maps}, as proc(5) describes it. */
final class ProcessMaps {
    private static final int HEXADECIMAL = 16;

    private final List<Region> closed;
    private final String closedDirectory;
    private final List<Region> open = new ArrayList<>();

    private ProcessMaps(List<Region> closed, String closedDirectory) {
        this.closed = closed;
        this.closedDirectory = closedDirectory;
    }

    static List<Region> read() {
        try (var file = new FileInputStream("/proc/self/maps")) {
            return parse(
                    new String(file.readAllBytes(), StandardCharsets.ISO_8859_1), JvmMemory.RANGES, JvmMemory.HOME);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the process's mappings", e);
        }
    }

    /**
     * The readable memory, in order. Neighbours with the same rights are joined, since one array can span them.
     *
     * @param closed ranges to leave out, in order
     * @param closedDirectory files under it are left out
     */
    static List<Region> parse(String text, List<Region> closed, String closedDirectory) {
        var maps = new ProcessMaps(closed, closedDirectory);
        for (int line = 0, end = text.indexOf('\n'); end >= 0; line = end + 1, end = text.indexOf('\n', line)) {
            maps.addLine(text.substring(line, end));
        }
        return maps.open;
    }

    private void addLine(String line) {
        int dash = line.indexOf('-');
        int space = line.indexOf(' ');
        if (line.charAt(space + 1) != 'r' || !isHostData(line)) {
            return;
        }
        long base = Long.parseUnsignedLong(line, 0, dash, HEXADECIMAL);
        long end = Long.parseUnsignedLong(line, dash + 1, space, HEXADECIMAL);
        boolean writable = line.charAt(space + 2) == 'w';
        for (Region range : closed) {
            if (range.base() < end && range.end() > base) {
                add(base, range.base(), writable);
                base = range.end();
            }
        }
        add(base, end, writable);
    }

    /** Parts of Linux's own pages, whose names start with a v, fault when they are read. */
    private boolean isHostData(String line) {
        int path = line.indexOf('/');
        return path < 0
                ? !line.contains(" [v")
                : !line.startsWith(closedDirectory, path) && !line.endsWith("/libheterodyne.so");
    }

    /** The file is not read at one instant, so a mapping that grew meanwhile may overlap the one before. */
    private void add(long start, long end, boolean writable) {
        long base = open.isEmpty() ? start : Math.max(start, open.getLast().end());
        if (base >= end) {
            return;
        }
        if (!open.isEmpty() && open.getLast().end() == base && open.getLast().writable() == writable) {
            base = open.removeLast().base();
        }
        open.add(new Region(base, end - base, writable));
    }
}
