package dev.heterodyne.x86.fp;

/** A power series that starts with 1, cut off where its terms fall below 2^-75 in the range that it serves. */
final class Series {
    /** Of t: (e^t - 1) / t, for t within ln 2 of zero. */
    static final Series EXPONENTIAL = ofFactorials(1, 1, 21, 9);

    /** Of -t^2, for t within pi/4 of zero: sin t / t, and cos t. */
    static final Series SINE = ofFactorials(1, 2, 11, 5);

    static final Series COSINE = ofFactorials(0, 2, 12, 5);

    /** Of t^2: atanh t / t, for t within 0.18 of zero. */
    static final Series INVERSE_TANH = ofOddNumbers(15, 4);

    private final Wide[] coefficients;

    /** Later terms are so small that a double carries all of their bits that matter. */
    private final int wideTerms;

    private Series(int terms, int wideTerms) {
        coefficients = new Wide[terms];
        coefficients[0] = Wide.ONE;
        this.wideTerms = wideTerms;
    }

    /** The coefficients are the reciprocals of the factorials of first, first + step, and so on. */
    private static Series ofFactorials(int first, int step, int terms, int wideTerms) {
        Series series = new Series(terms, wideTerms);
        for (int i = 1; i < terms; i++) {
            double last = first + step * i;
            series.coefficients[i] = series.coefficients[i - 1].over(Wide.of(step == 1 ? last : last * (last - 1)));
        }
        return series;
    }

    private static Series ofOddNumbers(int terms, int wideTerms) {
        Series series = new Series(terms, wideTerms);
        for (int i = 1; i < terms; i++) {
            series.coefficients[i] = Wide.ONE.over(Wide.of(2.0 * i + 1));
        }
        return series;
    }

    Wide at(Wide x) {
        double tail = 0;
        for (int i = coefficients.length - 1; i >= wideTerms; i--) {
            tail = Math.fma(tail, x.high(), coefficients[i].high());
        }
        // The sum travels round the loop as two doubles, since the JVM would allocate an object that did.
        double high = tail;
        double low = 0;
        for (int i = wideTerms - 1; i >= 0; i--) {
            Wide sum = new Wide(high, low).times(x).plus(coefficients[i]);
            high = sum.high();
            low = sum.low();
        }
        return new Wide(high, low);
    }
}
