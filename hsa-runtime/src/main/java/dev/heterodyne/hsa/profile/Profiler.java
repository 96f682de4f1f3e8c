package dev.heterodyne.hsa.profile;

import dev.heterodyne.hsa.AgentInfo;

/** Hears what each launch cost. Thread-safe. */
public interface Profiler {
    /**
     * Called when a launch has ended, or failed, and before its completion signal changes.
     *
     * @param kernargAddress the packet's, or zero for a program that no packet started
     */
    void launched(AgentInfo agent, long kernargAddress, LaunchProfile launch);
}
