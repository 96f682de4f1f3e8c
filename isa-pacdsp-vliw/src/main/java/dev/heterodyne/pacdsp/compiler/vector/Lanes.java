package dev.heterodyne.pacdsp.compiler.vector;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import dev.heterodyne.pacdsp.isa.Opcode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The values of the vector loop, by the value of the scalar loop that they stand for. Conversions are made on demand. */
final class Lanes {
    final int width;
    private final Function function;
    private final Shapes shapes;
    private final Packing packing;
    private final Map<Block, Block> blocks;

    /** For a value that does not vary freely, that of the first work-item. */
    private final Map<Instr, Instr> firsts = new HashMap<>();

    private final Map<Instr, Map<Form, List<Instr>>> versions = new HashMap<>();

    Lanes(Function function, int width, Shapes shapes, Packing packing, Map<Block, Block> blocks) {
        this.function = function;
        this.width = width;
        this.shapes = shapes;
        this.packing = packing;
        this.blocks = blocks;
    }

    void defineFirst(Instr original, Instr value) {
        firsts.put(original, value);
    }

    void define(Instr original, Form form, List<Instr> words) {
        versions.computeIfAbsent(original, _ -> new EnumMap<>(Form.class)).put(form, words);
    }

    Instr first(Instr original) {
        return shapes.isInside(original) ? Objects.requireNonNull(firsts.get(original)) : original;
    }

    Instr lane(Instr original, int lane) {
        return in(original, Form.WORDS).get(lane);
    }

    List<Instr> in(Instr original, Form form) {
        List<Instr> words = versions.getOrDefault(original, Map.of()).get(form);
        if (words == null) {
            words = convert(original, form);
            define(original, form, words);
        }
        return words;
    }

    /** The conversion goes into the block that defines the value, and so serves every later use. */
    private List<Instr> convert(Instr original, Form form) {
        Builder out = new Builder(
                function,
                original.hasBlock() ? blocks.getOrDefault(original.block(), original.block()) : function.entry());
        out.setLocation(original.location());
        if (shapes.isUniform(original)) {
            return Collections.nCopies(width / form.lanes(), splat(out, first(original), form));
        }
        Form own = packing.formOf(original);
        if (form == Form.BYTES) {
            return Packed.pairs(out, Opcode.PACK4, in(original, Form.HALVES));
        } else if (form == Form.HALVES && own == Form.WORDS) {
            return Packed.pairs(out, Opcode.PACK2, in(original, Form.WORDS));
        }
        List<Instr> words = new ArrayList<>();
        boolean signed = packing.rules.isSigned(original, own);
        for (int lane = 0; lane < width; lane += form.lanes()) {
            if (!shapes.isVarying(original)) {
                words.add(out.op(Op.ADD, first(original), out.i32(lane * shapes.stride(original))));
                continue;
            }
            Instr word = in(original, own).get(lane / own.lanes());
            int position = lane % own.lanes();
            words.add(
                    form == Form.HALVES
                            ? Intrinsics.emit(out, signed ? Opcode.UNPACK4 : Opcode.UNPACK4U, word, out.i32(position))
                            : Packed.field(out, word, position * own.bits / Byte.SIZE, own.bits / Byte.SIZE, signed));
        }
        return words;
    }

    private static Instr splat(Builder out, Instr value, Form form) {
        if (form == Form.WORDS) {
            return value;
        } else if (value.isConstant()) {
            int mask = (1 << form.bits) - 1;
            return out.i32(((int) value.immediate() & mask) * Integer.divideUnsigned(-1, mask));
        }
        return Intrinsics.emit(out, form.choose(Opcode.SPLAT_D, Opcode.SPLAT_Q), value);
    }
}
