package dev.heterodyne.pacdsp;

import dev.heterodyne.core.run.EngineOptions;
import dev.heterodyne.core.run.Tier;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.PlatformDescription;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.Region;
import dev.heterodyne.memory.Window;
import dev.heterodyne.pacdsp.image.Image;
import dev.heterodyne.pacdsp.image.ImageWriter;
import dev.heterodyne.pacdsp.text.Assembler;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A PACDUO that runs the first kernel of an image, with pointers as its arguments. */
final class Board {
    static final AgentInfo CHIP = PlatformDescription.defaults().agents().stream()
            .filter(agent -> agent.id().equals("pacduo"))
            .findFirst()
            .orElseThrow();

    static final String DELAY = "{}\n".repeat(5);

    final AddressSpace memory = new AddressSpace();
    final List<String> faults = new CopyOnWriteArrayList<>();
    Tier tier = Tier.AUTOMATIC;
    boolean profiling = true;
    int threads = 2;
    int dsps = 2;
    LaunchProfile profile;
    volatile Driver driver;

    Board() throws Exception {
        Window.open();
    }

    Region words(int... values) throws Exception {
        Region region = memory.allocate(values.length * 4L, 128);
        fill(region, values);
        return region;
    }

    static void fill(Region region, int... values) {
        for (int i = 0; i < values.length; i++) {
            region.segment().setAtIndex(ValueLayout.JAVA_INT, i, values[i]);
        }
    }

    static int[] wordsOf(Region region) {
        return region.segment().toArray(ValueLayout.JAVA_INT);
    }

    long count(Counter counter) {
        return profile.lines.values().stream()
                .mapToLong(counts -> counts.get(counter))
                .sum();
    }

    void run(String source, int groups, int items, Region... pointers) throws Exception {
        run(Assembler.assemble("test.s", source), groups, items, pointers);
    }

    void run(Image image, int groups, int items, Region... pointers) throws Exception {
        var info = new AgentInfo(
                CHIP.id(),
                CHIP.name(),
                CHIP.kind(),
                dsps,
                CHIP.clockMegahertz(),
                CHIP.globalMemoryBytes(),
                CHIP.maxAllocationBytes(),
                CHIP.groupMemoryBytes(),
                CHIP.maxGroupSize(),
                1,
                CHIP.features(),
                CHIP.timing());
        driver = new Driver(
                memory,
                info,
                new EngineOptions(threads, tier, faults::add),
                profiling ? (_, _, heard) -> profile = heard : null);
        Region arguments = memory.allocate(256, 128);
        for (int i = 0; i < pointers.length; i++) {
            arguments.segment().setAtIndex(ValueLayout.JAVA_LONG, 6L + i, pointers[i].base());
        }
        try (Executable loaded = driver.load(ImageWriter.write(image))) {
            long handle = loaded.kernels().getFirst().handle();
            driver.dispatch(new KernelDispatch(1, items, 1, 1, groups * items, 1, 1, 0, 0, handle, arguments.base()));
        } finally {
            driver.close();
            memory.release(arguments);
        }
    }
}
