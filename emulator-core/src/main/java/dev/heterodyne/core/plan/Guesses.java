package dev.heterodyne.core.plan;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import java.util.Arrays;

/**
 * The stride that a varying integer usually has. An index that is clamped at an edge, wraps round, or comes from
 * dividing an id is linear in most vectors, so it pays to test for that when running. A wrong guess only costs time.
 */
public final class Guesses {
    public static final long NONE = Long.MIN_VALUE;
    private static final long UNSEEN = Long.MAX_VALUE;

    private final Shapes shapes;
    private final int lanes;
    private final long[] strides;

    Guesses(Schedule schedule, Shapes shapes, int lanes) {
        this.shapes = shapes;
        this.lanes = lanes;
        strides = new long[schedule.cfg().function().instrLimit()];
        Arrays.fill(strides, UNSEEN);
        // The second pass sees what loops carry round.
        for (int pass = 0; lanes > 1 && pass < 2; pass++) {
            for (Block block : schedule.order()) {
                for (Instr phi : block.phis()) {
                    long stride = UNSEEN;
                    for (int i = 0; i < phi.argCount(); i++) {
                        stride = either(stride, known(phi.arg(i)));
                    }
                    strides[phi.id()] = stride;
                }
                for (Instr instr : block.body()) {
                    strides[instr.id()] = instr.type().isInteger() ? derive(instr) : NONE;
                }
            }
        }
    }

    public long of(Instr value) {
        return known(value) == UNSEEN ? NONE : known(value);
    }

    private long known(Instr value) {
        Shape shape = shapes.of(value);
        return shape.linear() ? shape.stride() : strides[value.id()];
    }

    /** A choice between a linear value and a uniform one is usually a linear value with an exception. */
    private static long either(long a, long b) {
        if (a == UNSEEN || b == UNSEEN) {
            return Math.min(a, b);
        }
        return a == b || b == 0 ? a : a == 0 ? b : NONE;
    }

    /** A comparison of indices changes its answer only at an edge. */
    private boolean isUsuallyUniform(Instr condition) {
        return shapes.of(condition).isUniform()
                || (condition.op().form() == Op.Form.INTEGER_COMPARE
                        && of(condition.arg(0)) != NONE
                        && of(condition.arg(1)) != NONE);
    }

    private long derive(Instr instr) {
        Op op = instr.op();
        if (op == Op.SELECT) {
            long stride = either(of(instr.arg(1)), of(instr.arg(2)));
            return stride == 0 && !isUsuallyUniform(instr.arg(0)) ? NONE : stride;
        }
        if (op == Op.ATOMIC
                && instr.atomic().kind() == Atomic.Kind.ADD
                && instr.arg(1).isConstant()) {
            // The lanes draw their numbers from a counter together.
            return shapes.of(instr.arg(0)).isUniform() ? instr.arg(1).immediate() : NONE;
        }
        if (instr.argCount() == 0 || op == Op.ATOMIC || of(instr.arg(0)) == NONE) {
            return NONE;
        }
        long a = of(instr.arg(0));
        if (instr.argCount() == 1) {
            boolean resizes = op == Op.SEXT || op == Op.ZEXT || op == Op.NARROW;
            return resizes ? a : a == 0 && op == Op.LOAD && instr.space() != Space.PRIVATE ? 0 : NONE;
        }
        long b = of(instr.arg(1));
        if (b == NONE || (a == 0 && b == 0)) {
            return b;
        }
        boolean fixed = instr.arg(1).isConstant();
        long constant = instr.arg(1).immediate();
        long run = 2 * Math.abs(a) * lanes;
        return switch (op) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> fixed ? a * constant : NONE;
            case SHL -> fixed ? a << constant : NONE;
            case MIN_S, MIN_U, MAX_S, MAX_U -> either(a, b);
            case REM_S, REM_U -> b == 0 && (!fixed || constant >= run) ? a : NONE;
            case DIV_S, DIV_U -> b == 0 && (!fixed || constant >= run) ? 0 : NONE;
            case SHR_S, SHR_U -> b == 0 && (!fixed || 1L << constant >= run) ? 0 : NONE;
            case AND ->
                !fixed ? either(a, b) : (~constant & (run - 1)) == 0 ? a : (constant & (run - 1)) == 0 ? 0 : NONE;
            case OR, XOR -> !fixed || (constant & (run / 2 - 1)) == 0 ? either(a, b) : NONE;
            default -> NONE;
        };
    }
}
