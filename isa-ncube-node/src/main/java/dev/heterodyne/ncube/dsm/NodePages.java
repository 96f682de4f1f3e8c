package dev.heterodyne.ncube.dsm;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;
import static dev.heterodyne.ncube.node.PagedMachine.PAGE_BYTES;

import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.memory.Iommu;
import dev.heterodyne.memory.SparseMemory;
import dev.heterodyne.memory.Tlb;
import dev.heterodyne.memory.Window;
import dev.heterodyne.ncube.cube.CubeModel;
import dev.heterodyne.ncube.link.Image;
import dev.heterodyne.ncube.node.Node;
import dev.heterodyne.ncube.node.PagedMachine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** A node, its own memory, and the shared pages that it holds. Its turn and the protocol never use it at once. */
public final class NodePages implements PagedMachine.Pager, AutoCloseable {
    /** A stretch of the node's own memory. */
    private record Own(long start, long end, boolean isWritable) {}

    public final Node node;

    final Iommu iommu;
    final Consumer<Refused> refusals;

    /** Those that have twins, in the order of their first writes. */
    final List<Page> dirty = new ArrayList<>();

    private final SparseMemory memory;
    private final int capacity;
    private final long base;
    private final long twins;

    /** Refused accesses go here: reads to the first word, which stays zero, and writes to the second. */
    private final long nowhere;

    private final List<Own> own = new ArrayList<>();
    private final Map<Long, Page> byPageNumber = new HashMap<>();
    private final List<Page> held = new ArrayList<>();
    private final int walkCycles;

    /** Only a profiled launch has one. The node's table then allows just the pages that it holds. */
    private @Nullable Tlb<Page> tlb;

    /** By the address of the instruction. Turns run side by side, so the profile gets them at the end. */
    private final Map<Long, Long> walks = new HashMap<>();

    private long unpaidWalks;
    private int fetchesSinceDiscard;
    private @Nullable Page missing;

    /** Throws an {@link OutOfMemoryError} if the host has too few addresses. */
    public NodePages(PagedMachine machine, int id, CubeModel model, Iommu iommu, Consumer<Refused> refusals) {
        this.iommu = iommu;
        this.refusals = refusals;
        capacity = model.pageCacheBytes() / PAGE_BYTES;
        walkCycles = model.pageWalkCycles();
        memory = new SparseMemory(PagedMachine.HOST_BYTES + (capacity + 1L) * PAGE_BYTES);
        base = memory.address;
        nowhere = base + PagedMachine.HOST_BYTES;
        twins = nowhere + PAGE_BYTES;
        node = machine.newNode(id, base, this);
        own(Image.MEMORY_START, machine.dataEnd() - Image.MEMORY_START, true);
    }

    public void modelTlb(int entries) {
        tlb = new Tlb<>(entries, this::hide);
    }

    /** What walks of the page table have cost since this was last asked. */
    public long takeWalkCycles() {
        long cycles = unpaidWalks * walkCycles;
        unpaidWalks = 0;
        return cycles;
    }

    public void countWalks(LaunchProfile profile) {
        walks.forEach((pc, count) -> profile.at(node.lineAt(pc)).add(Counter.TLB_MISSES, count));
    }

    /** Gives the node some memory below the window. No two such stretches share a page. */
    public void own(int start, int bytes, boolean isWritable) {
        own.add(new Own(start, (long) start + bytes, isWritable));
    }

    public void put(int address, byte[] bytes) {
        UNSAFE.copyMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, base + address, bytes.length);
    }

    public void putInt(int address, int value) {
        UNSAFE.putInt(base + address, value);
    }

    @Override
    public long reach(long address, int bytes, boolean writes, long pc) {
        if (address < Window.FIRST_OFFSET) {
            return reachOwn(address, bytes, writes) ? base + address : refuse(address, bytes, writes, pc);
        }
        Page first = find(address);
        Page last = first == null || first.holds(address + bytes - 1) ? first : find(address + bytes - 1);
        if (first == null || last == null || last.master - first.master != last.start - first.start) {
            return miss(address, bytes, writes, first == null ? address : address + bytes - 1, pc);
        } else if (writes && !first.isWritable) {
            return refuse(address, bytes, true, pc);
        } else if (writes) {
            makeTwin(first);
            makeTwin(last);
        }
        if (tlb != null && tlb.walks(first)) {
            walks.merge(pc, 1L, Long::sum);
            unpaidWalks++;
        }
        show(first);
        return base + address;
    }

    private boolean reachOwn(long address, int bytes, boolean writes) {
        for (Own stretch : own) {
            if (address >= stretch.start && address + bytes <= stretch.end && (stretch.isWritable || !writes)) {
                long start = Math.max(stretch.start, address & -PAGE_BYTES);
                int length = (int) (Math.min(stretch.end, (address & -PAGE_BYTES) + PAGE_BYTES) - start);
                PagedMachine.allow(node, start, length, stretch.isWritable ? length : 0);
                return true;
            }
        }
        return false;
    }

    private long miss(long address, int bytes, boolean writes, long lacking, long pc) {
        Iommu.Mapping allocation = allocationOf((int) address, bytes, writes);
        if (allocation == null) {
            return refuse(address, bytes, writes, pc);
        }
        missing = new Page(allocation, lacking, base);
        return MISSING;
    }

    /** Null unless one allocation holds all of an access, and allows it. */
    Iommu.@Nullable Mapping allocationOf(int address, int bytes, boolean writes) {
        Iommu.Mapping found = iommu.find(address);
        return found != null
                        && Integer.toUnsignedLong(address - found.start()) + bytes
                                <= found.region().size()
                        && (found.region().writable() || !writes)
                ? found
                : null;
    }

    private long refuse(long address, int bytes, boolean writes, long pc) {
        refusals.accept(new Refused(node.lineAt(pc), (int) address, bytes, writes, false));
        return writes ? nowhere + Long.BYTES : nowhere;
    }

    @Nullable
    Page find(long address) {
        Page page = byPageNumber.get(address / PAGE_BYTES);
        while (page != null && !page.holds(address)) {
            page = page.neighbour;
        }
        return page;
    }

    /** A node's table has room for one allocation in each page. The others are found here each time. */
    private void show(Page page) {
        if (tlb == null || tlb.holds(page)) {
            PagedMachine.allow(node, page.start, page.bytes, page.twin == 0 ? 0 : page.bytes);
        }
    }

    private void hide(Page page) {
        PagedMachine.allow(node, page.start, 0, 0);
    }

    private void makeTwin(Page page) {
        if (page.twin == 0) {
            page.twin = twins + (long) dirty.size() * PAGE_BYTES;
            UNSAFE.copyMemory(page.copy, page.twin, page.bytes);
            dirty.add(page);
        }
    }

    /** The page that the node has stopped for. */
    Page missing() {
        return Objects.requireNonNull(missing);
    }

    boolean isFull() {
        return held.size() >= capacity;
    }

    void hold(Page page) {
        page.neighbour = byPageNumber.put(page.start / PAGE_BYTES, page);
        held.add(page);
        fetchesSinceDiscard++;
        show(page);
    }

    /** All changes have reached their homes. */
    void markClean() {
        for (Page page : dirty) {
            page.twin = 0;
            show(page);
        }
        dirty.clear();
    }

    /** Forgets every page. None is dirty. */
    void dropAll() {
        for (Page page : held) {
            hide(page);
            byPageNumber.remove(page.start / PAGE_BYTES);
        }
        held.clear();
        if (tlb != null) {
            tlb.clear();
        }
        if (fetchesSinceDiscard >= capacity) {
            memory.discard(Window.FIRST_OFFSET, (1L << Integer.SIZE) - Window.FIRST_OFFSET);
            fetchesSinceDiscard = 0;
        }
    }

    @Override
    public void close() {
        memory.close();
    }
}
