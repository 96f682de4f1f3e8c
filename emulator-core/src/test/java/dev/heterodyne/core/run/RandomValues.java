package dev.heterodyne.core.run;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Writes random expressions over a random kernel's variables. No NaN's bits ever reach an integer or a sign. */
final class RandomValues {
    static final List<Type> TYPES = List.of(Type.I1, Type.I32, Type.I64, Type.F32, Type.F64);

    private static final long[] INTEGERS = {
        0,
        1,
        -1,
        2,
        3,
        4,
        7,
        8,
        16,
        30,
        31,
        32,
        33,
        63,
        64,
        255,
        -16,
        0xffff,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE,
        0xffffffffL,
        0x3fffffffcL,
        1L << 32,
        3L << 32,
        Long.MAX_VALUE,
        Long.MIN_VALUE
    };
    private static final double[] REALS = {
        0,
        -0.0,
        1,
        -1,
        0.5,
        2.5,
        -1.5,
        65520,
        1e-40,
        0x1p31,
        0x1p32,
        0x1p63,
        0x1p64,
        1e30,
        Double.NaN,
        Double.POSITIVE_INFINITY
    };

    /**
     * A variable of the kernel.
     *
     * @param uniform whether all work-items of a group that are still running hold the same value
     */
    record Slot(int number, Type type, boolean uniform) {}

    final List<Slot> readable = new ArrayList<>();
    private final Random random;
    private final Builder ir;

    RandomValues(Random random, Builder ir) {
        this.random = random;
        this.ir = ir;
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Some floats are kept in integer slots, as they are in lifted machine code. */
    Slot newSlot(Type type, boolean uniform) {
        Type held = type.isFloat() && random.nextBoolean() ? sameWidth(type) : type;
        return new Slot(ir.function().newSlot(held), type, uniform);
    }

    Instr read(Slot slot) {
        return as(slot.type(), ir.get(slot.number()));
    }

    void write(Slot slot, Instr value) {
        ir.set(slot.number(), as(ir.function().slots().get(slot.number()), value));
    }

    private Instr as(Type type, Instr value) {
        return value.type() == type ? value : ir.convert(Op.BITCAST, type, value);
    }

    /** The value, with every NaN made the same one. */
    Instr canonical(Instr value) {
        return value.type().isFloat()
                ? ir.select(ir.op(Op.FNE, value, value), ir.real(value.type(), Double.NaN), value)
                : value;
    }

    Instr any(Type type, boolean uniform) {
        return expression(type, uniform, 1 + random.nextInt(3));
    }

    /** An I32 from zero up to, but not including, the limit. */
    Instr below(int limit, boolean uniform) {
        return ir.op(Op.REM_U, any(Type.I32, uniform), ir.i32(limit));
    }

    private Instr expression(Type type, boolean uniform, int depth) {
        if (depth <= 0) {
            return leaf(type, uniform);
        }
        if (type.isInteger() && random.nextInt(4) == 0) {
            return type == Type.I64 ? wideIdiom(uniform, depth - 1) : idiom(Type.I32, uniform, depth - 1);
        }
        while (true) {
            Op op = oneOf(List.of(Op.values()));
            List<Type> operands = operandTypes(
                    op, type, random.nextBoolean() ? Type.I32 : Type.I64, random.nextBoolean() ? Type.F32 : Type.F64);
            if (!operands.isEmpty()) {
                Instr[] args = new Instr[operands.size()];
                for (int i = 0; i < args.length; i++) {
                    args[i] = expression(operands.get(i), uniform, depth - 1 - random.nextInt(2));
                    if (op == Op.BITCAST || op == Op.COPYSIGN || op == Op.F_TO_HALF) {
                        args[i] = canonical(args[i]);
                    }
                }
                return ir.emit(op, type, 0, null, args);
            }
        }
    }

    /** Operands with which the operation yields the type; none if it cannot. */
    static List<Type> operandTypes(Op op, Type type, Type integer, Type real) {
        return switch (op.form()) {
            case INTEGER_UNARY -> when(type.isInteger(), type);
            case INTEGER_BINARY -> when(type.isInteger(), type, type);
            case BITWISE -> when(!type.isFloat(), type, type);
            case SHIFT -> when(type.isInteger(), type, Type.I32);
            case INTEGER_COMPARE -> when(type == Type.I1, integer, integer);
            case FLOAT_UNARY -> when(type.isFloat(), type);
            case FLOAT_BINARY -> when(type.isFloat(), type, type);
            case FLOAT_TERNARY -> when(type.isFloat(), type, type, type);
            case FLOAT_COMPARE -> when(type == Type.I1, real, real);
            case SELECT -> List.of(Type.I1, type, type);
            case CONVERSION ->
                switch (op) {
                    case SEXT, ZEXT -> when(type == Type.I64, Type.I32);
                    case NARROW -> when(type == Type.I32, Type.I64);
                    case S_TO_F, U_TO_F -> when(type.isFloat(), integer);
                    case F_TO_S, F_TO_U -> when(type.isInteger(), real);
                    case F_RESIZE -> when(type.isFloat(), type == Type.F32 ? Type.F64 : Type.F32);
                    case HALF_TO_F -> when(type == Type.F32, Type.I32);
                    case F_TO_HALF -> when(type == Type.I32, Type.F32);
                    default -> when(type != Type.I1, sameWidth(type));
                };
            case SPECIAL, GRID_QUERY, EFFECT, TERMINATOR -> List.of();
        };
    }

    private static List<Type> when(boolean possible, Type... operands) {
        return possible ? List.of(operands) : List.of();
    }

    private static Type sameWidth(Type type) {
        if (type.bits() == Integer.SIZE) {
            return type.isFloat() ? Type.I32 : Type.F32;
        }
        return type.isFloat() ? Type.I64 : Type.F64;
    }

    /** Shapes that compilers emit and the optimiser looks for, and near misses of them. */
    private Instr idiom(Type type, boolean uniform, int depth) {
        Instr x = expression(type, uniform, depth);
        Instr y = expression(type, uniform, depth);
        Op join = oneOf(List.of(Op.OR, Op.XOR, Op.ADD, Op.AND, Op.SUB, Op.MUL));
        Op shift = oneOf(List.of(Op.SHL, Op.SHR_S, Op.SHR_U, Op.ROTL));
        Op compare = oneOf(List.of(Op.LT_S, Op.LE_S, Op.LT_U, Op.LE_U, Op.EQ, Op.NE));
        Instr count = random.nextBoolean() ? constant(Type.I32) : leaf(Type.I32, uniform);
        return switch (random.nextInt(8)) {
            case 0 ->
                ir.op(
                        join,
                        ir.op(Op.SHL, x, count),
                        ir.op(Op.SHR_U, x, ir.op(Op.SUB, ir.i32(oneOf(List.of(0, 32, 64))), count)));
            case 1 -> ir.op(join, ir.op(join, x, constant(type)), constant(type));
            case 2 -> ir.op(shift, ir.op(shift, x, constant(Type.I32)), ir.op(Op.AND, count, constant(Type.I32)));
            case 3 -> ir.select(ir.not(ir.op(compare, x, y)), oneOf(List.of(x, y)), oneOf(List.of(x, y)));
            case 4 -> ir.op(join, flag(type, uniform), random.nextBoolean() ? flag(type, uniform) : constant(type));
            case 5 -> ir.op(Op.OR, ir.op(join, ir.op(Op.SHL, x, count), constant(type)), constant(type));
            case 6 -> ir.op(oneOf(List.of(Op.ADD, Op.SUB)), ir.op(join, x, y), oneOf(List.of(x, y)));
            default -> as(type, ir.select(leaf(Type.I1, uniform), as(sameWidth(type), x), as(sameWidth(type), y)));
        };
    }

    private Instr flag(Type type, boolean uniform) {
        return ir.select(
                expression(Type.I1, uniform, 1),
                ir.constant(type, random.nextInt(4) == 0 ? -1 : 1),
                ir.constant(type, 0));
    }

    private Instr wideIdiom(boolean uniform, int depth) {
        Op join = oneOf(List.of(Op.ADD, Op.SUB, Op.MUL, Op.AND, Op.OR, Op.XOR, Op.DIV_U, Op.REM_U, Op.MIN_S, Op.MAX_U));
        Op right = oneOf(List.of(Op.SHR_S, Op.SHR_U));
        Instr x = extended(uniform, depth);
        Instr y = random.nextBoolean() ? extended(uniform, depth) : expression(Type.I64, uniform, 0);
        Instr count = ir.i32(oneOf(List.of(2, 29, 30, 31, 32, 32, 34)));
        return switch (random.nextInt(7)) {
            case 0 -> ir.op(right, ir.op(Op.SHL, ir.op(join, x, y), ir.i32(32)), count);
            case 1 -> ir.op(right, ir.op(join, ir.op(Op.SHL, y, count), constant(Type.I64)), count);
            case 2 -> ir.op(Op.AND, ir.op(Op.SHL, y, count), ir.i64(oneOf(List.of(0xffffffffL, 0x3fffffffcL, 0xff0L))));
            case 3 -> ir.convert(Op.SEXT, Type.I64, ir.convert(Op.NARROW, Type.I32, ir.op(join, x, y)));
            case 4 -> ir.select(ir.op(oneOf(List.of(Op.LT_S, Op.LE_U, Op.EQ)), x, y), x, ir.op(right, x, count));
            case 5 -> ir.op(join, x, y);
            default -> idiom(Type.I64, uniform, depth);
        };
    }

    private Instr extended(boolean uniform, int depth) {
        return ir.convert(random.nextBoolean() ? Op.SEXT : Op.ZEXT, Type.I64, expression(Type.I32, uniform, depth));
    }

    private Instr leaf(Type type, boolean uniform) {
        if (type == Type.I32 && random.nextInt(5) == 0) {
            List<Op> queries = List.of(
                    Op.GROUP_ID,
                    Op.GROUP_SIZE,
                    Op.CURRENT_GROUP_SIZE,
                    Op.GROUP_COUNT,
                    Op.GRID_SIZE,
                    Op.DIMENSIONS,
                    Op.GLOBAL_ID,
                    Op.LOCAL_ID);
            Op query = oneOf(uniform ? queries.subList(0, 6) : queries);
            return ir.query(query, query == Op.DIMENSIONS || random.nextBoolean() ? 0 : random.nextInt(3));
        }
        List<Slot> fitting = readable.stream()
                .filter(slot -> slot.type() == type && (slot.uniform() || !uniform))
                .toList();
        return fitting.isEmpty() || random.nextInt(4) == 0 ? constant(type) : read(oneOf(fitting));
    }

    Instr constant(Type type) {
        boolean special = random.nextInt(4) > 0;
        if (type.isFloat()) {
            return ir.real(type, special ? REALS[random.nextInt(REALS.length)] : random.nextGaussian() * 100);
        }
        return ir.constant(type, special ? INTEGERS[random.nextInt(INTEGERS.length)] : random.nextLong());
    }
}
