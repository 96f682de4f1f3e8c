package dev.heterodyne.analysis.compare;

/** How far apart two floating-point results may be: within either bound. Integers must be equal. */
public record Tolerance(long ulps, double absolute) {
    boolean accepts(Elements type, long ours, long theirs) {
        return ours == theirs
                || (type.isFloating() && (type.ulpsBetween(ours, theirs) <= (double) ulps || Math.abs(type.real(ours) - type.real(theirs)) <= absolute));
    }
}
