package dev.heterodyne.hsail.helper;

/** The floating-point exceptions that a kernel records, and those that end it. Both are masks. */
public record Exceptions(int detected, int breaking) {
    public static final Exceptions IGNORED = new Exceptions(0, 0);

    public boolean matter() {
        return (detected | breaking) != 0;
    }
}
