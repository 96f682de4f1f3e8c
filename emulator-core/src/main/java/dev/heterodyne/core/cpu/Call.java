package dev.heterodyne.core.cpu;

import dev.heterodyne.core.jvm.Host;
import dev.heterodyne.core.jvm.Link;
import dev.heterodyne.core.jvm.Piece;
import org.jspecify.annotations.Nullable;

/** A guest's call as a call of the JVM, so that the host predicts its return. */
final class Call extends Link {
    /** Past this, every frame is left. That costs little, since all the state is in the processor. */
    private static final int DEEPEST = 400;

    /** Where the call is expected to lead. */
    private final Entry callee;

    Call(Entry likely) {
        callee = likely;
    }

    // These two are kept short enough for C1 to inline.

    @Override
    public @Nullable Piece regionAt(Host host, long target, int depth) {
        Entry known = callee;
        return known.pc == target && depth < DEEPEST ? known.code : lookUp(host, target, depth);
    }

    @Override
    public long finish(int result, Host host, long target, long back, int depth) {
        return result == Machine.LEFT && ((Processor) host).pc == back
                ? back
                : pursue(result, host, target, back, depth);
    }

    private @Nullable Piece lookUp(Host host, long target, int depth) {
        Processor processor = (Processor) host;
        if (depth >= DEEPEST) {
            processor.attention = 1;
            return null;
        }
        return processor.machine.cache.entryAt(target).code;
    }

    private static long pursue(int result, Host host, long target, long back, int depth) {
        Processor processor = (Processor) host;
        if (result == NOT_RUN) {
            processor.pc = target;
        }
        processor.machine.runUntil(processor, back, depth + 1, result == Machine.GAVE_UP);
        return processor.pc;
    }
}
