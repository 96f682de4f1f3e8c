package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.flow.Linear;
import dev.heterodyne.parallelizer.fortran.print.Printer;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A rectangular section, by bounds that can be evaluated before the statements that use it. */
public record Box(List<Linear> lower, List<Linear> upper) {
    /** Joining boxes whose sides are further apart than this would move more than it saves. */
    private static final int NEAR = 4;

    private static final int LONGEST_BOUND = 80;

    Box union(Box other, Layout layout) {
        List<Linear> lowest = new ArrayList<>();
        List<Linear> highest = new ArrayList<>();
        for (int d = 0; d < lower.size(); d++) {
            Layout.Extent extent = layout.dimensions().get(d);
            lowest.add(outer(lower.get(d), other.lower.get(d), Linear.of(extent.lower()), false));
            highest.add(outer(upper.get(d), other.upper.get(d), Linear.of(extent.upper()), true));
        }
        return new Box(lowest, highest);
    }

    private static Linear outer(Linear a, Linear b, Linear edge, boolean greater) {
        // The array's own bound will do once the other way gets too long to read.
        return a.equals(edge)
                        || b.equals(edge)
                        || Printer.expression(a.toExpr()).length() > LONGEST_BOUND
                ? edge
                : Support.extreme(a, b, greater);
    }

    boolean isNear(Box other) {
        return IntStream.range(0, lower.size())
                .allMatch(d -> isNear(lower.get(d), other.lower.get(d)) && isNear(upper.get(d), other.upper.get(d)));
    }

    private static boolean isNear(Linear a, Linear b) {
        Linear difference = a.minus(b);
        return difference.isConstant() && Math.abs(difference.constant()) <= NEAR;
    }

    public boolean isPoint() {
        return lower.equals(upper);
    }
}
