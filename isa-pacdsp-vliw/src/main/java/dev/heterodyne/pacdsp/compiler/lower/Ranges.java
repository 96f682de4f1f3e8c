package dev.heterodyne.pacdsp.compiler.lower;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.pacdsp.isa.Opcode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Bounds on words, read as signed, from their operations alone. A value that goes round a loop has none. */
public final class Ranges {
    /** Both ends are included. */
    public record Range(long least, long most) {
        static final Range ANY = new Range(Integer.MIN_VALUE, Integer.MAX_VALUE);

        static Range of(long least, long most) {
            return least < Integer.MIN_VALUE || most > Integer.MAX_VALUE ? ANY : new Range(least, most);
        }

        public boolean fitsUnsigned(int bits) {
            return least >= 0 && most < 1L << bits;
        }

        public boolean fitsSigned(int bits) {
            return least >= -(1L << (bits - 1)) && most < 1L << (bits - 1);
        }

        public boolean fits(int bits) {
            return fitsUnsigned(bits) || fitsSigned(bits);
        }

        Range union(Range other) {
            return new Range(Math.min(least, other.least), Math.max(most, other.most));
        }
    }

    private final Map<Instr, Range> known = new HashMap<>();

    /** Takes in blocks whose operands come first. */
    public void note(List<Block> blocks) {
        for (Block block : blocks) {
            block.phis().forEach(this::note);
            block.body().forEach(this::note);
        }
    }

    public void note(Instr instr) {
        if (instr.type() == Type.I32) {
            known.put(instr, derive(instr));
        }
    }

    public Range of(Instr value) {
        return value.isConstant()
                ? Range.of(value.immediate(), value.immediate())
                : known.getOrDefault(value, Range.ANY);
    }

    private Range derive(Instr instr) {
        Range a = instr.argCount() > 0 ? of(instr.arg(0)) : Range.ANY;
        Range b = instr.argCount() > 1 ? of(instr.arg(1)) : Range.ANY;
        boolean natural = a.least >= 0 && b.least >= 0;
        int count = b.least == b.most ? (int) b.least & (Integer.SIZE - 1) : -1;
        return switch (instr.op()) {
            // What a skipped load leaves is never used, so it need not be within bounds.
            case LOAD -> loaded(instr.cell());
            case ADD -> Range.of(a.least + b.least, a.most + b.most);
            case SUB -> Range.of(a.least - b.most, a.most - b.least);
            case MUL -> scaled(a, b.least).union(scaled(a, b.most));
            case SHL -> count < 0 ? Range.ANY : scaled(a, 1L << count);
            case SHR_S -> count < 0 ? a.union(Range.of(-1, 0)) : Range.of(a.least >> count, a.most >> count);
            case SHR_U ->
                count <= 0
                        ? Range.ANY
                        : a.least >= 0 ? Range.of(a.least >> count, a.most >> count) : Range.of(0, -1 >>> count);
            case AND ->
                a.least < 0 && b.least < 0 ? Range.ANY : Range.of(0, Math.min(unsignedMost(a), unsignedMost(b)));
            case OR, XOR -> natural ? Range.of(0, 2 * Long.highestOneBit(a.most | b.most | 1) - 1) : Range.ANY;
            case MIN_S -> Range.of(Math.min(a.least, b.least), Math.min(a.most, b.most));
            case MIN_U -> Range.of(0, Math.min(unsignedMost(a), unsignedMost(b)));
            case MAX_S -> maximum(instr, a, b);
            case MAX_U -> natural ? maximum(instr, a, b) : Range.ANY;
            case SELECT -> b.union(of(instr.arg(2)));
            case PHI -> Arrays.stream(instr.args()).map(this::of).reduce(a, Range::union);
            case CALL -> extracted(instr);
            case CLZ, CTZ, POPCOUNT -> Range.of(0, Integer.SIZE);
            default -> Range.ANY;
        };
    }

    private static Range extracted(Instr call) {
        Opcode opcode = Intrinsics.opcodeOf(call);
        if (opcode != Opcode.EXTRACT && opcode != Opcode.EXTRACTU) {
            return Range.ANY;
        }
        long count = 1L << call.arg(1).immediate();
        return opcode == Opcode.EXTRACT ? Range.of(-count / 2, count / 2 - 1) : Range.of(0, count - 1);
    }

    private static Range loaded(Cell cell) {
        return switch (cell) {
            case S8 -> Range.of(Byte.MIN_VALUE, Byte.MAX_VALUE);
            case U8 -> Range.of(0, 0xff);
            case S16 -> Range.of(Short.MIN_VALUE, Short.MAX_VALUE);
            case U16 -> Range.of(0, 0xffff);
            default -> Range.ANY;
        };
    }

    private static long unsignedMost(Range range) {
        return range.least < 0 ? 0xffff_ffffL : range.most;
    }

    private static Range scaled(Range range, long factor) {
        return Range.of(
                Math.min(range.least * factor, range.most * factor),
                Math.max(range.least * factor, range.most * factor));
    }

    private static Range maximum(Instr instr, Range a, Range b) {
        long least = Math.max(a.least, b.least);
        boolean magnitude = Idioms.magnitudeOf(instr) != null && Math.min(a.least, b.least) > Integer.MIN_VALUE;
        return Range.of(magnitude ? Math.max(least, 0) : least, Math.max(a.most, b.most));
    }
}
