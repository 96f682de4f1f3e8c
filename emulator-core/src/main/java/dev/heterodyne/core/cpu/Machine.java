package dev.heterodyne.core.cpu;

import dev.heterodyne.core.jvm.Piece;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.core.translate.Translation;
import dev.heterodyne.memory.PageLimits;
import dev.heterodyne.memory.PageRights;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Processors of one instruction set, with the pages and the translations that they share. Thread-safe. */
public final class Machine implements AutoCloseable {
    /** When code is compiled. */
    public enum Policy {
        NEVER,
        /** In the background, once it is hot. */
        WHEN_HOT,
        /** On its second visit, and before it goes on. This is for tests. */
        AT_ONCE
    }

    /** A region's results: it has set the pc, or it asks for the block at the pc to be interpreted. */
    static final int LEFT = 0;

    static final int GAVE_UP = 1;

    private static final int BLOCK_INSTRUCTIONS = 64;
    /** Compiling an instruction costs about as much as interpreting it this often, or a few times more. */
    private static final int HOT = 1000;

    public final PageRights rights = new PageRights();

    final InstructionSet instructions;
    final Registers registers;
    final CodeCache cache = new CodeCache(rights, this::leaveRegions);
    volatile boolean counting;
    volatile boolean ordersLoads;
    volatile boolean wary;

    private final Policy policy;
    private final RegionCompiler compiler;
    private final List<Processor> running = new CopyOnWriteArrayList<>();
    private final Set<Long> breakpoints = ConcurrentHashMap.newKeySet();
    private volatile AccessObserver[] observers = {};

    /** A failure to compile a region is complained of, and its code stays interpreted. */
    public Machine(InstructionSet instructions, Policy policy, Consumer<String> complaints) {
        this.instructions = instructions;
        this.policy = policy;
        registers = instructions.registers();
        compiler = new RegionCompiler(this, complaints);
    }

    /** Runs until the processor is {@link Processor#interrupt interrupted}. A probe may call this again. */
    public void run(Processor processor) throws GuestException {

        running.add(processor);
        try {
            // The request is withdrawn before the flag is read, so that none is lost.
            for (processor.attention = 0; !processor.interrupted; processor.attention = 0) {
                try {
                    runUntil(processor, Steps.UNKNOWN, 0, false);
                } catch (Restart e) {
                    step(processor);
                }
            }
            processor.interrupted = false;
        } finally {
            running.remove(processor);
            // Any regions round this call may have been dropped in the meantime.
            processor.attention = 1;
        }
    }

    /** Performs one instruction, even one that has a breakpoint. */
    public void step(Processor processor) throws GuestException {
        InstructionSet.CodeSource code = address -> {
            if (rights.extent(address, 1, PageRights.EXECUTE) == 0) {
                throw new PageFault(address, PageRights.EXECUTE);
            }
            return Byte.toUnsignedInt(RawMemory.UNSAFE.getByte(address));
        };
        while (true) {
            processor.stepping = true;
            try {
                StepEmitter.lift(this, code, processor.pc, 1).run(processor);
                return;
            } catch (Restart e) {
                Thread.onSpinWait();
            } finally {
                processor.stepping = false;
            }
        }
    }

    /** Goes from block to block and from region to region. Within a call, it ends where that returns to. */
    void runUntil(Processor processor, long back, int depth, boolean gaveUp) {
        int result = gaveUp ? GAVE_UP : LEFT;
        while ((processor.pc != back || depth == 0) && processor.attention == 0) {
            Entry entry = cache.entryAt(processor.pc);
            Piece code = entry.code;
            if (code != null && result == LEFT) {
                result = code.run(processor, 0, depth);
            } else {
                interpret(processor, entry);
                result = LEFT;
            }
        }
    }

    private void interpret(Processor processor, Entry entry) {
        Steps steps = entry.steps;
        if (steps == null) {
            steps = lift(entry);
        }
        steps.run(processor);
        if (steps.shape.isIndirect() && !entry.scatters) {
            entry.noteTarget(processor.pc);
        }
        entry.heat++;
        entry.visits += entry.visits < Integer.MAX_VALUE ? 1 : 0;
        if (entry.code == null && !entry.queued) {
            if (policy == Policy.WHEN_HOT && entry.heat >= HOT) {
                compiler.add(entry);
            } else if (policy == Policy.AT_ONCE) {
                compiler.compile(entry);
            }
        }
    }

    /** Compiles a region of the blocks that have run, from an address on, and says whether there is one. This is for tests. */
    public boolean compileNow(long address) {
        Entry entry = cache.entryAt(address);
        return compiler.compile(entry) && entry.code != null;
    }

    private Steps lift(Entry entry) {
        CodeCache.Translation translation = cache.new Translation(entry, false);
        if (hasBreakpoint(entry.pc)) {
            throw new Breakpoint();
        }
        Steps steps = StepEmitter.lift(this, translation, entry.pc, BLOCK_INSTRUCTIONS);
        translation.install(steps);
        return steps;
    }

    static boolean isHot(Entry entry) {
        return entry.heat >= HOT;
    }

    private void leaveRegions() {
        for (Processor processor : running) {
            processor.attention = 1;
        }
    }

    PageLimits limits(boolean write) {
        return write ? rights.writes : rights.reads;
    }

    /** Returns whether the access is a write that has cost some code its translations. */
    boolean reach(Processor processor, long address, long bytes, boolean write) {
        boolean changesCode = false;
        if (bytes != 0 && (bytes < 0 || !limits(write).admits(address, bytes))) {
            int right = write ? PageRights.WRITE : PageRights.READ;
            long allowed = rights.extent(address, bytes, right);
            if (allowed != bytes) {
                throw new PageFault(address + allowed, right);
            }
            changesCode = write && cache.dropCode(address, address + bytes);
            if (!limits(write).admits(address, 1)) {
                rights.refill(address);
            }
        }
        for (AccessObserver observer : observers) {
            observer.see(processor, address, bytes, write);
        }
        return changesCode;
    }

    /** Gives whole pages their rights, when they have been mapped or unmapped. See {@link PageRights}. */
    public void map(long start, long end, int granted) {
        cache.setRights(start, end, granted, false);
    }

    /** The same for pages that keep their contents. */
    public void protect(long start, long end, int granted) {
        cache.setRights(start, end, granted, true);
    }

    /** Tells of a write that no processor checked, such as a debugger's. */
    public void wrote(long start, long end) {
        cache.dropCode(start, end);
    }

    public void setBreakpoint(long address, boolean on) {
        if (on ? breakpoints.add(address) : breakpoints.remove(address)) {
            wrote(address, address + 1);
        }
    }

    boolean hasBreakpoint(long address) {
        return !breakpoints.isEmpty() && breakpoints.contains(address);
    }

    /** While there is an observer, every access is a call. */
    public synchronized void observe(AccessObserver observer, boolean on) {
        boolean was = isObserved();
        List<AccessObserver> changed = new ArrayList<>(List.of(observers));
        if (on) {
            changed.add(observer);
        } else {
            changed.remove(observer);
        }
        observers = changed.toArray(new AccessObserver[0]);
        if (was != isObserved()) {
            wrote(0, PageRights.LIMIT);
        }
    }

    boolean isObserved() {
        return observers.length != 0;
    }

    /** From now on, processors count their instructions and cycles. */
    public void count() {
        counting = true;
        wrote(0, PageRights.LIMIT);
    }

    /** From now on, code has the checks that few programs need, such as those for unmasked floating-point exceptions. */
    public synchronized void growWary() {
        if (!wary) {
            wary = true;
            wrote(0, PageRights.LIMIT);
        }
    }

    /** Must be called before a second thread or an agent can see the guest's memory, so that loads keep their order. */
    public synchronized void shareMemory() {
        if (!ordersLoads) {
            ordersLoads = true;
            wrote(0, PageRights.LIMIT);
        }
    }

    /** No processor may be running. */
    @Override
    public void close() {
        compiler.close();
        rights.close();
    }
}
