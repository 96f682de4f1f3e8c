package dev.heterodyne.hsail.real;

import java.util.List;

/** The bits of a result, and the exceptions that it raises, numbered as in HSAIL. */
public record Outcome(long bits, int exceptions) {
    public static final int INVALID = 1;
    public static final int DIVIDE_BY_ZERO = 2;
    public static final int OVERFLOW = 4;
    public static final int UNDERFLOW = 8;
    public static final int INEXACT = 16;
    public static final int ALL = 31;

    /** In the order of their bits. */
    public static final List<String> NAMES =
            List.of("invalid operation", "divide by zero", "overflow", "underflow", "inexact");
}
