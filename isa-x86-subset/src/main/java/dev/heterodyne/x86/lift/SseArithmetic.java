package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.Mnemonic;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.x86.fp.Format;
import dev.heterodyne.x86.fp.Operation;
import dev.heterodyne.x86.fp.Relation;
import dev.heterodyne.x86.fp.Sse;

/** SSE's floating-point arithmetic and comparisons. */
final class SseArithmetic {
    /** What is done to a lane, apart from an {@link Operation}. */
    private enum Kind {
        MINIMUM,
        MAXIMUM,
        RECIPROCAL,
        RECIPROCAL_ROOT,
        MASK
    }

    /** For each predicate of {@code cmpsd} and its like, a bit for each {@link Relation} that satisfies it. */
    private static final int[] SATISFYING = {0b0010, 0b0001, 0b0011, 0b1000, 0b1101, 0b1110, 0b1100, 0b0111};

    private final Reals reals;
    private final Emitter out;
    private final Type type;
    private final Format format;

    private SseArithmetic(Vectors v, Type type) {
        reals = new Reals(v);
        out = v.out;
        this.type = type;
        format = Reals.formatOf(type);
    }

    static boolean lift(Vectors v) {
        return switch (v.x.mnemonic()) {
            case Mnemonic.ADDSS, Mnemonic.ADDSD, Mnemonic.ADDPS, Mnemonic.ADDPD -> lift(v, Operation.ADD);
            case Mnemonic.SUBSS, Mnemonic.SUBSD, Mnemonic.SUBPS, Mnemonic.SUBPD -> lift(v, Operation.SUBTRACT);
            case Mnemonic.MULSS, Mnemonic.MULSD, Mnemonic.MULPS, Mnemonic.MULPD -> lift(v, Operation.MULTIPLY);
            case Mnemonic.DIVSS, Mnemonic.DIVSD, Mnemonic.DIVPS, Mnemonic.DIVPD -> lift(v, Operation.DIVIDE);
            case Mnemonic.SQRTSS, Mnemonic.SQRTSD, Mnemonic.SQRTPS, Mnemonic.SQRTPD -> lift(v, Operation.SQUARE_ROOT);
            case Mnemonic.MINSS, Mnemonic.MINSD, Mnemonic.MINPS, Mnemonic.MINPD -> lift(v, Kind.MINIMUM);
            case Mnemonic.MAXSS, Mnemonic.MAXSD, Mnemonic.MAXPS, Mnemonic.MAXPD -> lift(v, Kind.MAXIMUM);
            case Mnemonic.RCPSS, Mnemonic.RCPPS -> lift(v, Kind.RECIPROCAL);
            case Mnemonic.RSQRTSS, Mnemonic.RSQRTPS -> lift(v, Kind.RECIPROCAL_ROOT);
            case Mnemonic.CMPSS, Mnemonic.CMPSD, Mnemonic.CMPPS, Mnemonic.CMPPD -> lift(v, Kind.MASK);
            case Mnemonic.COMISS, Mnemonic.COMISD, Mnemonic.UCOMISS, Mnemonic.UCOMISD -> {
                new SseArithmetic(v, typeOf(v))
                        .setFlags(v.x.mnemonic() == Mnemonic.UCOMISS || v.x.mnemonic() == Mnemonic.UCOMISD);
                yield true;
            }
            default -> false;
        };
    }

    /** The decoder gives the layout of the memory form even for a register. */
    private static Type typeOf(Vectors v) {
        int layout = v.x.instruction.getMemorySize();
        return layout == MemorySize.FLOAT32 || layout == MemorySize.PACKED128_FLOAT32 ? Type.F32 : Type.F64;
    }

    private int laneCount() {
        return MemorySize.getSize(reals.v.x.instruction.getMemorySize()) * Byte.SIZE / type.bits();
    }

    private static boolean lift(Vectors v, Operation operation) {
        SseArithmetic lifter = new SseArithmetic(v, typeOf(v));
        if (lifter.laneCount() == 4 && operation != Operation.SQUARE_ROOT) {
            FloatPairs.lift(lifter.reals, operation);
            return true;
        }
        Instr[] right = lifter.reals.read(1, lifter.type, lifter.laneCount());
        Instr[] lanes = lifter.reals.read(0, lifter.type, right.length);
        for (int i = 0; i < lanes.length; i++) {
            lanes[i] = lifter.compute(operation, operation == Operation.SQUARE_ROOT ? right[i] : lanes[i], right[i]);
        }
        lifter.reals.merge(lanes);
        return true;
    }

    private static boolean lift(Vectors v, Kind kind) {
        SseArithmetic lifter = new SseArithmetic(v, typeOf(v));
        Instr[] right = lifter.reals.read(1, lifter.type, lifter.laneCount());
        Instr[] lanes = lifter.reals.read(0, lifter.type, right.length);
        for (int i = 0; i < lanes.length; i++) {
            Instr a = lanes[i];
            Instr b = right[i];
            lanes[i] = switch (kind) {
                case MINIMUM -> lifter.chosen(Relation.LESS, v.out.op(Op.FLT, a, b), a, b);
                case MAXIMUM -> lifter.chosen(Relation.GREATER, v.out.op(Op.FLT, b, a), a, b);
                case RECIPROCAL, RECIPROCAL_ROOT -> lifter.estimated(kind == Kind.RECIPROCAL_ROOT, b);
                case MASK -> lifter.mask(v.immediate() % SATISFYING.length, a, b);
            };
        }
        lifter.reals.merge(lanes);
        return true;
    }

    /** A sum that is too small to be normal is exact, so only products and quotients can underflow. */
    private Instr compute(Operation operation, Instr a, Instr b) {
        Instr quick = switch (operation) {
            case ADD -> out.op(Op.FADD, a, b);
            case SUBTRACT -> out.op(Op.FSUB, a, b);
            case MULTIPLY -> out.op(Op.FMUL, a, b);
            case DIVIDE -> out.op(Op.FDIV, a, b);
            case SQUARE_ROOT -> out.op(Op.FSQRT, b);
        };
        Instr condition = switch (operation) {
            case ADD, SUBTRACT, SQUARE_ROOT -> reals.isUsualAndFinite(quick);
            case MULTIPLY -> reals.isUsualAndInRange(quick, a, b);
            case DIVIDE -> reals.isUsualAndInRange(quick, a);
        };
        return reals.quickOr(condition, quick, rounding(operation, format), a, b);
    }

    // Probes are made in static methods, so that compiled code does not keep the lifter alive.
    private static Reals.Exact rounding(Operation operation, Format format) {
        return new Reals.Exact() {
            @Override
            long apply(Sse sse, long a, long b) {
                return sse.compute(operation, format, a, b);
            }
        };
    }

    /** That MXCSR is in its usual state, and that neither is a NaN. */
    private Instr areComparable(Instr a, Instr b) {
        return out.op(Op.AND, reals.isUsual(), out.op(Op.AND, out.op(Op.FEQ, a, a), out.op(Op.FEQ, b, b)));
    }

    private Instr chosen(Relation wanted, Instr holds, Instr a, Instr b) {
        return reals.quickOr(areComparable(a, b), out.select(holds, a, b), choosing(wanted, format), a, b);
    }

    private static Reals.Exact choosing(Relation wanted, Format format) {
        return new Reals.Exact() {
            @Override
            long apply(Sse sse, long a, long b) {
                return sse.choose(wanted, format, a, b);
            }
        };
    }

    private Instr estimated(boolean ofRoot, Instr a) {
        return out.convert(Op.NARROW, Type.I32, out.helper(estimating(ofRoot), reals.bitsOf(a), out.i64(0)));
    }

    private static Probe estimating(boolean ofRoot) {
        return new Probe() {
            @Override
            public long fire(Object cpu, long a, long unused) {
                return Sse.estimateReciprocal(a, ofRoot);
            }
        };
    }

    /** The last four predicates are the opposites of the first four. */
    private Instr mask(int predicate, Instr a, Instr b) {
        int base = predicate % 4;
        Instr holds =
                base == 3 ? out.constant(Type.I1, 0) : out.op(base == 0 ? Op.FEQ : base == 1 ? Op.FLT : Op.FLE, a, b);
        Instr quick = reals.v.x.number(predicate == base ? holds : out.not(holds), Reals.integerLike(type), -1);
        return reals.quickOr(
                areComparable(a, b), quick, masking(SATISFYING[predicate], base == 0 || base == 3, format), a, b);
    }

    private static Reals.Exact masking(int satisfying, boolean quiet, Format format) {
        return new Reals.Exact() {
            @Override
            @SuppressWarnings("EnumOrdinal") // The table is made for it.
            long apply(Sse sse, long a, long b) {
                return -(satisfying >> sse.compare(format, a, b, quiet).ordinal() & 1);
            }
        };
    }

    /** The flags keep the two values, so that a branch on them is one comparison. */
    private void setFlags(boolean quiet) {
        Instr right = reals.read(1, type, 1)[0];
        Instr left = reals.read(0, type, 1)[0];
        Instr standIn = reals.quickOr(areComparable(left, right), left, comparing(quiet, format), left, right);
        reals.settle();
        reals.v.x.flags.setReals(widened(standIn), widened(right));
    }

    /** Gives a left operand that the host finds in the same relation. Taking denormals as zeros can only make two equal. */
    private static Reals.Exact comparing(boolean quiet, Format format) {
        return new Reals.Exact() {
            @Override
            long apply(Sse sse, long a, long b) {
                return sse.compare(format, a, b, quiet) == Relation.EQUAL ? b : a;
            }
        };
    }

    private Instr widened(Instr value) {
        return type == Type.F64 ? value : out.convert(Op.F_RESIZE, Type.F64, value);
    }
}
