package dev.heterodyne.core.plan;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.launch.Layout;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The shape of every value, and where control diverges. Each depends on the other, so they are found together. */
public final class Shapes {
    private final Schedule schedule;
    private final Ranges ranges;
    private final Layout layout;
    private final int axis;
    private final int lanes;
    private final int firstIdZeros;
    private final @Nullable Shape[] shapes;
    private final BitSet parting = new BitSet();
    private Divergence divergence;

    Shapes(Schedule schedule, Ranges ranges, Layout layout, Geometry geometry) {
        this.schedule = schedule;
        this.ranges = ranges;
        this.layout = layout;
        axis = geometry.axis();
        lanes = geometry.lanes();
        firstIdZeros = Integer.numberOfTrailingZeros(geometry.size(axis) | lanes);
        shapes = new Shape[schedule.cfg().function().instrLimit()];
        divergence = new Divergence(schedule, parting);
        for (boolean changed = lanes > 1; changed; ) {
            changed = false;
            int partingBefore = parting.cardinality();
            for (Block block : schedule.order()) {
                changed |= visit(block);
            }
            if (parting.cardinality() != partingBefore) {
                divergence = new Divergence(schedule, parting);
            }
        }
    }

    public Divergence divergence() {
        return divergence;
    }

    public Shape of(Instr value) {
        if (value.isConstant()) {
            return Shape.uniform(Long.numberOfTrailingZeros(value.immediate()));
        }
        Shape shape = shapes[value.id()];
        return shape == null ? Shape.uniform(0) : shape;
    }

    /** Whether a linear value's lanes, even idle ones, are all in order as signed numbers. */
    public boolean neverWraps(Instr value) {
        Shape shape = of(value);
        Range range = ranges.of(value);
        if (!shape.linear() || !range.isBounded() || Math.abs((double) shape.stride()) > 1 << 24) {
            return false;
        }
        long margin = Math.abs(shape.stride()) * lanes;
        return value.type() == Type.I64 || new Range(range.low() - margin, range.high() + margin, 0).fitsInt();
    }

    /** Whether extending a linear value's first lane, and adding strides, is certain to give the other lanes. */
    public boolean staysLinear(Instr value, Op extension) {
        return of(value).laneBits(lanes) != -1 || (neverWraps(value) && (extension == Op.SEXT || isNatural(value)));
    }

    /** Whether a value is never negative in a lane that computes it. */
    public boolean isNatural(Instr value) {
        return ranges.of(value).isNatural();
    }

    private boolean visit(Block block) {
        boolean changed = false;
        for (Instr phi : block.phis()) {
            Shape shape = divergence.isJoin(block) ? Shape.varying(Long.SIZE) : null;
            for (int i = 0; i < phi.argCount(); i++) {
                Instr arg = phi.arg(i);
                if (!arg.hasBlock() || shapes[arg.id()] != null) {
                    shape = shape == null ? of(arg) : shape.meet(of(arg));
                }
            }
            changed |= update(phi, Objects.requireNonNull(shape));
        }
        for (Instr instr : block.body()) {
            if (instr.type() != Type.VOID) {
                changed |= update(instr, derive(instr));
            }
        }
        Instr last = block.terminator();
        if (last.op() == Op.BRANCH && !of(last.arg(0)).isUniform()) {
            parting.set(schedule.position(block));
        }
        return changed;
    }

    private boolean update(Instr value, Shape shape) {
        Shape old = shapes[value.id()];
        Shape met = old == null ? shape : old.meet(shape);
        shapes[value.id()] = met;
        return old == null || !met.isSameAs(old);
    }

    private Shape derive(Instr instr) {
        boolean alongAxis = instr.immediate() == axis;
        return switch (instr.op()) {
            case LOCAL_ID -> alongAxis ? Shape.of(Type.I32, 1, Integer.numberOfTrailingZeros(lanes)) : Shape.uniform(0);
            case GLOBAL_ID -> alongAxis ? Shape.of(Type.I32, 1, firstIdZeros) : Shape.uniform(0);
            case ADDRESS_OF -> {
                long start =
                        layout.extents().get(layout.extentOf(instr.variable())).start();
                yield Shape.uniform(instr.type() == Type.I32 ? Long.numberOfTrailingZeros(start) : 0);
            }
            case LOAD ->
                of(instr.arg(0)).isUniform() && instr.space() != Space.PRIVATE ? Shape.uniform(0) : Shape.VARYING;
            case ATOMIC ->
                instr.isAtomicRead() && of(instr.arg(0)).isUniform() && instr.space() != Space.PRIVATE
                        ? Shape.uniform(0)
                        : Shape.VARYING;
            case SELECT -> {
                Shape either = of(instr.arg(1)).meet(of(instr.arg(2)));
                yield of(instr.arg(0)).isUniform() ? either : either.meet(Shape.varying(Long.SIZE));
            }
            case SEXT, ZEXT, NARROW -> resized(instr);
            default ->
                instr.argCount() == 2
                                && instr.op().isArithmetic()
                                && instr.arg(0).type().isInteger()
                        ? binary(instr)
                        : opaque(instr, 0);
        };
    }

    /** The shape of a result that has no more order than its operands' being uniform. */
    private Shape opaque(Instr instr, int zeros) {
        for (int i = 0; i < instr.argCount(); i++) {
            if (!of(instr.arg(i)).isUniform()) {
                return Shape.varying(zeros);
            }
        }
        return Shape.uniform(zeros);
    }

    private Shape resized(Instr instr) {
        Instr source = instr.arg(0);
        Shape shape = of(source);
        return shape.linear() && (instr.op() == Op.NARROW || staysLinear(source, instr.op()))
                ? Shape.of(instr.type(), shape.stride(), shape.zeros())
                : Shape.varying(shape.zerosInAllLanes());
    }

    private Shape binary(Instr instr) {
        Type type = instr.type();
        Shape a = of(instr.arg(0));
        Shape b = of(instr.arg(1));
        boolean linear = a.linear() && b.linear();
        boolean byConstant = a.linear() && instr.arg(1).isConstant();
        long constant = instr.arg(1).immediate();
        int count = (int) constant & (type.bits() - 1);
        int least = Math.min(a.zerosInAllLanes(), b.zerosInAllLanes());
        long moving = a.linear() ? a.laneBits(lanes) : -1;
        boolean clearOfLanes =
                moving != -1 && b.isUniform() && (byConstant ? (constant & moving) == 0 : isAbove(b.zeros(), moving));
        return switch (instr.op()) {
            case ADD, SUB -> {
                long stride = instr.op() == Op.ADD ? a.stride() + b.stride() : a.stride() - b.stride();
                yield linear ? Shape.of(type, stride, Math.min(a.zeros(), b.zeros())) : Shape.varying(least);
            }
            case MUL ->
                byConstant
                        ? Shape.of(type, a.stride() * constant, a.zeros() + b.zeros())
                        : opaque(instr, a.zerosInAllLanes() + b.zerosInAllLanes());
            case SHL ->
                byConstant
                        ? Shape.of(type, a.stride() << count, a.zeros() + count)
                        : opaque(instr, a.zerosInAllLanes() + (instr.arg(1).isConstant() ? count : 0));
            case SHR_S, SHR_U -> {
                boolean whole = byConstant && moving != -1 && (isAbove(count, moving) || count <= a.zerosInAllLanes());
                long stride = isAbove(count, moving) ? 0 : a.stride() >> count;
                yield whole
                        ? Shape.of(type, stride, Math.max(0, Math.min(a.zeros(), type.bits()) - count))
                        : opaque(instr, 0);
            }
            case AND -> {
                int zeros = Math.max(a.zeros(), b.zeros());
                if (byConstant && moving != -1 && (constant & moving) == moving) {
                    yield Shape.of(type, a.stride(), isAbove(zeros, constant) ? Long.SIZE : zeros);
                }
                yield clearOfLanes
                        ? Shape.uniform(zeros)
                        : opaque(instr, Math.max(a.zerosInAllLanes(), b.zerosInAllLanes()));
            }
            case OR, XOR ->
                clearOfLanes || (byConstant && isAbove(a.zerosInAllLanes(), constant))
                        ? Shape.of(type, a.stride(), Math.min(a.zeros(), b.zeros()))
                        : opaque(instr, least);
            case EQ, NE -> linear && a.stride() == b.stride() ? Shape.uniform(0) : Shape.VARYING;
            case LT_S, LT_U ->
                moving != -1 && b.isUniform() && isAbove(b.zeros(), moving) ? Shape.uniform(0) : opaque(instr, 0);
            default -> opaque(instr, 0);
        };
    }

    /** Whether all of some bits lie below a position. */
    static boolean isAbove(int position, long bits) {
        return position >= Long.SIZE - Long.numberOfLeadingZeros(bits);
    }
}
