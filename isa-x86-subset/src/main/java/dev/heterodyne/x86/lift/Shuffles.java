package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Mnemonic;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;

/** The instructions of SSE and MMX that move lanes to other places: shuffles, unpacks, packs and shifts by bytes. */
final class Shuffles {
    /** The lower byte of every word, and the lower word of every doubleword. */
    private static final long EVEN_BYTES = 0x00ff_00ff_00ff_00ffL;

    private static final long EVEN_WORDS = 0x0000_ffff_0000_ffffL;

    private final Vectors v;
    private final Emitter out;
    private final Lanes lanes;

    private Shuffles(Vectors v) {
        this.v = v;
        out = v.out;
        lanes = v.lanes;
    }

    static boolean lift(Vectors v) {
        return new Shuffles(v).lift();
    }

    private boolean lift() {
        switch (v.x.mnemonic()) {
            case Mnemonic.PSHUFD -> {
                Instr[] source = v.read(1);
                shuffleDwords(source, source);
            }
            case Mnemonic.SHUFPS -> shuffleDwords(v.read(0), v.read(1));
            case Mnemonic.SHUFPD -> v.write(v.read(0)[v.immediate() & 1], v.read(1)[(v.immediate() >> 1) & 1]);
            case Mnemonic.PSHUFW, Mnemonic.PSHUFLW -> shuffleWords(0);
            case Mnemonic.PSHUFHW -> shuffleWords(1);
            case Mnemonic.PUNPCKLBW -> unpack(8, 0);
            case Mnemonic.PUNPCKHBW -> unpack(8, 1);
            case Mnemonic.PUNPCKLWD -> unpack(16, 0);
            case Mnemonic.PUNPCKHWD -> unpack(16, 1);
            case Mnemonic.PUNPCKLDQ, Mnemonic.UNPCKLPS -> unpack(32, 0);
            case Mnemonic.PUNPCKHDQ, Mnemonic.UNPCKHPS -> unpack(32, 1);
            case Mnemonic.PUNPCKLQDQ, Mnemonic.UNPCKLPD -> v.write(v.low(0), v.low(1));
            case Mnemonic.PUNPCKHQDQ, Mnemonic.UNPCKHPD -> v.write(v.read(0)[1], v.read(1)[1]);
            case Mnemonic.PACKSSDW, Mnemonic.PACKSSWB, Mnemonic.PACKUSWB -> pack();
            case Mnemonic.PSLLDQ -> shiftBytes(-v.immediate());
            case Mnemonic.PSRLDQ -> shiftBytes(v.immediate());
            case Mnemonic.PINSRW -> insertWord();
            case Mnemonic.PEXTRW -> {
                Instr[] source = v.read(1);
                v.write(lanes.widen(lanes.word(source, v.immediate() % (4 * source.length), false)));
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Which of four lanes the immediate picks for one of the result. */
    private int pick(int lane) {
        return (v.immediate() >> (2 * lane)) & 3;
    }

    private void shuffleDwords(Instr[] first, Instr[] second) {
        v.write(
                lanes.join(lanes.dword(first, pick(0)), lanes.dword(first, pick(1))),
                lanes.join(lanes.dword(second, pick(2)), lanes.dword(second, pick(3))));
    }

    private void shuffleWords(int half) {
        Instr[] halves = v.read(1);
        Instr[] words = new Instr[4];
        for (int i = 0; i < words.length; i++) {
            words[i] = lanes.word(halves, 4 * half + pick(i), false);
        }
        halves[half] = lanes.joinWords(words);
        v.write(halves);
    }

    /** Interleaves the lanes of the operands' lower parts, or of their upper ones. Each doubleword gives a half. */
    private void unpack(int bits, int part) {
        Instr[] first = v.read(0);
        Instr[] second = v.read(1);
        Instr[] halves = new Instr[first.length];
        for (int i = 0; i < halves.length; i++) {
            int index = part * halves.length + i;
            Instr even = lanes.dword(first, index);
            Instr odd = lanes.dword(second, index);
            if (bits == Integer.SIZE) {
                halves[i] = lanes.join(even, odd);
            } else {
                Instr apart = spaceOut(even, bits);
                Instr between = first[index / 2].equals(second[index / 2]) ? apart : spaceOut(odd, bits);
                halves[i] = out.op(Op.OR, apart, out.op(Op.SHL, between, bits));
            }
        }
        v.write(halves);
    }

    /** Puts a lane of zeros after each lane of an I32. */
    private Instr spaceOut(Instr dword, int bits) {
        Instr words = smear(Op.SHL, lanes.widen(dword), Short.SIZE, EVEN_WORDS);
        return bits == Short.SIZE ? words : smear(Op.SHL, words, Byte.SIZE, EVEN_BYTES);
    }

    private Instr smear(Op shift, Instr value, int count, long kept) {
        return out.op(Op.AND, out.op(Op.OR, value, out.op(shift, value, count)), kept);
    }

    private void pack() {
        Instr[] first = v.read(0);
        Instr[] second = v.read(1);
        if (first.length == 1) {
            v.write(lanes.join(packed(first[0]), packed(second[0])));
        } else {
            v.write(lanes.join(packed(first[0]), packed(first[1])), lanes.join(packed(second[0]), packed(second[1])));
        }
    }

    /** A half's signed lanes, saturated to half their width, as an I32. */
    private Instr packed(Instr half) {
        if (v.x.mnemonic() == Mnemonic.PACKSSDW) {
            return lanes.joinWords(clampedToWord(lanes.low(half)), clampedToWord(lanes.high(half)));
        }
        Swar words = new Swar(out, Short.SIZE);
        Instr clamped;
        if (v.x.mnemonic() == Mnemonic.PACKSSWB) {
            clamped =
                    words.max(words.min(half, words.repeat(Byte.MAX_VALUE), true), words.repeat(Byte.MIN_VALUE), true);
        } else {
            // The sum reaches the top bit if any bit between that and the low byte is set.
            Instr middle = words.repeat(0x7f00);
            Instr tooLarge = words.spread(out.op(Op.ADD, out.op(Op.AND, half, middle), middle));
            clamped = out.op(Op.AND, out.op(Op.OR, half, tooLarge), out.not(words.spread(half)));
        }
        Instr pairs = smear(Op.SHR_U, out.op(Op.AND, clamped, EVEN_BYTES), Byte.SIZE, EVEN_WORDS);
        return lanes.low(smear(Op.SHR_U, pairs, Short.SIZE, -1));
    }

    private Instr clampedToWord(Instr dword) {
        return out.op(Op.MAX_S, out.op(Op.MIN_S, dword, Short.MAX_VALUE), Short.MIN_VALUE);
    }

    private void shiftBytes(int rightward) {
        Instr[] halves = v.read(0);
        v.write(halfFrom(halves, rightward), halfFrom(halves, rightward + Long.BYTES));
    }

    /** The eight bytes from some offset, where zeros lie all round the vector. */
    private Instr halfFrom(Instr[] halves, int offset) {
        Instr result = out.i64(0);
        for (int i = 0; i < halves.length; i++) {
            int bits = Byte.SIZE * offset - Long.SIZE * i;
            if (Math.abs(bits) < Long.SIZE) {
                result = out.op(Op.OR, result, out.op(bits < 0 ? Op.SHL : Op.SHR_U, halves[i], Math.abs(bits)));
            }
        }
        return result;
    }

    private void insertWord() {
        Instr[] halves = v.read(0);
        int half = v.immediate() / 4 % halves.length;
        int shift = v.immediate() % 4 * Short.SIZE;
        Instr word = out.op(Op.SHL, out.op(Op.AND, v.low(1), 0xffff), shift);
        halves[half] = out.op(Op.OR, out.op(Op.AND, halves[half], ~(0xffffL << shift)), word);
        v.write(halves);
    }
}
