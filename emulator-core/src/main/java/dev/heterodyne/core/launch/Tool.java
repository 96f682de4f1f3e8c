package dev.heterodyne.core.launch;

import dev.heterodyne.core.ir.Function;

/** Something that watches kernels run, through probes that it adds to them. Each launch then runs on one thread. */
public interface Tool {
    /** Adds probes to a kernel that has no slots, and that has not been optimised since it was lifted. */
    Watcher instrument(Function kernel, Layout layout);

    /** The tool's part in one kernel. */
    interface Watcher {
        /** Called as the one worker of a launch joins it. */
        Observation begin(Worker worker);
    }

    /** The tool's part in one launch, which its probes are given. */
    interface Observation {
        /** Called when the launch has completed or been aborted. */
        void end(boolean completed);
    }
}
