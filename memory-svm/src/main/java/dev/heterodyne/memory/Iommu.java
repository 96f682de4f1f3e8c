package dev.heterodyne.memory;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one launch on a 32-bit machine sees through the {@link Window}. An allocation that lies in the window has its own
 * address. An argument's region that lies elsewhere, such as a buffer over the host's memory, is lent one. Nothing is
 * copied. Once the arguments are admitted, any thread may look addresses up.
 */
public final class Iommu implements AutoCloseable {
    /** Where a pointer argument leads that is in no region. Nothing is mapped there. */
    public static final int NOWHERE = 0x2c00_0000;

    private static final int PAGE = PageRights.PAGE_BYTES;

    /** A region, and the 32-bit address of its first byte. */
    public record Mapping(int start, Region region) {}

    private final AddressSpace space;
    private final Window window;
    private final long visit;
    private final List<Mapping> lent = new ArrayList<>();

    /** Until it is closed, what it has found stays mapped. */
    public Iommu(AddressSpace space) throws OutOfGuestMemoryException {
        this.space = space;
        window = Window.open();
        visit = space.beginVisit();
    }

    /** The upper half of every pointer. */
    public int upperHalf() {
        return (int) (window.base() >>> Integer.SIZE);
    }

    /** The pointer that the machine is to be given for an argument, which may be just past the end of its region. */
    public long admit(long pointer) throws OutOfGuestMemoryException {
        if (pointer == 0 || window.holds(pointer)) {
            return pointer;
        }
        Region region = space.find(pointer);
        region = region != null ? region : space.find(pointer - 1);
        return region == null ? hostOf(NOWHERE) : hostOf(lend(region).start()) + (pointer - region.base());
    }

    private Mapping lend(Region region) throws OutOfGuestMemoryException {
        for (Mapping mapping : lent) {
            if (mapping.region().base() == region.base() && mapping.region().size() == region.size()) {
                return mapping;
            }
        }
        long pages = window.take(loanFor(region));
        if (pages == 0) {
            throw new OutOfGuestMemoryException(region.size(), "the 4 GiB window has no room");
        }
        lent.add(new Mapping((int) (pages + region.base() % PAGE), region));
        return lent.getLast();
    }

    /** It keeps its place within a page, and has a gap after it. */
    private static long loanFor(Region region) {
        return region.size() + 2L * PAGE;
    }

    public @Nullable Mapping find(int address) {
        for (Mapping mapping : lent) {
            if (Integer.toUnsignedLong(address - mapping.start())
                    < mapping.region().size()) {
                return mapping;
            }
        }
        Region region = space.find(hostOf(address));
        return region == null ? null : new Mapping((int) region.base(), region);
    }

    /** Says where an address is that nothing is mapped at, in words that follow "is". */
    public String describe(int address) {
        if (address >>> 24 == NOWHERE >>> 24) {
            return "through an argument that is in no buffer or SVM allocation, and the device reaches nothing else";
        }
        return space.wasReleased(hostOf(address)) ? "in an allocation that has been freed" : "outside every allocation";
    }

    private long hostOf(int address) {
        return window.base() + Integer.toUnsignedLong(address);
    }

    @Override
    public void close() {
        for (Mapping mapping : lent) {
            window.give(hostOf(mapping.start()) & -PAGE, loanFor(mapping.region()));
        }
        space.endVisit(visit);
    }
}
