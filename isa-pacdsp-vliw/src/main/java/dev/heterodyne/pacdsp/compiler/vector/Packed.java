package dev.heterodyne.pacdsp.compiler.vector;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import dev.heterodyne.pacdsp.isa.Opcode;
import java.util.ArrayList;
import java.util.List;

/** Puts narrow values into words, and takes them out. */
final class Packed {
    private Packed() {}

    static Cell cellOf(int bytes) {
        return switch (bytes) {
            case Byte.BYTES -> Cell.U8;
            case Short.BYTES -> Cell.U16;
            case Integer.BYTES -> Cell.I32;
            default -> Cell.I64;
        };
    }

    /** Some bytes of a word, in a form that selection makes one operation of. */
    static Instr field(Builder out, Instr word, int lowestByte, int bytes, boolean signed) {
        int above = Integer.SIZE - Byte.SIZE * (lowestByte + bytes);
        int unused = Integer.SIZE - Byte.SIZE * bytes;
        if (above == 0) {
            return unused == 0 ? word : out.op(signed ? Op.SHR_S : Op.SHR_U, word, out.i32(unused));
        }
        return Intrinsics.emit(
                out,
                signed ? Opcode.EXTRACT : Opcode.EXTRACTU,
                word,
                out.i32(Byte.SIZE * bytes),
                out.i32(Byte.SIZE * lowestByte));
    }

    /** Joins each value with the next. */
    static List<Instr> pairs(Builder out, Opcode join, List<Instr> values) {
        List<Instr> joined = new ArrayList<>();
        for (int i = 0; i < values.size(); i += 2) {
            joined.add(Intrinsics.emit(out, join, values.get(i), values.get(i + 1)));
        }
        return joined;
    }
}
