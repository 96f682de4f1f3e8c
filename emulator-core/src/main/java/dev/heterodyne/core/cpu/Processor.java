package dev.heterodyne.core.cpu;

import dev.heterodyne.core.jvm.Host;

/** One thread of a guest. An instruction set adds its registers as public long fields. */
public abstract class Processor extends Host {
    /** The next instruction or, after a fault, the one that has not been performed. */
    public long pc;

    /** Not zero while compiled code is to leave, with all of the state in these fields. */
    public volatile long attention;

    /** Counted only while the machine {@link Machine#count counts}. Cycles are modelled. */
    public long retired;

    public long cycles;

    public final Machine machine;

    boolean stepping;
    long[] temporaries = new long[0];
    volatile boolean interrupted;

    protected Processor(Machine machine) {
        this.machine = machine;
    }

    /** Makes {@link Machine#run} return soon, between two instructions. Any thread may call this. */
    public final void interrupt() {
        interrupted = true;
        attention = 1;
    }

    /** Checks an access by the running instruction, or on its behalf. Afterwards the bytes may be used as host memory. */
    public final void reach(long address, long bytes, boolean write) throws PageFault {
        machine.reach(this, address, bytes, write);
    }
}
