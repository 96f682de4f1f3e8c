package dev.heterodyne.hsa;

/** A ring of AQL packets, as its producers see it. Any thread may submit. */
public interface AqlQueue extends AutoCloseable {
    /** Waits for a free slot, writes the packet with its barrier bit set, and rings the doorbell. */
    void submit(KernelDispatch dispatch, Signal completion);

    @Override
    void close();
}
