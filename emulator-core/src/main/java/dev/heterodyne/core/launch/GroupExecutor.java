package dev.heterodyne.core.launch;

/** A way of running one kernel. Several threads use it at once, each with its own worker. */
public interface GroupExecutor {
    /**
     * Runs the work-group that the worker stands at.
     *
     * @throws GroupAbort at a trap, or when the worker is asked to stop
     */
    void run(Worker worker);
}
