package dev.heterodyne.pacdsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.compiler.Switch;
import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.run.Grid;
import dev.heterodyne.hsa.Executable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Each operation that the core does in software, against the host's processor. */
class SoftwareArithmeticTest {
    private static final int ITEMS = 128;
    private static final int ROUNDS = Integer.getInteger("rounds", 1);

    /** With a divisor, the second operand is that constant. */
    private record Case(Op op, Type operand, Type result, int divisor) {
        Case(Op op, Type operand, Type result) {
            this(op, operand, result, 0);
        }

        String name() {
            return op + "_" + operand + "_" + result + "_" + divisor;
        }

        int arity() {
            return switch (op.form()) {
                case FLOAT_TERNARY -> 3;
                case FLOAT_UNARY, CONVERSION -> 1;
                default -> 2;
            };
        }
    }

    private final Random random = new Random(6);

    private static List<Case> cases() {
        List<Case> cases = new ArrayList<>(List.of(
                new Case(Op.F_RESIZE, Type.F32, Type.F64),
                new Case(Op.F_RESIZE, Type.F64, Type.F32),
                new Case(Op.HALF_TO_F, Type.I32, Type.F32),
                new Case(Op.F_TO_HALF, Type.F32, Type.I32)));
        for (Type real : List.of(Type.F32, Type.F64)) {
            for (Op op : Op.values()) {
                if (op.form().name().startsWith("FLOAT")) {
                    cases.add(new Case(op, real, op.isComparison() ? Type.I1 : real));
                }
            }
            for (Type integer : List.of(Type.I32, Type.I64)) {
                List.of(Op.S_TO_F, Op.U_TO_F).forEach(op -> cases.add(new Case(op, integer, real)));
                List.of(Op.F_TO_S, Op.F_TO_U).forEach(op -> cases.add(new Case(op, real, integer)));
            }
        }
        for (Op op : List.of(Op.DIV_S, Op.DIV_U, Op.REM_S, Op.REM_U)) {
            cases.add(new Case(op, Type.I64, Type.I64));
            List.of(0, 2, 7, 1000, Integer.MAX_VALUE)
                    .forEach(divisor -> cases.add(new Case(op, Type.I32, Type.I32, divisor)));
        }
        return cases;
    }

    /** Work-item i takes its operands from three longs at 32 i, and leaves its result at 8 i. */
    private static Function kernel(Case each) {
        Function kernel = Function.kernel(each.name());
        Variable arguments = new Variable("arguments", Space.KERNARG, 64, 8);
        kernel.variables().add(arguments);
        Builder out = new Builder(kernel, kernel.newBlock());
        Instr[] operands = new Instr[each.arity()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = i == 1 && each.divisor != 0
                    ? out.i32(each.divisor)
                    : out.load(
                            Space.GLOBAL,
                            Cell.of(each.operand),
                            out.op(Op.ADD, own(out, arguments, 48, 32), out.i64(8L * i)));
        }
        Instr result = out.emit(each.op, each.result, 0, null, operands);
        result = each.result == Type.I1 ? out.select(result, out.i32(1), out.i32(0)) : result;
        out.store(Space.GLOBAL, Cell.of(result.type()), own(out, arguments, 56, 8), result);
        out.ret();
        return kernel;
    }

    private static Instr own(Builder out, Variable arguments, int pointerAt, int stride) {
        Instr base = out.load(Space.KERNARG, Cell.I64, out.op(Op.ADD, out.addressOf(arguments), out.i64(pointerAt)));
        return out.op(
                Op.ADD,
                base,
                out.convert(Op.ZEXT, Type.I64, out.op(Op.MUL, out.query(Op.GLOBAL_ID, 0), out.i32(stride))));
    }

    /** Runs of ones and zeros, which make carries, ties and exact results likely. */
    private long pattern() {
        return switch (random.nextInt(6)) {
            case 0 -> random.nextInt(3) - 1;
            case 1 -> ((-1L << random.nextInt(64)) >>> random.nextInt(64)) ^ (1L << random.nextInt(64));
            case 2 -> random.nextLong() << random.nextInt(64);
            case 3 -> random.nextLong() >> random.nextInt(64);
            default -> random.nextLong();
        };
    }

    private long operand(Type type) {
        if (!type.isFloat()) {
            return type.canonical(pattern() >> (type == Type.I32 && random.nextBoolean() ? random.nextInt(64) : 0));
        }
        int fraction = type == Type.F32 ? 23 : 52;
        int top = type == Type.F32 ? 255 : 2047;
        long exponent = switch (random.nextInt(10)) {
            case 0 -> random.nextInt(2);
            case 1 -> top - random.nextInt(2);
            case 2 -> random.nextInt(top);
            case 3 -> top / 2 + random.nextInt(66);
            case 4 -> top / 2 - (type == Type.F32 ? 10 : 120) - random.nextInt(35);
            default -> top / 2 + random.nextInt(-3, 4);
        };
        return type.canonical((random.nextBoolean() ? 1L << (type.bits() - 1) : 0)
                | exponent << fraction
                | (pattern() & ((1L << fraction) - 1)));
    }

    private long[] operands(Case each) {
        long[] operands = {
            operand(each.operand), each.divisor != 0 ? each.divisor : operand(each.operand), operand(each.operand)
        };
        if (each.op == Op.FMA && random.nextInt(3) == 0) {
            long product = Arithmetic.evaluate(Op.FMUL, each.result, each.operand, operands[0], operands[1], 0);
            operands[2] = Arithmetic.evaluate(Op.FNEG, each.result, each.operand, product, 0, 0);
        } else if (each.divisor == 0 && random.nextInt(10) == 0) {
            operands[1] = each.operand.canonical(
                    operands[0] ^ random.nextInt(2) ^ (random.nextLong() << (each.operand.bits() - 1)));
        }
        return operands;
    }

    /** Which NaN results is left open. */
    private static String describe(Case each, long bits) {
        double value = each.result == Type.F32
                ? Float.intBitsToFloat((int) bits)
                : each.result == Type.F64
                        ? Double.longBitsToDouble(bits)
                        : each.op == Op.F_TO_HALF ? Float.float16ToFloat((short) bits) : 0;
        return Double.isNaN(value) ? "NaN" : Long.toHexString(each.result.canonical(bits));
    }

    @Test
    void everyResultIsExact() throws Exception {
        Program program = new Program();
        cases().forEach(each -> program.functions().add(kernel(each)));
        List<String> wrong = new ArrayList<>();
        try (CompiledProgram chip = new CompiledProgram();
                Executable image = chip.load(program, Switch.NO_VECTORIZE)) {
            for (Case each : cases()) {
                for (int round = 0; round < ROUNDS; round++) {
                    compare(chip, image, each, wrong);
                }
            }
            assertThat(chip.faults).isEmpty();
        }
        assertThat(wrong.stream().limit(20)).isEmpty();
    }

    private void compare(CompiledProgram chip, Executable image, Case each, List<String> wrong) throws Exception {
        ByteBuffer input = ByteBuffer.allocate(32 * ITEMS).order(ByteOrder.LITTLE_ENDIAN);
        long[][] operands = new long[ITEMS][];
        for (int i = 0; i < ITEMS; i++) {
            operands[i] = operands(each);
            input.asLongBuffer().put(4 * i, operands[i]);
        }
        chip.setInput(input.array(), 0);
        ByteBuffer output = chip.run(image, each.name(), new Grid(1, ITEMS, 1, 1, ITEMS, 1, 1));
        for (int i = 0; i < ITEMS; i++) {
            long[] given = operands[i];
            String expected = describe(
                    each, Arithmetic.evaluate(each.op, each.result, each.operand, given[0], given[1], given[2]));
            String actual = describe(each, output.getLong(8 * i));
            if (!actual.equals(expected)) {
                wrong.add("%s of %x %x %x is %s, not %s"
                        .formatted(each.name(), given[0], given[1], given[2], actual, expected));
            }
        }
    }
}
