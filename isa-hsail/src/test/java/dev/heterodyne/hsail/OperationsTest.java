package dev.heterodyne.hsail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.text.Verifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Every arithmetic operation at every type, on awkward operands, through BRIG and back. */
class OperationsTest {
    private static final List<Type> TYPES = List.of(Type.I1, Type.I32, Type.I64, Type.F32, Type.F64);
    private static final int WORDS = 4;
    private static final long[] INTEGERS = {
        0, 1, -1, 7, 31, 32, 64, 0x7c01, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, 0x1234_5678_9abc_def0L
    };
    private static final double[] FLOATS = {
        0, -0.0, 1.5, -2.5, 3e9, -1e19, 1e-40, 65520, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN
    };

    private record Case(Op op, Type result, List<Type> operands) {}

    @Test
    void eachGivesWhatTheIrDefines() throws Exception {
        for (Case each : cases()) {
            check(each, sketch(each).brig());
        }
    }

    @Test
    void eachLiftsBackToItself() throws Exception {
        for (Case each : cases()) {
            Sketch sketch = sketch(each);
            Function lifted = Sketch.lift(sketch.brig()).functions().getFirst();
            if (each.op() != Op.BITCAST) {
                assertThat(Sketch.optimisedOperations(lifted))
                        .as("%s", each)
                        .isEqualTo(Sketch.optimisedOperations(sketch.kernel));
            }
        }
    }

    @Test
    void hsailAsmTakesThemAllWithRegistersAndWithConstants() throws Exception {
        var sketch = new Sketch();
        int word = 0;
        for (Case each : cases()) {
            for (int constant = -1; constant < each.operands().size(); constant++) {
                Instr[] args = new Instr[each.operands().size()];
                for (int i = 0; i < args.length; i++) {
                    Type type = each.operands().get(i);
                    args[i] = i == constant
                            ? sketch.ir.constant(type, sample(type, word))
                            : sketch.load(type, sketch.word(sketch.buffer, i));
                }
                sketch.store(
                        sketch.word(sketch.buffer, 3 + word++),
                        sketch.ir.emit(each.op(), each.result(), 0, null, args));
            }
        }
        sketch.ir.ret();
        long[] words = new Random(1).longs(3 + word).toArray();
        long[] expected = Device.run(sketch.program, words, 1, 1);
        byte[] brig = sketch.brig();
        assertThat(Device.run(brig, words, 1, 1)).isEqualTo(expected);
        assertThat(Device.run(HsailAsm.reassemble(brig), words, 1, 1)).isEqualTo(expected);
    }

    private static void check(Case each, byte[] brig) throws Exception {
        int side = INTEGERS.length;
        long[] words = new long[side * side * WORDS];
        for (int item = 0; item < side * side; item++) {
            int[] picks = {item % side, item / side, item * 5 + item / side};
            for (int i = 0; i < each.operands().size(); i++) {
                words[item * WORDS + i] = sample(each.operands().get(i), picks[i]);
            }
        }
        long[] after = Device.run(brig, words, side * side, side);
        for (int at = 0; at < words.length; at += WORDS) {
            long expected = Arithmetic.evaluate(
                    each.op(), each.result(), each.operands().getFirst(), words[at], words[at + 1], words[at + 2]);
            assertThat(comparable(each.result(), after[at + 3]))
                    .as("%s of %x, %x, %x", each, words[at], words[at + 1], words[at + 2])
                    .isEqualTo(comparable(each.result(), expected));
        }
    }

    /** Which NaN results is left open. */
    private static Object comparable(Type type, long bits) {
        if (type == Type.F32) {
            return Float.intBitsToFloat((int) bits);
        }
        return type == Type.F64 ? (Object) Double.longBitsToDouble(bits) : (Object) type.canonical(bits);
    }

    /** The sample past the end of the floats is a signalling NaN. */
    private static long sample(Type type, int pick) {
        int index = pick % INTEGERS.length;
        if (type == Type.F32) {
            return index == FLOATS.length ? 0x7f80_0001 : Float.floatToRawIntBits((float) FLOATS[index]);
        } else if (type == Type.F64) {
            return index == FLOATS.length ? 0x7ff0_0000_0000_0001L : Double.doubleToRawLongBits(FLOATS[index]);
        }
        return type.canonical(INTEGERS[index]);
    }

    private static Sketch sketch(Case each) {
        var sketch = new Sketch();
        Instr own = sketch.ownWords(WORDS);
        Instr[] args = new Instr[each.operands().size()];
        for (int i = 0; i < args.length; i++) {
            args[i] = sketch.load(each.operands().get(i), sketch.word(own, i));
        }
        sketch.store(sketch.word(own, 3), sketch.ir.emit(each.op(), each.result(), 0, null, args));
        sketch.ir.ret();
        return sketch;
    }

    /** Whatever the verifier allows, so that a new operation cannot be missed. */
    private static List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        for (Op op : Op.values()) {
            for (Type result : TYPES) {
                for (Type type : TYPES) {
                    var shapes = new LinkedHashSet<>(List.of(
                            List.of(type),
                            List.of(type, type),
                            List.of(type, Type.I32),
                            List.of(type, type, type),
                            List.of(Type.I1, type, type)));
                    shapes.stream()
                            .map(operands -> new Case(op, result, operands))
                            .filter(each -> op.isArithmetic() && isWellTyped(each))
                            .forEach(cases::add);
                }
            }
        }
        assertThat(cases.stream().map(Case::op))
                .containsAll(Arrays.stream(Op.values()).filter(Op::isArithmetic).toList());
        return cases;
    }

    private static boolean isWellTyped(Case each) {
        try {
            Verifier.verify(sketch(each).kernel);
            return true;
        } catch (IllegalStateException illTyped) {
            return false;
        }
    }
}
