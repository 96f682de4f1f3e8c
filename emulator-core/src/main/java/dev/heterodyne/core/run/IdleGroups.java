package dev.heterodyne.core.run;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.launch.Launch;
import dev.heterodyne.core.launch.PreparedKernel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the groups at either end of a grid in which every work-item returns before it has done anything, as behind
 * {@code if (id >= n) return}. It follows the kernel for a whole box of groups at once, with an interval for each value.
 */
final class IdleGroups {
    private static final int AXES = 3;
    private static final int MOST_STEPS = 500;

    /** The flat ids of the groups that have to run. */
    record Busy(long first, long end) {}

    /** Both ends are included, and neither is negative. A value that may have its top bit of 64 set has none. */
    private record Interval(long low, long high) {}

    private static final Interval EITHER = new Interval(0, 1);

    private final PreparedKernel kernel;
    private final Launch launch;
    private final long[] least = new long[AXES];
    private final long[] greatest = new long[AXES];
    private final Map<Instr, @Nullable Interval> values = new HashMap<>();

    private IdleGroups(PreparedKernel kernel, Launch launch) {
        this.kernel = kernel;
        this.launch = launch;
        Arrays.setAll(greatest, axis -> count(axis) - 1);
    }

    static Busy trim(PreparedKernel kernel, Launch launch) {
        long first = new IdleGroups(kernel, launch).search(true);
        return first < 0
                ? new Busy(0, 0)
                : new Busy(first, Math.max(first, new IdleGroups(kernel, launch).search(false)) + 1);
    }

    private long count(int axis) {
        return Integer.toUnsignedLong(launch.groupCount[axis]);
    }

    /** A group that has only idle ones before it, or after it; -1 if all are idle. It halves the box along each axis in turn. */
    private long search(boolean upward) {
        if (isIdle()) {
            return -1;
        }
        for (int axis = AXES - 1; axis >= 0; axis--) {
            while (least[axis] < greatest[axis]) {
                long low = least[axis];
                long high = greatest[axis];
                long middle = (low + high) >>> 1;
                least[axis] = upward ? low : middle + 1;
                greatest[axis] = upward ? middle : high;
                if (isIdle()) {
                    least[axis] = upward ? middle + 1 : low;
                    greatest[axis] = upward ? high : middle;
                }
            }
        }
        return (least[2] * count(1) + least[1]) * count(0) + least[0];
    }

    private boolean isIdle() {
        values.clear();
        Block block = kernel.function().entry();
        for (int steps = 0; steps < MOST_STEPS; steps += block.body().size()) {
            Instr last = block.terminator();
            for (Instr instr : block.body()) {
                boolean argument = instr.op() == Op.LOAD && argumentOf(instr) >= 0;
                if (instr != last && !instr.op().isPure() && !argument) {
                    return false;
                }
                values.put(
                        instr,
                        instr == last
                                ? null
                                : argument ? exactly(instr.type(), launch.valueOf(argumentOf(instr))) : derive(instr));
            }
            Interval condition = last.op() == Op.BRANCH ? of(last.arg(0)) : null;
            if (last.op() != Op.JUMP && (condition == null || condition.low() != condition.high())) {
                return last.op() == Op.RETURN;
            }
            block = block.successors().get(condition == null || condition.low() == 1 ? 0 : 1);
        }
        return false;
    }

    /** The extent of the argument that a load reads whole, or -1. */
    private int argumentOf(Instr load) {
        Instr address = load.arg(0);
        boolean whole = load.space() == Space.KERNARG
                && address.op() == Op.ADDRESS_OF
                && address.variable().space() == Space.KERNARG
                && load.cell().bytes() >= Integer.BYTES
                && load.cell().bytes() == address.variable().size();
        return whole ? kernel.layout().extentOf(address.variable()) : -1;
    }

    /** Null if nothing is known, as of a phi. */
    private @Nullable Interval of(Instr value) {
        return value.isConstant() ? exactly(value.type(), value.immediate()) : values.get(value);
    }

    private static @Nullable Interval exactly(Type type, long bits) {
        long value = type == Type.I32 ? bits & 0xffff_ffffL : bits;
        return type.isFloat() || value < 0 ? null : new Interval(value, value);
    }

    private @Nullable Interval derive(Instr instr) {
        if (instr.op().form() == Op.Form.GRID_QUERY) {
            return query(instr.op(), (int) instr.immediate());
        }
        Interval a = instr.argCount() == 0 ? null : of(instr.arg(0));
        Interval b = instr.argCount() < 2 ? a : of(instr.arg(1));
        if (a == null || b == null) {
            return null;
        }
        Type type = instr.type();
        boolean signedAlike = instr.arg(0).type() == Type.I64 || Math.max(a.high(), b.high()) <= Integer.MAX_VALUE;
        return switch (instr.op()) {
            case ADD -> within(type, a.low() + b.low(), a.high() + b.high());
            case MUL -> product(type, a, b);
            case SHL ->
                b.low() == b.high() && b.low() < type.bits() - 1
                        ? product(type, a, new Interval(1L << b.low(), 1L << b.low()))
                        : null;
            case ZEXT, NARROW -> within(type, a.low(), a.high());
            case SEXT -> signedAlike ? a : null;
            case LT_U, LT_S ->
                instr.op() == Op.LT_U || signedAlike ? truth(a.high() < b.low(), a.low() >= b.high()) : null;
            case LE_U, LE_S ->
                instr.op() == Op.LE_U || signedAlike ? truth(a.high() <= b.low(), a.low() > b.high()) : null;
            case AND -> type == Type.I1 ? new Interval(a.low() & b.low(), a.high() & b.high()) : null;
            case OR -> type == Type.I1 ? new Interval(a.low() | b.low(), a.high() | b.high()) : null;
            default -> null;
        };
    }

    private static Interval truth(boolean always, boolean never) {
        return always ? new Interval(1, 1) : never ? new Interval(0, 0) : EITHER;
    }

    private static @Nullable Interval product(Type type, Interval a, Interval b) {
        return Math.multiplyHigh(a.high(), b.high()) == 0 ? within(type, a.low() * b.low(), a.high() * b.high()) : null;
    }

    /** Null if the operation may have wrapped. */
    private static @Nullable Interval within(Type type, long low, long high) {
        return high >= 0 && (type == Type.I64 || high >>> Integer.SIZE == 0) ? new Interval(low, high) : null;
    }

    private @Nullable Interval query(Op op, int axis) {
        long size = launch.groupSize[axis];
        return switch (op) {
            case GLOBAL_ID ->
                new Interval(
                        least[axis] * size,
                        Math.min((greatest[axis] + 1) * size, Integer.toUnsignedLong(launch.gridSize[axis])) - 1);
            case GROUP_ID -> new Interval(least[axis], greatest[axis]);
            case LOCAL_ID -> new Interval(0, size - 1);
            case GROUP_SIZE -> exactly(Type.I32, size);
            case GRID_SIZE -> exactly(Type.I32, launch.gridSize[axis]);
            default -> null;
        };
    }
}
