package dev.heterodyne.core.run;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.launch.Launch;
import org.jspecify.annotations.Nullable;

/** Measures kernels, whose lifter has given each machine instruction a {@link dev.heterodyne.core.ir.Mark}. */
public interface Meter {
    /** Turns the marks of a kernel into counters. It has no slots, and has not been optimised since it was lifted. */
    Gauge attach(Function kernel);

    /** The meter's part in one kernel. Launches may overlap. */
    interface Gauge {
        int counters();

        /** A copy of the kernel that also has probes, or null if counts are all that is wanted. */
        @Nullable
        Function traced();

        /** Has each work-group of a launch run once, in order. */
        void measure(Launch launch, Groups groups) throws KernelAbort;
    }

    /** Runs parts of a launch, which add to {@link Launch#counts}. */
    interface Groups {
        /** Runs the groups from one flat id to before another, at full speed. */
        void run(long first, long end) throws KernelAbort;

        /** The same with probes, one work-item at a time, on the caller's thread. */
        void trace(long first, long end) throws KernelAbort;
    }
}
