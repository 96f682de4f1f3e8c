package dev.heterodyne.core.plan;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.launch.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bounds on a kernel's integers in the work-items that compute them, from one pass over its blocks. */
final class Ranges {
    private static final double GUESSED_TURNS = 32;

    private final Layout layout;
    private final Assumptions assumed;
    private final Cfg cfg;
    private final @Nullable Range[] ranges;

    Ranges(Cfg cfg, Layout layout, Assumptions assumed) {
        this.cfg = cfg;
        this.layout = layout;
        this.assumed = assumed;
        ranges = new Range[cfg.function().instrLimit()];
        for (Block block : cfg.reversePostorder()) {
            for (Instr phi : block.phis()) {
                ranges[phi.id()] = phi.type().isInteger() ? ofPhi(phi) : null;
            }
            for (Instr instr : block.body()) {
                ranges[instr.id()] = instr.type().isInteger() ? derive(instr) : null;
            }
        }
    }

    /** The range of a value as a number. */
    Range of(Instr value) {
        Range range = relative(value);
        return range.root() == Range.ABSOLUTE ? range : Range.any(value.type());
    }

    /** The range of a value, which for a pointer may be relative. */
    Range relative(Instr value) {
        if (value.isConstant()) {
            return new Range(value.immediate(), value.immediate(), Range.ABSOLUTE);
        }
        Range range = value.id() < ranges.length ? ranges[value.id()] : null;
        return range == null ? Range.any(value.type()) : range;
    }

    /** The most turns that a loop's counters allow, or a guess if it has none. */
    double turnsOf(Loop loop) {
        if (retries(loop)) {
            return 1;
        }
        double turns = Double.MAX_VALUE;
        for (Instr phi : loop.header().phis()) {
            Instr next = phi.incoming(loop.latches().getFirst());
            Range range = of(phi);
            if (next.op() == Op.ADD && range.isBounded() && range.high() != Integer.MAX_VALUE) {
                turns = Math.min(
                        turns,
                        (double) (range.high() - range.low())
                                        / Math.max(1, of(next.arg(1)).low())
                                + 1);
            }
        }
        return turns < Double.MAX_VALUE ? turns : GUESSED_TURNS;
    }

    /** An innermost loop that watches shared memory is taken to be trying again, which it seldom has to. */
    private static boolean retries(Loop loop) {
        for (Block block : loop.children().isEmpty() ? loop.blocks() : List.<Block>of()) {
            for (Instr instr : block.body()) {
                if (instr.isAtomicRead()) {
                    return true;
                }
            }
        }
        return false;
    }

    private Range derive(Instr instr) {
        Type type = instr.type();
        int dimension = (int) instr.immediate();
        return switch (instr.op()) {
            case ADDRESS_OF -> new Range(0, 0, layout.extentOf(instr.variable()));
            case LOAD -> loaded(instr);
            case GLOBAL_ID -> Range.of(type, 0, assumed.gridBound(dimension) - 1);
            case LOCAL_ID -> Range.of(type, 0, assumed.groupSize(dimension) - 1);
            case GROUP_ID -> Range.of(type, 0, (assumed.gridBound(dimension) - 1) / assumed.groupSize(dimension));
            case GRID_SIZE -> Range.of(type, 1, assumed.gridBound(dimension));
            case ADD -> relative(instr.arg(0)).plus(type, relative(instr.arg(1)));
            case SUB -> relative(instr.arg(0)).plus(type, of(instr.arg(1)).times(Type.I64, Range.of(type, -1, -1)));
            case SELECT -> relative(instr.arg(1)).union(type, relative(instr.arg(2)));
            case SEXT, NARROW ->
                Range.of(type, of(instr.arg(0)).low(), of(instr.arg(0)).high());
            case ZEXT -> of(instr.arg(0)).isNatural() ? of(instr.arg(0)) : Range.of(type, 0, 0xffff_ffffL);
            case POPCOUNT, CLZ, CTZ -> Range.of(type, 0, type.bits());
            default -> instr.argCount() == 2 && instr.op().isArithmetic() ? binary(instr) : Range.any(type);
        };
    }

    private Range loaded(Instr load) {
        int pointee = layout.pointeeLoadedBy(load);
        if (pointee >= 0) {
            return new Range(0, 0, pointee);
        }
        return switch (load.cell()) {
            case U8 -> Range.of(Type.I32, 0, 0xff);
            case S8 -> Range.of(Type.I32, Byte.MIN_VALUE, Byte.MAX_VALUE);
            case U16 -> Range.of(Type.I32, 0, 0xffff);
            case S16 -> Range.of(Type.I32, Short.MIN_VALUE, Short.MAX_VALUE);
            case I32, I64, F32, F64 -> Range.any(load.type());
        };
    }

    private Range binary(Instr instr) {
        Type type = instr.type();
        Range any = Range.any(type);
        Range a = of(instr.arg(0));
        Range b = of(instr.arg(1));
        boolean natural = a.isNatural() && b.isNatural();
        boolean fixed = instr.arg(1).isConstant();
        int count = (int) b.low() & (type.bits() - 1);
        long unsignedMost = -1L >>> -type.bits();
        return switch (instr.op()) {
            case MUL -> a.times(type, b);
            case SHL -> fixed ? a.times(type, Range.of(Type.I64, 1L << count, 1L << count)) : any;
            case SHR_S ->
                fixed
                        ? Range.of(type, a.low() >> count, a.high() >> count)
                        : a.isNatural() ? upTo(type, a.high()) : any;
            case SHR_U -> {
                if (a.isNatural()) {
                    yield fixed ? Range.of(type, a.low() >> count, a.high() >> count) : upTo(type, a.high());
                }
                yield fixed && count > 0 ? upTo(type, unsignedMost >>> count) : any;
            }
            case AND, MIN_U -> {
                long most =
                        Math.min(a.isNatural() ? a.high() : Long.MAX_VALUE, b.isNatural() ? b.high() : Long.MAX_VALUE);
                yield upTo(type, most);
            }
            case OR, XOR -> {
                if (!natural || !a.isBounded() || !b.isBounded()) {
                    yield any;
                }
                yield upTo(type, Math.min(a.high() + b.high(), 2 * Long.highestOneBit(a.high() | b.high() | 1) - 1));
            }
            case DIV_S, DIV_U -> natural ? upTo(type, a.high() / Math.max(1, b.low())) : any;
            case REM_S -> natural ? upTo(type, Math.min(a.high(), Math.max(0, b.high() - 1))) : any;
            case REM_U -> b.isNatural() ? upTo(type, Math.max(0, b.high() - 1)) : any;
            case MIN_S -> Range.of(type, Math.min(a.low(), b.low()), Math.min(a.high(), b.high()));
            case MAX_S -> Range.of(type, Math.max(a.low(), b.low()), Math.max(a.high(), b.high()));
            default -> any;
        };
    }

    private static Range upTo(Type type, long most) {
        return Range.of(type, 0, most);
    }

    private Range ofPhi(Instr phi) {
        Range entering = null;
        Block latch = null;
        for (int i = 0; i < phi.argCount(); i++) {
            Block from = phi.blocks().get(i);
            if (cfg.position(from) < cfg.position(phi.block())) {
                entering = entering == null ? relative(phi.arg(i)) : entering.union(phi.type(), relative(phi.arg(i)));
            } else if (latch == null) {
                latch = from;
            } else {
                return Range.any(phi.type());
            }
        }
        if (entering == null) {
            return Range.any(phi.type());
        }
        return latch == null ? entering : ofCounter(phi, entering, latch);
    }

    /** A phi that each turn of a loop moves one way, until a test on the way back stops it. */
    private Range ofCounter(Instr phi, Range first, Block latch) {
        Type type = phi.type();
        Instr next = phi.incoming(latch);
        if (first.root() != Range.ABSOLUTE || !first.isBounded() || next.argCount() != 2 || next.arg(0) != phi) {
            return Range.any(type);
        }
        if (next.op() == Op.SHR_U || next.op() == Op.SHR_S) {
            return first.isNatural() ? upTo(type, first.high()) : Range.any(type);
        }
        Range step = of(next.arg(1));
        boolean doubles = next.op() == Op.SHL && step.low() == 1 && step.high() == 1 && first.isNatural();
        if (!doubles && (next.op() != Op.ADD || !step.isBounded() || step.low() <= 0)) {
            return Range.any(type);
        }
        long most = boundOnBackEdge(phi, next, first, step, latch);
        if (most > 1L << 60) {
            return Range.any(type);
        }
        // The value that fails the test must not have wrapped.
        most = Math.max(most, first.high());
        boolean wraps = type == Type.I32 && most + (doubles ? most : step.high()) > Integer.MAX_VALUE;
        return wraps ? Range.any(type) : Range.of(type, first.low(), most);
    }

    /** The most that a rising counter can be when it is carried round, or {@link Long#MAX_VALUE}. */
    private long boundOnBackEdge(Instr phi, Instr next, Range first, Range step, Block latch) {
        Block target = phi.block();
        Block tester = latch;
        while (tester.terminator().op() == Op.JUMP && cfg.predecessors(tester).size() == 1) {
            target = tester;
            tester = cfg.predecessors(tester).getFirst();
        }
        if (tester.terminator().op() != Op.BRANCH) {
            return Long.MAX_VALUE;
        }
        Instr test = tester.terminator().arg(0);
        boolean goesOnIf = tester.successors().getFirst() == target;
        if (test.op().form() != Op.Form.INTEGER_COMPARE) {
            return Long.MAX_VALUE;
        }
        boolean equality = test.op() == Op.EQ || test.op() == Op.NE;
        // Going on when "a < b" fails is going on when "b <= a" holds.
        int side = equality || goesOnIf ? 0 : 1;
        Instr counter = test.arg(side);
        Range bound = of(test.arg(1 - side));
        boolean adds = next.op() == Op.ADD;
        if (!bound.isBounded() || (counter != next && (counter != phi || !adds))) {
            return Long.MAX_VALUE;
        }
        long lag = counter == next ? 0 : step.high();
        if (equality) {
            long distance = bound.low() + lag - first.high();
            boolean exact = first.low() == first.high() && bound.low() == bound.high() && distance % step.low() == 0;
            boolean meets = adds && step.low() == step.high() && distance > 0 && (exact || step.low() == 1);
            return meets && goesOnIf == (test.op() == Op.NE) ? bound.high() + lag - step.low() : Long.MAX_VALUE;
        }
        boolean unsigned = test.op() == Op.LT_U || test.op() == Op.LE_U;
        if (unsigned && !bound.isNatural()) {
            return Long.MAX_VALUE;
        }
        boolean strict = (test.op() == Op.LT_S || test.op() == Op.LT_U) == goesOnIf;
        long most = bound.high() + lag - (strict ? 1 : 0);
        boolean regular = adds && first.low() == first.high() && step.low() == step.high() && most > first.low();
        return regular ? most - (most - first.low()) % step.low() : most;
    }
}
