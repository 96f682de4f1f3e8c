package dev.heterodyne.interconnect;

/** Carries messages between nodes on an {@link EventQueue}. Those from one node to another arrive in order. */
public interface Network {
    /** Starts a message to another node now. {@code onArrival} runs when its last byte is there. */
    void send(int source, int destination, long bytes, Runnable onArrival);
}
