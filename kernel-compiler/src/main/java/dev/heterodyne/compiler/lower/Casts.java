package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Opcode;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;

/** Conversions between LLVM's types. */
final class Casts {
    private final Emitter emit;
    private final Integers integers;
    private final Floats floats;
    private final Pointers pointers;

    Casts(Emitter emit, Integers integers, Floats floats, Pointers pointers) {
        this.emit = emit;
        this.integers = integers;
        this.floats = floats;
        this.pointers = pointers;
    }

    /** Any cast but a bitcast, of one element. */
    Instr[] convert(Opcode opcode, Instr[] value, LlvmType from, LlvmType to) {
        if ((opcode == Opcode.PTRTOINT || opcode == Opcode.INTTOPTR) && !from.isPointer() && !to.isPointer()) {
            return integers.resize(toBits(value, from), to.bits(), false).limbs();
        }
        return switch (opcode) {
            case FPTRUNC, FPEXT -> new Instr[] {floats.close(floats.open(value[0], from), to)};
            case SITOFP, UITOFP -> new Instr[] {toFloat(new Bits(from.bits(), value), opcode == Opcode.SITOFP, to)};
            case FPTOSI, FPTOUI -> toInteger(floats.open(value[0], from), opcode == Opcode.FPTOSI, to.bits(), false);
            case PTRTOINT ->
                integers.resize(Bits.of(pointers.asNumber(pointers.toInteger(value[0], from))), to.bits(), false)
                        .limbs();
            case INTTOPTR -> {
                Instr number =
                        integers.resize(toBits(value, from), to.bits(), false).first();
                boolean generic = to.addressSpace() == Pointers.GENERIC;
                yield fromBits(Bits.of(generic ? pointers.asNumber(number) : number), to);
            }
            default ->
                isGeneric(from) || isGeneric(to)
                        ? new Instr[] {pointers.cast(value[0], from, to)}
                        : fromBits(integers.resize(toBits(value, from), to.bits(), opcode == Opcode.SEXT), to);
        };
    }

    private static boolean isGeneric(LlvmType type) {
        return type.isPointer() && type.addressSpace() == Pointers.GENERIC;
    }

    private Instr toFloat(Bits value, boolean signed, LlvmType to) {
        if (value.isWide()) {
            return floats.close(new WideConversions(emit, integers).toFloat(value, signed, Floats.workingType(to)), to);
        }
        Instr register = integers.register(value, signed);
        // The host converts signed numbers in one instruction, and unsigned ones in several.
        boolean fitsSigned =
                signed || emit.unsignedBits(register) < register.type().bits();
        return floats.close(
                emit.builder().convert(fitsSigned ? Op.S_TO_F : Op.U_TO_F, Floats.workingType(to), register), to);
    }

    Instr[] toInteger(Instr value, boolean signed, int width, boolean saturating) {
        if (width > 64) {
            if (saturating) {
                throw new Refusal("saturating conversions to integers of over 64 bits are not supported");
            }
            return new WideConversions(emit, integers).toInteger(value, width).limbs();
        }
        Type type = width <= 32 ? Type.I32 : Type.I64;
        boolean narrow = width < type.bits();
        Instr whole = emit.builder().convert(signed || narrow ? Op.F_TO_S : Op.F_TO_U, type, value);
        if (saturating && narrow) {
            long greatest = (1L << (signed ? width - 1 : width)) - 1;
            whole = emit.op(Op.MAX_S, emit.op(Op.MIN_S, whole, greatest), signed ? ~greatest : 0);
        }
        return integers.resize(Bits.of(whole), width, false).limbs();
    }

    Instr[] bitcast(Instr[] value, LlvmType from, LlvmType to) {
        return from.scalar().isPointer() ? value : assemble(elementBits(value, from), to);
    }

    /** The bits of each element of a scalar or a vector. */
    Bits[] elementBits(Instr[] value, LlvmType type) {
        Bits[] parts = new Bits[type.scalarCount()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = toBits(Lanes.element(value, type, i), type.scalar());
        }
        return parts;
    }

    /** The scalar or vector that has these bits. */
    Instr[] assemble(Bits[] parts, LlvmType type) {
        Bits[] pieces = integers.regroup(parts, type.scalar().bits(), type.scalarCount());
        Instr[][] elements = new Instr[pieces.length][];
        for (int i = 0; i < pieces.length; i++) {
            elements[i] = fromBits(pieces[i], type.scalar());
        }
        return Lanes.join(elements);
    }

    Bits toBits(Instr[] value, LlvmType scalar) {
        if (scalar.isPointer()) {
            return Bits.of(pointers.toInteger(value[0], scalar));
        }
        return value[0].type().isFloat()
                ? Bits.of(emit.bitcast(value[0], Bits.limbType(scalar.bits())))
                : new Bits(scalar.bits(), value);
    }

    Instr[] fromBits(Bits bits, LlvmType scalar) {
        if (scalar.isPointer()) {
            return new Instr[] {pointers.fromInteger(bits.first(), scalar)};
        }
        Type type = Lanes.scalarType(scalar);
        return type.isFloat() ? new Instr[] {emit.bitcast(bits.first(), type)} : bits.limbs();
    }
}
