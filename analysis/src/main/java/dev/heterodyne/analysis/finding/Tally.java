package dev.heterodyne.analysis.finding;

/** How often one finding has occurred. */
public final class Tally {
    final int number;
    long count;
    long told = 1;

    Tally(int number) {
        this.number = number;
    }

    /** Kernels that run at the same time may lose a count, which costs less than a lock for each. */
    public void add() {
        count++;
    }
}
