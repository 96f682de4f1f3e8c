package dev.heterodyne.analysis.profile;

/** The first field of each line that {@link Recorder} writes and {@link Recording} reads. Kernels and places are numbered from 0. */
enum Tag {
    /** A new kernel: its name, device, clock and units' name. */
    KERNEL,
    /** Kernel, file, and the file's lines. */
    SOURCE,
    /** Kernel, then file, line and text for each row of its listing. */
    LISTING,
    /** A new place: kernel, file and line. */
    PLACE,
    /** Kernel, queue, start, end, cycles, bottleneck, and then keys with their figures. The lines below belong to it. */
    LAUNCH,
    /** A place, and then counters' numbers with their counts. */
    COUNTS,
    /** For each unit, its time in each activity. */
    ACTIVITIES,
    /** Unit, activity, start and end, for each span. */
    SPANS,
    /** Sender, receiver, bytes, and the times of sending and arrival, for each message. */
    MESSAGES,
    /** Sender, receiver and bytes, for each pair. */
    SENT,
    LINKS,
    /** Name, queue, start, end and bytes. */
    TRANSFER,
    /** The CPU has run from a time to a time. */
    HOST
}
