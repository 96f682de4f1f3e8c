package dev.heterodyne.pacdsp.chip;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.memory.PageModel;
import dev.heterodyne.memory.Tlb;
import dev.heterodyne.pacdsp.run.Surroundings.Span;
import java.util.Objects;

/** One DSP's TLB, in front of the page table that the chip's DSPs share. Only a profiled launch has one. */
final class Mmu {
    /** For how long walks and faults have held up the core. */
    long cycles;

    private final PageModel table;
    private final Launch launch;
    private final LaunchProfile profile;
    private final Tlb<Integer> tlb;

    Mmu(PageModel table, Launch launch, LaunchProfile profile, Runnable dropped) {
        this.table = table;
        this.launch = launch;
        this.profile = profile;
        tlb = new Tlb<>(launch.timing.tlbEntries(), _ -> dropped.run());
    }

    /**
     * Gives the page of an allocation in which an access starts, with room for it to end. Pages count from the start of
     * the allocation, so that nothing depends on where the host has put it.
     */
    Span enter(Span allocation, int address, int bytes, Location line) {
        long offset = Integer.toUnsignedLong(address - allocation.start()) & -table.pageBytes();
        if (tlb.walks(allocation.start() + (int) offset)) {
            boolean first = table.faults(
                    Objects.requireNonNull(launch.iommu.find(address)).region(), offset);
            long wait = launch.timing.pageWalk() + (first ? (long) launch.timing.pageFault() : 0);
            cycles += wait;
            profile.at(line)
                    .add(Counter.TLB_MISSES, 1)
                    .add(Counter.PAGE_FAULTS, first ? 1 : 0)
                    .add(Counter.STALL_CYCLES, wait)
                    .add(Counter.CYCLES, wait);
        }
        return allocation.part(offset, table.pageBytes() + bytes - 1L);
    }
}
