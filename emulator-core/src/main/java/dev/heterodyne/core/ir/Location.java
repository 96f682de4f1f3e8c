package dev.heterodyne.core.ir;

/** A line of the user's source. */
public record Location(String file, int line) {
    public static final Location UNKNOWN = new Location("", 0);

    public boolean isKnown() {
        return line > 0;
    }

    @Override
    public String toString() {
        return isKnown() ? file + ":" + line : "<unknown line>";
    }
}
