package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.jvm.Action;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Code.Integral;
import dev.heterodyne.core.jvm.Condition;
import dev.heterodyne.core.jvm.Scalar;
import dev.heterodyne.core.jvm.Test;
import dev.heterodyne.core.jvm.Value;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.ConvertInstruction;

/**
 * Arithmetic on single values. It keeps to instructions and HotSpot's intrinsics, because code that has no profile
 * gets nothing inlined.
 */
final class ScalarLowering {
    private static final String MATH = "java/lang/Math";
    private static final String ARITHMETIC = "dev/heterodyne/core/ir/Arithmetic";

    private final Code code;

    ScalarLowering(Code code) {
        this.code = code;
    }

    static Condition condition(Op op, Value a, Value b) {
        Test test = switch (op) {
            case EQ, FEQ -> Test.EQ;
            case NE, FNE -> Test.NE;
            case LT_S, FLT -> Test.LT;
            case LE_S, FLE -> Test.LE;
            case LT_U -> Test.BELOW;
            case LE_U -> Test.BELOW_OR_EQUAL;
            default -> throw new IllegalArgumentException(op + " is no comparison");
        };
        return new Condition(test, a, b);
    }

    /** The bits of any scalar, in a long. */
    Value bitsOf(Value value) {
        if (value.isLiteral()) {
            return Value.of(value.bits());
        }
        return code.signExtend(isFloat(value) ? reinterpret(value) : value);
    }

    /** A value of a type, from its bits in a long. */
    Value fromBits(Type type, Value bits) {
        Value sized = type.bits() == Long.SIZE ? bits : code.narrow(bits);
        return type.isFloat() ? reinterpret(sized) : sized;
    }

    private static boolean isFloat(Value value) {
        return value.form() == Scalar.FLOAT || value.form() == Scalar.DOUBLE;
    }

    /** Any arithmetic operation but a comparison or a selection. */
    Value compute(Op op, Type type, Value... operands) {
        Value a = operands[0];
        if (op.form() == Op.Form.CONVERSION) {
            return convert(op, Context.formOf(type), a);
        }
        return type.isFloat() ? onFloats(op, operands) : onIntegers(op, a, operands[operands.length - 1]);
    }

    private Value onIntegers(Op op, Value a, Value b) {
        Scalar form = (Scalar) a.form();
        boolean wide = form == Scalar.LONG;
        String box = wide ? "java/lang/Long" : "java/lang/Integer";
        return switch (op) {
            case ADD -> code.add(a, b);
            case SUB -> code.subtract(a, b);
            case MUL -> code.apply(Integral.MUL, a, b);
            case AND -> code.apply(Integral.AND, a, b);
            case OR -> code.apply(Integral.OR, a, b);
            case XOR -> code.apply(Integral.XOR, a, b);
            case SHL -> code.apply(Integral.SHL, a, b);
            case SHR_S -> code.apply(Integral.SHR, a, b);
            case SHR_U -> code.apply(Integral.USHR, a, b);
            case ROTL -> {
                Value around = code.apply(Integral.USHR, a, code.subtract(Value.of(0), b));
                yield code.apply(Integral.OR, code.apply(Integral.SHL, a, b), around);
            }
            case MULHI_S, MULHI_U -> {
                if (wide) {
                    yield call(form, MATH, op == Op.MULHI_S ? "multiplyHigh" : "unsignedMultiplyHigh", a, b);
                }
                Op extension = op == Op.MULHI_S ? Op.SEXT : Op.ZEXT;
                Value product = code.apply(Integral.MUL, convert(extension, form, a), convert(extension, form, b));
                yield code.narrow(code.apply(Integral.USHR, product, Integer.SIZE));
            }
            case DIV_S, DIV_U, REM_S, REM_U -> {
                Condition possible = Condition.nonZero(b);
                Value divisor = code.choose(possible, b, form.constant(1));
                Value result = switch (op) {
                    case DIV_S -> instruction(form, wide ? Opcode.LDIV : Opcode.IDIV, a, divisor);
                    case REM_S -> instruction(form, wide ? Opcode.LREM : Opcode.IREM, a, divisor);
                    default -> call(form, box, op == Op.DIV_U ? "divideUnsigned" : "remainderUnsigned", a, divisor);
                };
                yield code.choose(possible, result, form.constant(0));
            }
            case MIN_S -> call(form, MATH, "min", a, b);
            case MAX_S -> call(form, MATH, "max", a, b);
            case MIN_U -> code.choose(new Condition(Test.BELOW, a, b), a, b);
            case MAX_U -> code.choose(new Condition(Test.BELOW, a, b), b, a);
            case POPCOUNT, CLZ, CTZ -> {
                String name = op == Op.POPCOUNT
                        ? "bitCount"
                        : op == Op.CLZ ? "numberOfLeadingZeros" : "numberOfTrailingZeros";
                Value count = call(Scalar.INT, box, name, a);
                yield wide ? code.signExtend(count) : count;
            }
            default -> throw new IllegalArgumentException(op + " is no integer operation");
        };
    }

    private Value onFloats(Op op, Value... operands) {
        Value a = operands[0];
        Value b = operands[operands.length - 1];
        Scalar form = (Scalar) a.form();
        boolean wide = form == Scalar.DOUBLE;
        return switch (op) {
            case FADD -> instruction(form, wide ? Opcode.DADD : Opcode.FADD, a, b);
            case FSUB -> instruction(form, wide ? Opcode.DSUB : Opcode.FSUB, a, b);
            case FMUL -> instruction(form, wide ? Opcode.DMUL : Opcode.FMUL, a, b);
            case FDIV -> instruction(form, wide ? Opcode.DDIV : Opcode.FDIV, a, b);
            case FNEG -> instruction(form, wide ? Opcode.DNEG : Opcode.FNEG, a);
            case FMA -> call(form, MATH, "fma", operands);
            case FABS -> call(form, MATH, "abs", a);
            case FMIN, FMAX -> {
                Condition better = op == Op.FMIN ? new Condition(Test.LT, b, a) : new Condition(Test.LT, a, b);
                yield code.choose(new Condition(Test.NE, a, a), b, code.choose(better, b, a));
            }
            case COPYSIGN -> {
                long sign = wide ? Long.MIN_VALUE : Integer.MIN_VALUE;
                Value magnitude = code.apply(Integral.AND, reinterpret(a), ~sign);
                yield reinterpret(code.apply(Integral.OR, magnitude, code.apply(Integral.AND, reinterpret(b), sign)));
            }
            case TRUNC -> onFloats(Op.COPYSIGN, onFloats(Op.FLOOR, onFloats(Op.FABS, a)), a);
            case FSQRT, FLOOR, CEIL, RINT -> {
                String name = op == Op.FSQRT ? "sqrt" : op == Op.FLOOR ? "floor" : op == Op.CEIL ? "ceil" : "rint";
                yield cast(form, call(Scalar.DOUBLE, MATH, name, cast(Scalar.DOUBLE, a)));
            }
            default -> throw new IllegalArgumentException(op + " is no floating-point operation");
        };
    }

    private Value convert(Op op, Scalar to, Value a) {
        return switch (op) {
            case SEXT -> code.signExtend(a);
            case ZEXT -> code.zeroExtend(a);
            case NARROW -> code.narrow(a);
            case S_TO_F, F_TO_S, F_RESIZE -> cast(to, a);
            case BITCAST -> reinterpret(a);
            case U_TO_F ->
                a.form() == Scalar.INT
                        ? cast(to, code.zeroExtend(a))
                        : call(to, ARITHMETIC, to == Scalar.FLOAT ? "unsignedToFloat" : "unsignedToDouble", a);
            case F_TO_U -> {
                if (to == Scalar.LONG) {
                    yield call(to, ARITHMETIC, "toUnsignedLong", a);
                }
                Value natural = onIntegers(Op.MAX_S, cast(Scalar.LONG, a), Value.of(0L));
                yield code.narrow(onIntegers(Op.MIN_S, natural, Value.of(0xffff_ffffL)));
            }
            case HALF_TO_F -> {
                Value half = instruction(Scalar.INT, Opcode.I2S, a);
                yield code.compute(to, Action.function("java/lang/Float", "float16ToFloat", "(S)F"), half);
            }
            case F_TO_HALF -> {
                Value half = code.compute(to, Action.function("java/lang/Float", "floatToFloat16", "(F)S"), a);
                yield code.apply(Integral.AND, half, 0xffff);
            }
            default -> throw new IllegalArgumentException(op + " is no conversion");
        };
    }

    private Value reinterpret(Value value) {
        return switch ((Scalar) value.form()) {
            case INT -> call(Scalar.FLOAT, "java/lang/Float", "intBitsToFloat", value);
            case LONG -> call(Scalar.DOUBLE, "java/lang/Double", "longBitsToDouble", value);
            case FLOAT -> call(Scalar.INT, "java/lang/Float", "floatToRawIntBits", value);
            case DOUBLE -> call(Scalar.LONG, "java/lang/Double", "doubleToRawLongBits", value);
        };
    }

    /** The JVM's own conversion, which rounds and saturates as the IR does. */
    private Value cast(Scalar to, Value value) {
        return value.form() == to
                ? value
                : instruction(
                        to,
                        ConvertInstruction.of(value.form().kind(), to.kind()).opcode(),
                        value);
    }

    private Value instruction(Scalar form, Opcode opcode, Value... operands) {
        return code.compute(form, Action.of(opcode), operands);
    }

    private Value call(Scalar result, String owner, String name, Value... operands) {
        StringBuilder descriptor = new StringBuilder("(");
        for (Value operand : operands) {
            descriptor.append(((Scalar) operand.form()).descriptor());
        }
        return code.compute(result, Action.function(owner, name, descriptor + ")" + result.descriptor()), operands);
    }
}
