package dev.heterodyne.analysis.finding;

/** Where findings go as they are made, so that a crash loses none. One thread calls it at a time. */
public interface Sink {
    /** A new finding, with a count of one. Numbers rise from zero. */
    void found(int number, Finding finding);

    /** The count of a finding has changed. At zero it is withdrawn, as a leak is when its last object is released. */
    void counted(int number, long count);
}
