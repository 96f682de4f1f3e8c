package dev.heterodyne.memory;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The parts of the process that are known to be the JVM's. They are reserved at its start, and never move. */
final class JvmMemory {
    private static final Path HOME_PATH = realHome();

    /** Where its libraries and class files are, with a character for each byte as in {@link ProcessMaps}. */
    static final String HOME =
            new String((HOME_PATH + "/").getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);

    /** The Java heap, the compiled code and the archived classes, in order. */
    static final List<Region> RANGES = ranges(new VmStructs(HOME_PATH.resolve("lib/server/libjvm.so")));

    private JvmMemory() {}

    private static Path realHome() {
        try {
            return Path.of(System.getProperty("java.home")).toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Region> ranges(VmStructs vm) {
        TreeMap<Long, Region> ranges = new TreeMap<>();
        long reserved = vm.staticWord("Universe", "_collectedHeap") + vm.offsetOf("CollectedHeap", "_reserved");
        long heap = vm.word(reserved, "MemRegion", "_start");
        add(ranges, heap, heap + vm.word(reserved, "MemRegion", "_word_size") * Long.BYTES);
        add(ranges, vm.staticWord("CodeCache", "_low_bound"), vm.staticWord("CodeCache", "_high_bound"));
        add(
                ranges,
                vm.staticWord("MetaspaceObj", "_shared_metaspace_base"),
                vm.staticWord("MetaspaceObj", "_shared_metaspace_top"));
        return List.copyOf(ranges.values());
    }

    private static void add(Map<Long, Region> ranges, long base, long end) {
        ranges.put(base, new Region(base, end - base, false));
    }
}
