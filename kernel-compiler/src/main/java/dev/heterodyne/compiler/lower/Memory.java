package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Opcode;
import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Loads and stores of values of any type, as accesses to cells. */
final class Memory {
    private final Emitter emit;
    private final Builder builder;
    private final Integers integers;
    private final Pointers pointers;
    private final Casts casts;
    private int promised = 1;

    Memory(Emitter emit, Integers integers, Pointers pointers, Casts casts) {
        this.emit = emit;
        builder = emit.builder();
        this.integers = integers;
        this.pointers = pointers;
        this.casts = casts;
    }

    /**
     * Loads a value.
     *
     * @param signed whether its users would rather have narrow integers sign-extended
     */
    Instr[] load(Space space, Instr address, LlvmType type, boolean signed) {
        if (hasSeparateMembers(type)) {
            Instr[][] members = new Instr[Lanes.count(type) == 0 ? 0 : (int) type.count()][];
            for (int i = 0; i < members.length; i++) {
                members[i] = load(space, pointers.plus(address, type.offsetOf(i)), type.member(i), signed);
            }
            return Lanes.join(members);
        } else if (isWholeFloat(type)) {
            return new Instr[] {loadCell(space, Cell.of(Floats.workingType(type)), address)};
        }
        List<Bits> parts = new ArrayList<>();
        int bytes = Math.ceilDiv(type.bits(), 8);
        for (int done = 0; done < bytes; ) {
            Cell cell = largestCell(bytes - done, signed);
            Instr part = loadCell(space, cell, pointers.plus(address, done));
            parts.add(new Bits(8 * cell.bytes(), emit.noteExtended(part, 8 * cell.bytes(), signed)));
            done += cell.bytes();
        }
        return casts.assemble(parts.toArray(new Bits[0]), type);
    }

    void store(Space space, Instr address, LlvmType type, Instr[] value) {
        if (hasSeparateMembers(type)) {
            for (int i = 0, lane = 0; lane < value.length; i++) {
                int end = lane + Lanes.count(type.member(i));
                Instr[] member = Arrays.copyOfRange(value, lane, end);
                store(space, pointers.plus(address, type.offsetOf(i)), type.member(i), member);
                lane = end;
            }
        } else if (isWholeFloat(type)) {
            storeCell(space, Cell.of(value[0].type()), address, value[0]);
        } else {
            storeBits(space, address, integers.regroup(casts.elementBits(value, type), type.bits(), 1)[0]);
        }
    }

    private void storeBits(Space space, Instr address, Bits value) {
        int bytes = Math.ceilDiv(value.width(), 8);
        Bits padded = integers.resize(value, 8 * bytes, false);
        for (int done = 0; done < bytes; ) {
            Cell cell = largestCell(bytes - done, false);
            Bits rest = done == 0 ? padded : integers.apply(Opcode.LSHR, padded, 8L * done);
            Instr part = integers.resize(rest, 8 * cell.bytes(), false).first();
            storeCell(space, cell, pointers.plus(address, done), part);
            done += cell.bytes();
        }
    }

    /** Gives the next access the alignment that the source promises. */
    void promise(int alignment) {
        promised = alignment;
    }

    private Access nextAccess(Space space, Cell cell) {
        Access access = new Access(space, cell, promised);
        promised = 1;
        return access;
    }

    private Instr loadCell(Space space, Cell cell, Instr address) {
        return builder.emit(Op.LOAD, cell.type(), 0, nextAccess(space, cell), address);
    }

    private void storeCell(Space space, Cell cell, Instr address, Instr value) {
        if (builder.location().role() != Location.Role.COPY || !isLoadOf(value, address)) {
            builder.emit(Op.STORE, Type.VOID, 0, nextAccess(space, cell), address, value);
        }
    }

    /** Whether a lane is only being put back. A checker must not take that for a write. */
    private static boolean isLoadOf(Instr value, Instr address) {
        return value.op() == Op.LOAD
                && Pointers.withoutConstant(value.arg(0)) == Pointers.withoutConstant(address)
                && Pointers.constantIn(value.arg(0)) == Pointers.constantIn(address);
    }

    /** The elements of a vector are packed without padding, so odd ones have to be cut out of its bits. */
    private static boolean hasSeparateMembers(LlvmType type) {
        return type.isComposite()
                && (!type.isVector()
                        || type.scalar().bits() == 8 * type.scalar().size());
    }

    private static boolean isWholeFloat(LlvmType type) {
        return type.kind() == LlvmType.Kind.FLOAT && type.bits() > 16;
    }

    static Cell largestCell(long bytes, boolean signed) {
        if (bytes >= 4) {
            return bytes >= 8 ? Cell.I64 : Cell.I32;
        }
        return bytes >= 2 ? (signed ? Cell.S16 : Cell.U16) : (signed ? Cell.S8 : Cell.U8);
    }
}
