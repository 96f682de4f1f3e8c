package dev.heterodyne.opencl;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.memory.Region;

/** A pipe. Kernels do all the reading and writing; the host only tidies up after them. */
final class Pipe extends Buffer {
    static final int PIPE_TYPE = 0x10F7;
    static final int MAX_PACKET_BYTES = 4096;

    /** Only the pipe's room limits them, but the query needs a number. */
    static final int PROMISED_RESERVATIONS = 1024;

    private final PipeLayout layout;

    /** How many running launches have each end. */
    private final int[] users = new int[2];

    /** One end of the pipe, as an argument of a kernel. */
    record Use(Pipe pipe, int end, String argument) {
        static Use of(Pipe pipe, KernelSignature.Argument argument) {
            boolean writes = argument.qualifiers().contains("write_only");
            return new Use(pipe, writes ? PipeLayout.WRITE_END : PipeLayout.READ_END, argument.name());
        }
    }

    Pipe(Context context, long flags, Region region, PipeLayout layout) {
        super(context, flags, region);
        this.layout = layout;
        layout.initialize(region.base());
    }

    PipeLayout layout() {
        return layout;
    }

    @Override
    int type() {
        return PIPE_TYPE;
    }

    synchronized void enter(Use use) {
        users[use.end]++;
    }

    /** A reservation left open would hold back all later packets for ever, and a kernel may be waiting for those. */
    synchronized void leave(Use use, String kernel) {
        if (--users[use.end] == 0 && PipeLayout.settle(address(), use.end)) {
            context()
                    .report("kernel " + kernel + ": a reservation in pipe " + use.argument
                            + " was not committed exactly once; it counts as committed now");
        }
    }
}
