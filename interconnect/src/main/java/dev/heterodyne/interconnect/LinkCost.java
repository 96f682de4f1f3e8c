package dev.heterodyne.interconnect;

/**
 * What one link or bus costs, in picoseconds.
 *
 * @param latency until the first byte is through
 */
public record LinkCost(long latency, double perByte) {
    /** How long so many bytes take to pass one point. */
    public long streaming(long bytes) {
        return Math.round(bytes * perByte);
    }

    /** How long a transfer takes that has the link to itself. */
    public long alone(long bytes) {
        return latency + streaming(bytes);
    }
}
