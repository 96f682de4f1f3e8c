package dev.heterodyne.core.cpu;

/** Hears of each access before it is made, on the processor's thread. It may throw a {@link GuestException}. */
public interface AccessObserver {
    /** The processor's state is that from before the instruction. A restarted instruction is heard of again. */
    void see(Processor processor, long address, long bytes, boolean write);
}
