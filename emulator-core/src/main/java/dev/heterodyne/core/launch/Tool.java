package dev.heterodyne.core.launch;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Location;
import org.jspecify.annotations.Nullable;

/** Something that watches kernels run, through probes that it adds to them. A launch then runs on one thread at a time. */
public interface Tool {
    /** Adds probes to a kernel that has no slots, and that has not been optimised since it was lifted. */
    Watcher instrument(Function kernel, Layout layout);

    /** Called before a launch of machine code that says too little of itself to be instrumented. */
    default @Nullable Glimpse glimpse(String kernel, long kernargAddress) {
        return null;
    }

    /** What a tool can learn of such a launch. */
    interface Glimpse {
        void refused(Location location, String message);

        void end();
    }

    /** The tool's part in one kernel. */
    interface Watcher {
        /**
         * Called as the first worker of a launch joins it.
         *
         * @param giveWay for a probe to call when its group may be waiting for another: it lets others run first
         */
        Observation begin(Worker worker, Runnable giveWay);
    }

    /** The tool's part in one worker's groups, which its probes are given. */
    interface Observation {
        /** Called as another worker joins the launch, because a group has given way. */
        Observation beside(Worker worker);

        /** Called when no group is left, or the launch has been aborted. */
        void end(boolean completed);
    }
}
