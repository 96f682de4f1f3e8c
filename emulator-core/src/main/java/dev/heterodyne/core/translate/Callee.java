package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.core.jvm.Routine;
import dev.heterodyne.core.launch.PreparedKernel;
import dev.heterodyne.core.launch.Worker;
import dev.heterodyne.core.plan.Assumptions;
import dev.heterodyne.core.plan.Planner;
import dev.heterodyne.core.plan.Subject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function that kernels call out of line. These are rare paths, so it is translated when it is first called. */
final class Callee {
    private final Function function;
    private final Assumptions assumed;
    private volatile @Nullable Routine routine;

    Callee(Function function, Assumptions assumed) {
        this.function = function;
        this.assumed = assumed;
    }

    /** Takes the arguments from the caller's frame, and leaves the result there. */
    void run(Worker worker, long callerFrame) {
        Routine code = routine;
        if (code == null) {
            Subject subject = new Subject(new PreparedKernel(function, Map.of()), assumed);
            code = Translation.of(Planner.forCall(subject)).routine();
            routine = code;
        }
        long frame = worker.callArea(code.frameBytes());
        for (int i = 0; i < function.params().size(); i++) {
            long offset = Frame.EXCHANGE + (long) i * Long.BYTES;
            RawMemory.UNSAFE.putLong(frame + offset, RawMemory.UNSAFE.getLong(callerFrame + offset));
        }
        code.run(worker, frame);
        RawMemory.UNSAFE.putLong(callerFrame + Frame.EXCHANGE, RawMemory.UNSAFE.getLong(frame + Frame.EXCHANGE));
    }
}
