package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Mnemonic;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;

/** The logic of SSE and MMX, and their integer arithmetic, comparisons and shifts. No result crosses between halves. */
final class PackedIntegers {
    private enum Kind {
        AND,
        AND_NOT,
        OR,
        XOR,
        ADD,
        SUBTRACT,
        ADD_SATURATING,
        SUBTRACT_SATURATING,
        AVERAGE,
        MIN,
        MAX,
        EQUAL,
        GREATER,
        MULTIPLY_LOW,
        MULTIPLY_HIGH,
        MULTIPLY_WIDE,
        MULTIPLY_ADD,
        SUM_OF_DISTANCES
    }

    private static final boolean SIGNED = true;
    private static final boolean UNSIGNED = false;

    private final Vectors v;
    private final Emitter out;
    private final Lanes lanes;

    private PackedIntegers(Vectors v) {
        this.v = v;
        out = v.out;
        lanes = v.lanes;
    }

    static boolean lift(Vectors v) {
        return new PackedIntegers(v).lift();
    }

    private boolean lift() {
        switch (v.x.mnemonic()) {
            case Mnemonic.PAND, Mnemonic.ANDPS, Mnemonic.ANDPD -> apply(Kind.AND, 64, UNSIGNED);
            case Mnemonic.PANDN, Mnemonic.ANDNPS, Mnemonic.ANDNPD -> apply(Kind.AND_NOT, 64, UNSIGNED);
            case Mnemonic.POR, Mnemonic.ORPS, Mnemonic.ORPD -> apply(Kind.OR, 64, UNSIGNED);
            case Mnemonic.PXOR, Mnemonic.XORPS, Mnemonic.XORPD -> apply(Kind.XOR, 64, UNSIGNED);
            case Mnemonic.PADDB -> apply(Kind.ADD, 8, UNSIGNED);
            case Mnemonic.PADDW -> apply(Kind.ADD, 16, UNSIGNED);
            case Mnemonic.PADDD -> apply(Kind.ADD, 32, UNSIGNED);
            case Mnemonic.PADDQ -> apply(Kind.ADD, 64, UNSIGNED);
            case Mnemonic.PSUBB -> apply(Kind.SUBTRACT, 8, UNSIGNED);
            case Mnemonic.PSUBW -> apply(Kind.SUBTRACT, 16, UNSIGNED);
            case Mnemonic.PSUBD -> apply(Kind.SUBTRACT, 32, UNSIGNED);
            case Mnemonic.PSUBQ -> apply(Kind.SUBTRACT, 64, UNSIGNED);
            case Mnemonic.PADDSB -> apply(Kind.ADD_SATURATING, 8, SIGNED);
            case Mnemonic.PADDSW -> apply(Kind.ADD_SATURATING, 16, SIGNED);
            case Mnemonic.PADDUSB -> apply(Kind.ADD_SATURATING, 8, UNSIGNED);
            case Mnemonic.PADDUSW -> apply(Kind.ADD_SATURATING, 16, UNSIGNED);
            case Mnemonic.PSUBSB -> apply(Kind.SUBTRACT_SATURATING, 8, SIGNED);
            case Mnemonic.PSUBSW -> apply(Kind.SUBTRACT_SATURATING, 16, SIGNED);
            case Mnemonic.PSUBUSB -> apply(Kind.SUBTRACT_SATURATING, 8, UNSIGNED);
            case Mnemonic.PSUBUSW -> apply(Kind.SUBTRACT_SATURATING, 16, UNSIGNED);
            case Mnemonic.PAVGB -> apply(Kind.AVERAGE, 8, UNSIGNED);
            case Mnemonic.PAVGW -> apply(Kind.AVERAGE, 16, UNSIGNED);
            case Mnemonic.PMINUB -> apply(Kind.MIN, 8, UNSIGNED);
            case Mnemonic.PMINSW -> apply(Kind.MIN, 16, SIGNED);
            case Mnemonic.PMAXUB -> apply(Kind.MAX, 8, UNSIGNED);
            case Mnemonic.PMAXSW -> apply(Kind.MAX, 16, SIGNED);
            case Mnemonic.PCMPEQB -> apply(Kind.EQUAL, 8, UNSIGNED);
            case Mnemonic.PCMPEQW -> apply(Kind.EQUAL, 16, UNSIGNED);
            case Mnemonic.PCMPEQD -> apply(Kind.EQUAL, 32, UNSIGNED);
            case Mnemonic.PCMPGTB -> apply(Kind.GREATER, 8, SIGNED);
            case Mnemonic.PCMPGTW -> apply(Kind.GREATER, 16, SIGNED);
            case Mnemonic.PCMPGTD -> apply(Kind.GREATER, 32, SIGNED);
            case Mnemonic.PMULLW -> apply(Kind.MULTIPLY_LOW, 16, UNSIGNED);
            case Mnemonic.PMULHW -> apply(Kind.MULTIPLY_HIGH, 16, SIGNED);
            case Mnemonic.PMULHUW -> apply(Kind.MULTIPLY_HIGH, 16, UNSIGNED);
            case Mnemonic.PMULUDQ -> apply(Kind.MULTIPLY_WIDE, 32, UNSIGNED);
            case Mnemonic.PMADDWD -> apply(Kind.MULTIPLY_ADD, 16, SIGNED);
            case Mnemonic.PSADBW -> apply(Kind.SUM_OF_DISTANCES, 8, UNSIGNED);
            case Mnemonic.PSLLW -> shift(Op.SHL, 16);
            case Mnemonic.PSLLD -> shift(Op.SHL, 32);
            case Mnemonic.PSLLQ -> shift(Op.SHL, 64);
            case Mnemonic.PSRLW -> shift(Op.SHR_U, 16);
            case Mnemonic.PSRLD -> shift(Op.SHR_U, 32);
            case Mnemonic.PSRLQ -> shift(Op.SHR_U, 64);
            case Mnemonic.PSRAW -> shift(Op.SHR_S, 16);
            case Mnemonic.PSRAD -> shift(Op.SHR_S, 32);
            default -> {
                return false;
            }
        }
        return true;
    }

    private void apply(Kind kind, int bits, boolean signed) {
        Instr[] halves = v.read(0);
        Instr[] source = v.read(1);
        for (int i = 0; i < halves.length; i++) {
            halves[i] = combine(kind, bits, signed, halves[i], source[i]);
        }
        v.write(halves);
    }

    private Instr combine(Kind kind, int bits, boolean signed, Instr a, Instr b) {
        return switch (kind) {
            case AND -> out.op(Op.AND, a, b);
            case AND_NOT -> a.equals(b) ? out.i64(0) : out.op(Op.AND, out.not(a), b);
            case OR -> out.op(Op.OR, a, b);
            case XOR -> out.op(Op.XOR, a, b);
            case ADD ->
                bits >= Integer.SIZE ? plainly(Op.ADD, bits, a, b) : swar(bits).add(a, b);
            case SUBTRACT ->
                bits >= Integer.SIZE ? plainly(Op.SUB, bits, a, b) : swar(bits).subtract(a, b);
            case ADD_SATURATING -> swar(bits).addSaturating(a, b, signed);
            case SUBTRACT_SATURATING -> swar(bits).subtractSaturating(a, b, signed);
            case AVERAGE -> swar(bits).average(a, b);
            case MIN -> swar(bits).min(a, b, signed);
            case MAX -> swar(bits).max(a, b, signed);
            case EQUAL -> swar(bits).equal(a, b);
            case GREATER -> swar(bits).less(b, a, signed);
            case MULTIPLY_LOW -> lanes.joinWords(products(a, b, signed, 0));
            case MULTIPLY_HIGH -> lanes.joinWords(products(a, b, signed, Short.SIZE));
            case MULTIPLY_WIDE -> out.op(Op.MUL, lanes.widen(lanes.low(a)), lanes.widen(lanes.low(b)));
            case MULTIPLY_ADD -> {
                Instr[] terms = products(a, b, signed, 0);
                yield lanes.join(out.op(Op.ADD, terms[0], terms[1]), out.op(Op.ADD, terms[2], terms[3]));
            }
            case SUM_OF_DISTANCES -> sumOfDistances(a, b);
        };
    }

    private Swar swar(int bits) {
        return new Swar(out, bits);
    }

    /** For lanes that the IR has a type for. */
    private Instr plainly(Op op, int bits, Instr a, Instr b) {
        if (bits == Long.SIZE || (op == Op.SUB && a.equals(b))) {
            return out.op(op, a, b);
        }
        return lanes.join(out.op(op, lanes.low(a), lanes.low(b)), out.op(op, lanes.high(a), lanes.high(b)));
    }

    /** Of the four words, each shifted right. */
    private Instr[] products(Instr a, Instr b, boolean signed, int shift) {
        Instr[] left = {a};
        Instr[] right = {b};
        Instr[] products = new Instr[Long.SIZE / Short.SIZE];
        for (int i = 0; i < products.length; i++) {
            products[i] =
                    out.op(Op.SHR_U, out.op(Op.MUL, lanes.word(left, i, signed), lanes.word(right, i, signed)), shift);
        }
        return products;
    }

    private Instr sumOfDistances(Instr a, Instr b) {
        Instr swapped = out.op(Op.AND, out.op(Op.XOR, a, b), swar(Byte.SIZE).less(a, b, UNSIGNED));
        Instr distances = out.op(Op.SUB, out.op(Op.XOR, a, swapped), out.op(Op.XOR, b, swapped));
        Swar words = swar(Short.SIZE);
        Instr even = out.op(Op.AND, distances, words.repeat(0xff));
        Instr pairs = out.op(Op.ADD, even, words.shift(Op.SHR_U, distances, out.i32(Byte.SIZE)));
        // The product's top word is the sum of all four.
        return out.op(Op.SHR_U, out.op(Op.MUL, pairs, words.repeat(1)), Long.SIZE - Short.SIZE);
    }

    /** The count is all 64 bits of its operand, and one past the lane's width shifts everything out. */
    private void shift(Op op, int bits) {
        Instr[] halves = v.read(0);
        Instr asked = v.x.isRegister(1) || v.x.isMemory(1) ? v.low(1) : out.i64(v.immediate());
        Instr count = lanes.low(out.op(Op.MIN_U, asked, op == Op.SHR_S ? bits - 1 : bits));
        for (int i = 0; i < halves.length; i++) {
            Instr half = halves[i];
            if (bits == Long.SIZE) {
                halves[i] = out.select(out.op(Op.EQ, count, bits), out.i64(0), out.op(op, half, count));
            } else if (bits == Integer.SIZE && op == Op.SHR_S) {
                halves[i] = lanes.join(out.op(op, lanes.low(half), count), out.op(op, lanes.high(half), count));
            } else {
                halves[i] = swar(bits).shift(op, half, count);
            }
        }
        v.write(halves);
    }
}
