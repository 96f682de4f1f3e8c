package dev.heterodyne.interconnect;

/** Modelled time is a count of picoseconds. Whole numbers add up the same in any order, and a long holds 106 days. */
public final class VirtualTime {
    public static final long NEVER = Long.MAX_VALUE;
    public static final long MICROSECOND = 1_000_000;

    private VirtualTime() {}

    public static long ofMicroseconds(double microseconds) {
        return Math.round(microseconds * MICROSECOND);
    }

    public static long ofCycles(long cycles, int megahertz) {
        return cycles / megahertz * MICROSECOND + Math.ceilDiv(cycles % megahertz * MICROSECOND, megahertz);
    }

    /** The whole cycles that fit in a time; the inverse of {@link #ofCycles}. */
    public static long toCycles(long time, int megahertz) {
        return time / MICROSECOND * megahertz + time % MICROSECOND * megahertz / MICROSECOND;
    }

    public static double toMicroseconds(long time) {
        return time / 1e6;
    }

    public static double toSeconds(long time) {
        return time / 1e12;
    }
}
