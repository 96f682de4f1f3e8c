package dev.heterodyne.interconnect;

/** A shared bus: one transfer at a time, in the order of asking. Ask in order of virtual time. */
public final class Bus {
    private final LinkCost cost;
    private long freeAt;
    private long busyTime;
    private long bytesCarried;

    public Bus(LinkCost cost) {
        this.cost = cost;
    }

    /** Takes the bus as soon after {@code readyAt} as it is free, and returns when the last byte is through. */
    public long transfer(long readyAt, long bytes) {
        long duration = cost.alone(bytes);
        freeAt = Math.max(freeAt, readyAt) + duration;
        busyTime += duration;
        bytesCarried += bytes;
        return freeAt;
    }

    public long busyTime() {
        return busyTime;
    }

    public long bytesCarried() {
        return bytesCarried;
    }
}
