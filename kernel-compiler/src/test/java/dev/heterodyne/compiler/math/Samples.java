package dev.heterodyne.compiler.math;

import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Arguments for a math function: every combination of edge values, then seeded random ones. */
final class Samples {
    record Arguments(double x, double y) {}

    /** The figures in docs/math.md come from a larger count. */
    static final int RANDOM_COUNT = Integer.getInteger("math.samples", 1500);

    private static final long SEED = 754;
    private static final double[] INTEGERS = {
        0,
        1,
        -1,
        2,
        -2,
        3,
        -3,
        127,
        -149,
        277,
        1023,
        -1074,
        -1075,
        2098,
        16_777_217,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE
    };

    private final SplittableRandom random = new SplittableRandom(SEED);
    private final Type type;
    private final boolean single;

    Samples(Type type) {
        this.type = type;
        single = type == Type.F32;
    }

    static double rounded(Type type, double value) {
        return type == Type.F32 ? (float) value : value;
    }

    /** The second type is VOID for a function of one argument. */
    List<Arguments> of(String name, Type second) {
        List<Arguments> all = new ArrayList<>();
        List<Double> edges = edges();
        if (second == Type.VOID) {
            for (double x : thresholds()) {
                all.add(new Arguments(x, 0));
            }
        }
        for (double x : edges) {
            switch (second) {
                case VOID -> all.add(new Arguments(x, 0));
                case I32 -> {
                    for (double n : INTEGERS) {
                        all.add(new Arguments(x, n));
                    }
                }
                default -> edges.forEach(y -> all.add(new Arguments(x, y)));
            }
        }
        for (int i = 0; i < RANDOM_COUNT; i++) {
            double x = anyReal();
            double y = name.startsWith("pow") && random.nextBoolean() ? exponentInRange(x) : anyReal();
            all.add(new Arguments(x, second == Type.I32 ? (int) y : rounded(type, y)));
        }
        return all;
    }

    private List<Double> edges() {
        double integral = single ? 0x1p23 : 0x1p52;
        List<Double> edges = new ArrayList<>(List.of(Double.NaN));
        double[] magnitudes = {
            0,
            next(0, 1),
            3 * next(0, 1),
            single ? Float.MIN_NORMAL : Double.MIN_NORMAL,
            0.25,
            0.5,
            next(1, 0),
            1,
            next(1, 2),
            1.5,
            2,
            3,
            integral - 0.5,
            integral + 1,
            2 * integral + 2,
            next(Double.POSITIVE_INFINITY, 0),
            Double.POSITIVE_INFINITY
        };
        for (double magnitude : magnitudes) {
            edges.addAll(List.of(magnitude, -magnitude));
        }
        return edges;
    }

    /** Where results overflow or vanish, where methods change, and angles that are hard to reduce. */
    private List<Double> thresholds() {
        double logMax = Math.log(next(Double.POSITIVE_INFINITY, 0));
        double logMin = Math.log(next(0, 1));
        double[] centres = {
            logMax,
            logMin,
            logMin - Math.log(2),
            logMax + Math.log(2),
            logMax / Math.log(2),
            logMin / Math.log(2),
            logMax / Math.log(10),
            logMin / Math.log(10),
            Math.sqrt(2),
            Math.sqrt(0.5),
            2.5,
            3.85,
            10.05,
            16,
            20,
            27.2,
            35.04,
            171.62,
            177.5,
            183.999,
            Math.PI / 4,
            Math.PI / 2,
            Math.PI,
            1.5 * Math.PI,
            161 * Math.PI / 2,
            29 * Math.PI / 2,
            0x1p19,
            0x1p45,
            16_367_173 * 0x1p72,
            single ? 1e22 : 6_381_956_970_095_103.0 * 0x1p797
        };
        List<Double> points = new ArrayList<>();
        for (double centre : centres) {
            double x = rounded(type, centre);
            for (double point : new double[] {next(x, 0), x, next(x, 2 * x)}) {
                points.addAll(List.of(point, -point));
            }
        }
        return points;
    }

    private double next(double from, double toward) {
        return single ? Math.nextAfter((float) from, toward) : Math.nextAfter(from, toward);
    }

    private double anyReal() {
        double unit = random.nextDouble(-1, 1);
        return rounded(
                type,
                switch (random.nextInt(5)) {
                    case 0 ->
                        single ? Float.intBitsToFloat(random.nextInt()) : Double.longBitsToDouble(random.nextLong());
                    case 1 -> Math.scalb(unit, random.nextInt(2));
                    case 2 -> Math.scalb(unit, random.nextInt(11));
                    case 3 -> 1 + Math.scalb(unit, -random.nextInt(24));
                    default -> Math.scalb(unit, random.nextInt(-30, 55));
                });
    }

    /** Spreads the powers over the whole range of the type, at whose ends the error is largest. */
    private double exponentInRange(double x) {
        return random.nextDouble(-1, 1) * Math.log(next(0, 1)) / Math.log(Math.abs(x));
    }
}
