package dev.heterodyne.hsa.profile;

import dev.heterodyne.hsa.SourceLines;

/** Places a program's commands in modelled time, of which the host and all agents have one. Thread-safe. */
public interface CommandClock {
    /** When a command ran. A kernel's {@code end} is after its children, and its {@code ownEnd} before them. */
    record Interval(long start, long ownEnd, long end) {}

    long hostTime();

    /** The host has learnt of something that happened at a time. */
    void hostSaw(long time);

    /** The emulated CPU has run this long since it last said so. */
    void hostRan(long cycles);

    /** Comes before the packet with these arguments is submitted. Queues are numbered from 1. */
    void dispatching(long kernargAddress, int queue, long readyAt, SourceLines sources);

    /** Comes once that packet is complete, or has failed. */
    Interval dispatched(long kernargAddress, boolean hadChildren);

    /** A command, named as in {@code clEnqueueReadBuffer}, moves some bytes. */
    Interval transfer(String command, int queue, long readyAt, long bytes);
}
