package dev.heterodyne.hsa;

import dev.heterodyne.core.cpu.Machine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hears what a program asks of the computer, so that a tool can judge what its kernels do. Thread-safe. */
public interface Monitor {
    /** A buffer as one kernel argument sees it: all of an allocation, or a sub-buffer's part. */
    record View(int kernargOffset, long base, long size, boolean readable, boolean writable) {}

    /** How an allocation starts out. */
    enum Contents {
        UNINITIALIZED,
        INITIALIZED,
        /** The host may write it at any time, unseen. Memory that has not been announced is of this kind too. */
        SHARED
    }

    /**
     * What a kernel dispatch packet does not say.
     *
     * @param views those of the arguments that are buffers
     * @param enqueuer for a child, what {@link #writerOf} said of its request; else zero
     * @param awaitsGroup whether a child starts after that work-item's whole group
     */
    record Dispatch(Moment moment, List<View> views, SourceLines sources, long enqueuer, boolean awaitsGroup) {}

    /** Where the moments of commands come from. */
    Timeline timeline();

    /** The program runs on this machine. Returns null if the monitor has no use for its accesses. */
    @Nullable
    CpuMonitor watch(Machine machine, CpuCode code);

    void allocated(long base, long size, Contents contents);

    void released(long base, long size);

    void mapped(long address, long bytes, boolean forWriting);

    void unmapped(long address);

    /** Stands for the work-item that last wrote a word, at that time. */
    long writerOf(long address);

    /** Comes before the packet with these arguments is submitted. */
    void dispatching(long kernargAddress, Dispatch dispatch);

    /** A command, named as in {@code clEnqueueReadBuffer}, is reading memory. */
    void read(Moment moment, String command, long address, long bytes);

    void wrote(Moment moment, String command, long address, long bytes);

    /** A command is giving the host leave to write memory. */
    void leftToHost(Moment moment, String command, long address, long bytes);

    /** A read and a write, where what is written is only as initialized as what is read. */
    void copied(Moment moment, String command, long from, long to, long bytes);

    /** A call has failed because it broke a rule. */
    void refused(String call, String rule);

    /** How many objects of a kind, such as "buffer", the program now holds. What it holds at its end has leaked. */
    void holds(String kind, int count);
}
