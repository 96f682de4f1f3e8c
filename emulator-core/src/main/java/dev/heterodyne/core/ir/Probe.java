package dev.heterodyne.core.ir;

/** What a {@link Op#PROBE} calls: a tool that watches, or a lifter's helper. No binary holds one. */
public abstract non-sealed class Probe implements Detail {
    /**
     * Observes the running work-item.
     *
     * @param worker the launch package's worker, which holds the tool's observation
     * @return the instruction's value
     */
    public abstract long fire(Object worker, long first, long second);
}
