package dev.heterodyne.ncube.node;

import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.core.cpu.Processor;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.ncube.link.Image;
import dev.heterodyne.ncube.link.Row;
import org.jspecify.annotations.Nullable;

/** One processor with its memory. One thread at a time may use it, apart from {@link #interrupt}. */
public final class Node extends Processor {
    /** The low half of {@link #work} counts instructions, and the high half cycles. */
    static final int CYCLES_SHIFT = Integer.SIZE;
    /** So many cycles fit in that half, with room for the code that runs on before the limit is seen. */
    private static final long LONGEST_SLICE = 1 << 30;

    private static final int NO_TRAP = -1;
    /** Libraries do not call as deep as this, unless the stack is corrupt. */
    private static final int MOST_FRAMES = 1000;

    // Generated code uses these fields by name. Only the low half of a general register counts.
    public long r0;
    public long r1;
    public long r2;
    public long r3;
    public long r4;
    public long r5;
    public long r6;
    public long r7;
    public long r8;
    public long r9;
    public long r10;
    public long r11;
    public long r12;
    public long r13;
    public long r14;
    public long r15;
    public long sp;
    public long flagC;
    public long flagV;
    public long flagZ;
    public long flagN;
    public long flagU;
    /** The host address of the node's address zero. */
    public long base;
    /** Both counts of a run in one number, which starts below zero and reaches it at the limit. */
    public long work;
    /** The host address of the table that it counts instructions in, if they are counted. */
    public long counts;

    public final int id;
    public final NodeMemory memory;

    final long memoryBytes;
    PagedMachine.@Nullable Pager pager;
    private final Image image;

    @Nullable
    Tally tally;

    private int trap;
    private String fault = "";

    Node(Machine machine, Image image, int id, long base, long memoryBytes) {
        super(machine);
        this.image = image;
        this.id = id;
        this.base = base;
        this.memoryBytes = memoryBytes;
        memory = new NodeMemory(base, memoryBytes);
        pc = Image.TEXT_START;
    }

    /** Runs until it stops by itself, or until {@link #cycles} has come to a limit. */
    public Stop run(long cycleLimit) {
        counts = tally == null ? 0 : tally.tableOfThisThread();
        Stop stop;
        do {
            stop = runSlice(Math.clamp(cycleLimit - cycles, 0, LONGEST_SLICE));
        } while (stop == Stop.LIMIT && cycles < cycleLimit);
        return stop;
    }

    private Stop runSlice(long slice) {
        trap = NO_TRAP;
        work = -slice << CYCLES_SHIFT;
        try {
            machine.run(this);
            return trap == NO_TRAP ? Stop.INTERRUPTED : trap == SystemCalls.EXIT ? exited() : Stop.TRAP;
        } catch (Probes.LimitReached _) {
            return Stop.LIMIT;
        } catch (PagedMachine.PageMissing _) {
            return Stop.PAGE_MISSING;
        } catch (NodeFault e) {
            fault = e.getMessage();
            return Stop.FAULT;
        } finally {
            cycles += (work >> CYCLES_SHIFT) + slice;
            retired += (int) work;
        }
    }

    private Stop exited() {
        int reason = argument(1);
        if (reason != 0) {
            throw new NodeFault(memory.readString(reason));
        }
        return Stop.EXITED;
    }

    void raise(int number) {
        trap = number;
        interrupt();
    }

    /** The number of the trap that it has stopped at. */
    public int trap() {
        return trap;
    }

    /** A word of the arguments of the function that trapped. A double takes two. */
    public int argument(int index) {
        return memory.readInt((int) sp + Integer.BYTES * (1 + index));
    }

    public void setResult(int result) {
        r0 = result;
    }

    public void setResult(double result) {
        r0 = Double.doubleToRawLongBits(result);
        r1 = r0 >>> Integer.SIZE;
    }

    public int exitStatus() {
        return argument(0) & 0xff;
    }

    /** What it did wrong, once it has stopped at a fault. */
    public String fault() {
        return fault;
    }

    /** The line of the program where it is, or that called the library where it is. It may be unknown. */
    public Location sourceLine() {
        return image.rowAt(Integer.toUnsignedLong(callSite())).location();
    }

    /** The line of an instruction. It is unknown in a library. */
    public Location lineAt(long address) {
        return image.rowAt(address).location();
    }

    /** An address in the code of that line, or zero. */
    public int callSite() {
        long address = trap == NO_TRAP ? pc : pc - 1;
        long top = sp;
        for (int frames = 0; frames < MOST_FRAMES && top < Image.DATA_START; frames++) {
            Row row = image.rowAt(address);
            top += row.frameBytes();
            if (row.location().isKnown()) {
                return (int) address;
            } else if (top >= Image.DATA_START) {
                break;
            }
            address = Integer.toUnsignedLong(memory.readInt((int) top)) - 1;
            top += Integer.BYTES;
        }
        return 0;
    }
}
