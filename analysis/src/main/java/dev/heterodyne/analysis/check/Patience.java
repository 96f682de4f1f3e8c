package dev.heterodyne.analysis.check;

/**
 * Says when a group has read global memory for so long that it may be waiting for another group or launch. It counts
 * accesses and not time, so that it says so at the same place in every run.
 */
final class Patience {
    static final int LOAD = 1;
    static final int TURN = 1 << 6;
    static final int REPEATED_ATOMIC = 1 << 10;
    private static final int ALLOWANCE = 1 << 24;

    private final Runnable giveWay;
    private int left = ALLOWANCE;

    Patience(Runnable giveWay) {
        this.giveWay = giveWay;
    }

    void renew() {
        left = ALLOWANCE;
    }

    void spend(int cost) {
        left -= cost;
        if (left < 0) {
            renew();
            giveWay.run();
        }
    }
}
