package dev.heterodyne.compiler.narrow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SplitWideIntegersTest {
    private static final Set<Op.Form> FORMS = Set.of(
            Op.Form.INTEGER_BINARY, Op.Form.INTEGER_UNARY, Op.Form.BITWISE, Op.Form.SHIFT, Op.Form.INTEGER_COMPARE);
    private static final int[] EDGES = {0, 1, -1, 31, 32, 33, 63, Integer.MIN_VALUE, Integer.MAX_VALUE};

    @Test
    void everyOperationKeepsItsMeaningWithoutWideArithmetic() {
        Random random = new Random(7);
        for (Op op : Op.values()) {
            if (FORMS.contains(op.form())) {
                Function function = of(op);
                SplitWideIntegers.run(function);
                assertThat(function.blocks())
                        .flatMap(Block::body)
                        .noneMatch(instr -> instr.type() == Type.I64 && !Halves.isMarker(instr));
                for (int i = 0; i < 300; i++) {
                    long a = sample(random);
                    long b = sample(random);
                    assertThat(evaluate(function, a, b))
                            .as("%s of %x and %x", op, a, b)
                            .isEqualTo(Arithmetic.evaluate(op, function.result(), Type.I64, a, b, 0));
                }
            }
        }
    }

    private static long sample(Random random) {
        return (long) half(random) << 32 | Integer.toUnsignedLong(half(random));
    }

    private static int half(Random random) {
        return random.nextBoolean() ? random.nextInt() : EDGES[random.nextInt(EDGES.length)];
    }

    private static Function of(Op op) {
        Function function = Function.function("f", op.isComparison() ? Type.I1 : Type.I64, List.of(Type.I64, Type.I64));
        Builder ir = new Builder(function, function.newBlock());
        Instr a = function.params().get(0);
        Instr b = function.params().get(1);
        ir.ret(
                op.form() == Op.Form.INTEGER_UNARY
                        ? ir.op(op, a)
                        : ir.op(op, a, op.form() == Op.Form.SHIFT ? ir.convert(Op.NARROW, Type.I32, b) : b));
        return function;
    }

    private static long evaluate(Function function, long... arguments) {
        long[] values = new long[function.instrLimit()];
        System.arraycopy(arguments, 0, values, 0, function.params().size());
        Block from = null;
        for (Block block = function.entry(); ; ) {
            long[] before = values.clone();
            for (Instr phi : block.phis()) {
                values[phi.id()] = valueOf(phi.incoming(from), before);
            }
            from = block;
            for (Instr instr : from.body()) {
                long[] in = new long[3];
                Arrays.setAll(in, i -> i < instr.argCount() ? valueOf(instr.arg(i), values) : 0);
                switch (instr.op()) {
                    case RETURN -> {
                        return in[0];
                    }
                    case JUMP -> block = instr.blocks().getFirst();
                    case BRANCH -> block = instr.blocks().get(in[0] != 0 ? 0 : 1);
                    case CALL -> values[instr.id()] = evaluate(instr.callee(), in);
                    default ->
                        values[instr.id()] = Arithmetic.evaluate(
                                instr.op(), instr.type(), instr.arg(0).type(), in[0], in[1], in[2]);
                }
            }
        }
    }

    private static long valueOf(Instr value, long[] values) {
        return value.isConstant() ? value.immediate() : values[value.id()];
    }
}
