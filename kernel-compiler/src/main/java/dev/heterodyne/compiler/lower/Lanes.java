package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** How an LLVM value is held: as a flat array of IR values, its lanes, member after member. */
final class Lanes {
    static final Instr[] NONE = {};

    /** Clang keeps large structures in memory, so no real value comes near this. */
    private static final int MAX_LANES = 16_384;

    private Lanes() {}

    static int count(LlvmType type) {
        long count = switch (type.kind()) {
            case VOID -> 0;
            case FLOAT, POINTER -> 1;
            case INTEGER -> Bits.limbCount(type.bits());
            case VECTOR, ARRAY -> Math.min(type.count(), MAX_LANES + 1) * count(type.member(0));
            case STRUCT -> start(type, (int) type.count());
        };
        if (count > MAX_LANES) {
            throw new Refusal("a value has more than " + MAX_LANES + " parts");
        }
        return (int) count;
    }

    /** The first lane of a member. */
    static int start(LlvmType type, int member) {
        if (type.kind() != LlvmType.Kind.STRUCT) {
            return member * count(type.member(0));
        }
        int start = 0;
        for (int i = 0; i < member; i++) {
            start += count(type.member(i));
        }
        return start;
    }

    static List<Type> types(LlvmType type) {
        List<Type> types = new ArrayList<>(count(type));
        addTypes(type, types);
        return types;
    }

    private static void addTypes(LlvmType type, List<Type> types) {
        for (int i = 0; i < (type.isComposite() ? type.count() : count(type)); i++) {
            if (type.isComposite()) {
                addTypes(type.member(i), types);
            } else {
                types.add(scalarType(type));
            }
        }
    }

    static Type scalarType(LlvmType scalar) {
        if (scalar.isPointer()) {
            return Pointers.typeIn(scalar.addressSpace());
        }
        return scalar.kind() == LlvmType.Kind.FLOAT && scalar.bits() > 16
                ? Floats.workingType(scalar)
                : Bits.limbType(scalar.bits());
    }

    /** The lanes of one element of a vector. A scalar stands for itself at every index. */
    static Instr[] element(Instr[] lanes, LlvmType type, int index) {
        if (!type.isVector()) {
            return lanes;
        }
        int each = lanes.length / type.scalarCount();
        return Arrays.copyOfRange(lanes, index * each, (index + 1) * each);
    }

    static Instr[] join(Instr[]... parts) {
        if (parts.length == 1) {
            return parts[0];
        }
        int length = 0;
        for (Instr[] part : parts) {
            length += part.length;
        }
        Instr[] joined = new Instr[length];
        int at = 0;
        for (Instr[] part : parts) {
            System.arraycopy(part, 0, joined, at, part.length);
            at += part.length;
        }
        return joined;
    }
}
