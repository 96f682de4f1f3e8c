package dev.heterodyne.core.cpu;

import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.jvm.Piece;
import org.jspecify.annotations.Nullable;

/** A guest's call as a call of the JVM, so that the host predicts its return. It takes the callee and the return address. */
final class Call extends Probe {
    /** Past this, every frame is left. That costs little, since all the state is in the processor. */
    private static final int DEEPEST = 400;

    private final @Nullable Entry callee;

    /** Null for an indirect call. */
    Call(@Nullable Entry callee) {
        this.callee = callee;
    }

    @Override
    public long fire(Object running, long target, long back) {
        Processor processor = (Processor) running;
        Piece code = (callee == null ? processor.machine.cache.entryAt(target) : callee).code;
        int depth = processor.depth;
        if (depth == DEEPEST) {
            processor.attention = 1;
            return target;
        }
        processor.depth = depth + 1;
        processor.pc = target;
        int result = code == null ? Machine.LEFT : code.run(processor, 0, 0);
        if (processor.pc != back) {
            processor.machine.runUntil(processor, back, true, result);
        }
        processor.depth = depth;
        return processor.pc;
    }
}
