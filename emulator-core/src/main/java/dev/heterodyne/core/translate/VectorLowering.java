package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Code.Integral;
import dev.heterodyne.core.jvm.Condition;
import dev.heterodyne.core.jvm.Test;
import dev.heterodyne.core.jvm.Value;
import dev.heterodyne.core.simd.Element;
import dev.heterodyne.core.simd.HostVectors;
import dev.heterodyne.core.simd.Lanes;
import dev.heterodyne.core.simd.VectorForm;

/** Arithmetic whose result differs from lane to lane. What vectors cannot do is done lane by lane. */
final class VectorLowering {
    private final Context context;
    private final Code code;
    private final Lanes lanes;
    private final IntegerSequences integers;
    private final FloatSequences floats;

    VectorLowering(Context context) {
        this.context = context;
        code = context.code;
        lanes = context.lanes;
        floats = new FloatSequences(lanes);
        integers = new IntegerSequences(lanes, floats);
    }

    Value[] lower(Instr instr) {
        Op op = instr.op();
        if (needsLoop(instr)) {
            return laneByLane(instr);
        }
        return switch (op.form()) {
            case SELECT -> select(instr);
            case SHIFT -> shift(instr);
            case CONVERSION -> convert(instr);
            case INTEGER_COMPARE -> compare(instr);
            default -> instr.arg(0).type() == Type.I1 ? logic(instr) : arithmetic(instr);
        };
    }

    private static boolean needsLoop(Instr instr) {
        Type from = instr.arg(0).type();
        Type to = instr.type();
        return switch (instr.op()) {
            case DIV_S, DIV_U, REM_S, REM_U -> to == Type.I64;
            case HALF_TO_F, F_TO_HALF -> true;
            case U_TO_F -> from == Type.I64 && to == Type.F32;
            case S_TO_F, F_TO_S, F_TO_U -> (from == Type.I64 || to == Type.I64) && !HostVectors.HAS_AVX512;
            default -> false;
        };
    }

    private Value[] laneByLane(Instr instr) {
        LaneByLane each = new LaneByLane(context);
        LaneByLane.Column[] inputs = each.inputs(instr.args());
        LaneByLane.Column output = each.output(instr.type());
        Value lane = each.begin(context.active);
        output.set(lane, context.scalars.compute(instr.op(), instr.type(), LaneByLane.row(inputs, lane)));
        each.end();
        return output.all();
    }

    private Value[] arithmetic(Instr instr) {
        Op op = instr.op();
        Value[][] operands = new Value[instr.argCount()][];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = context.vector(instr.arg(i));
        }
        Value[] a = operands[0];
        Value[] b = operands[operands.length - 1];
        return switch (op) {
            case MULHI_S, MULHI_U -> integers.multiplyHigh(op == Op.MULHI_S, a, b);
            case DIV_S, DIV_U, REM_S, REM_U ->
                integers.divide(
                        op, a, b, instr.arg(1).isConstant() ? instr.arg(1).immediate() : 0);
            case FMIN, FMAX -> floats.extreme(op, a, b, instr.arg(1).isConstant() && !isNan(instr.arg(1)));
            case COPYSIGN -> floats.copySign(a, b);
            case FLOOR, CEIL, TRUNC, RINT -> floats.round(op, a);
            default -> lanes.apply(op, operands);
        };
    }

    private static boolean isNan(Instr constant) {
        return Arithmetic.evaluate(Op.FNE, Type.I1, constant.type(), constant.immediate(), constant.immediate(), 0)
                != 0;
    }

    private Value[] logic(Instr instr) {
        Value[] a = context.vector(instr.arg(0));
        Value[] b = context.vector(instr.arg(1));
        if (!Lanes.isBits(a) && (a[0].form() == b[0].form() || b[0].isLiteral())) {
            return lanes.apply(instr.op(), a, lanes.maskFor(VectorForm.of(a[0]), b));
        }
        return new Value[] {context.scalars.compute(instr.op(), Type.I64, lanes.bitsOf(a), lanes.bitsOf(b))};
    }

    private Value[] select(Instr instr) {
        if (instr.type() == Type.I1) {
            return new Value[] {
                lanes.selectBits(context.bits(instr.arg(0)), context.bits(instr.arg(1)), context.bits(instr.arg(2)))
            };
        }
        return lanes.select(context.vector(instr.arg(0)), context.vector(instr.arg(1)), context.vector(instr.arg(2)));
    }

    private Value[] shift(Instr instr) {
        Value[] operand = context.vector(instr.arg(0));
        int most = instr.type().bits() - 1;
        if (context.shapes.of(instr.arg(1)).isUniform()) {
            return lanes.shift(instr.op(), operand, code.apply(Integral.AND, context.scalar(instr.arg(1)), most));
        }
        Value[] counts = lanes.apply(Op.AND, context.vector(instr.arg(1)), most);
        return lanes.apply(
                instr.op(), operand, instr.type() == Type.I64 ? lanes.convert(Op.SEXT, counts, Element.LONG) : counts);
    }

    private Value[] convert(Instr instr) {
        Value[] source = context.vector(instr.arg(0));
        Element to = Element.of(instr.type());
        return switch (instr.op()) {
            case BITCAST -> lanes.reinterpret(source, to);
            case F_TO_U -> floats.toUnsigned(source, to);
            case U_TO_F ->
                instr.arg(0).type() == Type.I32 && context.shapes.isNatural(instr.arg(0))
                        ? lanes.convert(Op.S_TO_F, source, to)
                        : floats.fromUnsigned(source, to);
            default -> lanes.convert(instr.op(), source, to);
        };
    }

    /** An id against a bound holds for the first so many lanes, or for the rest, and that needs no vector. */
    private Value[] compare(Instr instr) {
        Op op = instr.op();
        boolean unsigned = op == Op.LT_U || op == Op.LE_U;
        for (int side = 0;
                side < 2 && op != Op.EQ && op != Op.NE && instr.arg(0).type() == Type.I32;
                side++) {
            Instr id = instr.arg(side);
            Instr bound = instr.arg(1 - side);
            if (context.shapes.neverWraps(id)
                    && context.shapes.of(id).stride() == 1
                    && context.shapes.of(bound).isUniform()
                    && (!unsigned || context.shapes.isNatural(id))) {
                Value limit =
                        unsigned ? code.zeroExtend(context.scalar(bound)) : code.signExtend(context.scalar(bound));
                boolean includesBound = (op == Op.LE_S || op == Op.LE_U) == (side == 0);
                Value count =
                        code.subtract(code.add(limit, includesBound ? 1 : 0), code.signExtend(context.scalar(id)));
                Value below = firstLanes(context, count);
                return new Value[] {side == 0 ? below : code.apply(Integral.XOR, below, lanes.all())};
            }
        }
        return lanes.apply(op, context.vector(instr.arg(0)), context.vector(instr.arg(1)));
    }

    /** The bits of the lanes whose numbers are below a long, which may be negative or past the last lane. */
    static Value firstLanes(Context context, Value count) {
        Code code = context.code;
        Value natural = context.scalars.compute(Op.MAX_S, Type.I64, count, Value.of(0L));
        Value some = code.add(code.apply(Integral.SHL, Value.of(1L), code.narrow(natural)), -1);
        return code.choose(
                new Condition(Test.LT, count, Value.of((long) context.lanes.count())),
                some,
                Value.of(context.lanes.all()));
    }
}
