package dev.heterodyne.compiler.printf;

/**
 * One conversion specification: {@code %[flags][width][.precision][vector][length]conversion}.
 *
 * @param source its text in the format
 * @param width zero if there is none
 * @param lanes one for a scalar
 * @param bits how much of an integer the length modifier asks for
 */
record Directive(String source, String flags, int width, int precision, int lanes, int bits, char conversion) {
    static final int NO_PRECISION = -1;

    /** A width or precision that was written as a star. */
    static final int FROM_ARGUMENT = -2;

    boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }

    boolean isReal() {
        return "aAeEfFgG".indexOf(conversion) >= 0;
    }

    boolean exceedsLimit() {
        return width > Format.MAX_FIELD || precision > Format.MAX_FIELD;
    }

    /** Fills in a star. A negative width asks for left justification. */
    Directive withWidth(int given) {
        int size = (int) Math.min(Math.abs((long) given), Integer.MAX_VALUE);
        return new Directive(source, given < 0 ? flags + '-' : flags, size, precision, lanes, bits, conversion);
    }

    /** Fills in a star. A negative precision counts as none. */
    Directive withPrecision(int given) {
        return new Directive(source, flags, width, Math.max(given, NO_PRECISION), lanes, bits, conversion);
    }
}
