package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.Instruction;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.pass.FlatAddress;
import java.util.BitSet;

/**
 * What pointers are, and arithmetic on them.
 *
 * <p>A local or private pointer is a 32-bit offset in a register, and 64 bits in memory and as an integer. Offset zero
 * is a real place, yet null must be the integer zero. So the integer is the offset with its top bit flipped, which
 * keeps order, distance and alignment. In a program with generic pointers the integer is the generic pointer's, which
 * has a tag above those bits, so that an integer can be cast to either kind.
 */
final class Pointers {
    static final int PRIVATE = 0;
    static final int GLOBAL = 1;
    static final int CONSTANT = 2;
    static final int LOCAL = 3;

    static final int GENERIC = 4;
    static final int NULL_OFFSET = FlatAddress.NULL_OFFSET;

    private final Emitter emit;
    private final Integers integers;
    private final boolean tagged;
    private final BitSet exactSums = new BitSet();

    Pointers(Emitter emit, Integers integers, boolean tagged) {
        this.tagged = tagged;
        this.emit = emit;
        this.integers = integers;
    }

    static Type typeIn(int addressSpace) {
        return addressSpace == PRIVATE || addressSpace == LOCAL ? Type.I32 : Type.I64;
    }

    /** Where an access goes. A private pointer of 64 bits is to an argument or a constant that is read in place. */
    static Space spaceOf(LlvmType pointer, Instr address) {
        return switch (pointer.addressSpace()) {
            case PRIVATE ->
                address.type() == Type.I32 ? Space.PRIVATE : isArgument(address) ? Space.KERNARG : Space.GLOBAL;
            case GLOBAL, CONSTANT -> Space.GLOBAL;
            case LOCAL -> Space.GROUP;
            case GENERIC -> isArgument(address) ? Space.KERNARG : Space.FLAT;
            default -> throw new Refusal("address space " + pointer.addressSpace() + " is not supported");
        };
    }

    private static boolean isArgument(Instr address) {
        Instr base = address;
        while (base.op() == Op.ADD) {
            base = base.arg(0);
        }
        return base.op() == Op.ADDRESS_OF && base.variable().space() == Space.KERNARG;
    }

    /** A cast to or from the generic space. */
    Instr cast(Instr pointer, LlvmType from, LlvmType to) {
        if (to.addressSpace() != GENERIC) {
            return emit.builder().fromFlat(namedSpace(to), pointer);
        }
        Space space = spaceOf(from, pointer);
        if (space == Space.KERNARG) {
            return pointer;
        }
        // The constant stays last, where later ones can join it.
        return plus(toFlat(space, withoutConstant(pointer)), constantIn(pointer));
    }

    private static Space namedSpace(LlvmType pointer) {
        return pointer.addressSpace() == PRIVATE
                ? Space.PRIVATE
                : pointer.addressSpace() == LOCAL ? Space.GROUP : Space.GLOBAL;
    }

    Instr toFlat(Space space, Instr address) {
        if (address.isConstant(address.type() == Type.I32 ? NULL_OFFSET : 0)) {
            return emit.builder().i64(0);
        }
        return emit.builder().toFlat(space, address);
    }

    /** The same bits, cut off from what is known about where they point. */
    Instr asNumber(Instr value) {
        return tagged && !value.isConstant() ? emit.builder().fromFlat(Space.FLAT, value) : value;
    }

    Instr toInteger(Instr pointer, LlvmType type) {
        return tagged && pointer.type() == Type.I32 ? toFlat(namedSpace(type), pointer) : untagged(pointer);
    }

    Instr untagged(Instr pointer) {
        return pointer.type() == Type.I64 ? pointer : emit.widen(emit.op(Op.XOR, pointer, NULL_OFFSET), false);
    }

    Instr fromInteger(Instr integer, LlvmType pointer) {
        if (typeIn(pointer.addressSpace()) == Type.I64) {
            return pointer.addressSpace() == GENERIC ? toFlat(Space.FLAT, integer) : integer;
        }
        return tagged && !integer.isConstant()
                ? emit.builder().fromFlat(namedSpace(pointer), integer)
                : emit.op(Op.XOR, emit.low(integer), NULL_OFFSET);
    }

    Instr compare(String predicate, Instr left, Instr right) {
        // With the top bit flipped, the unsigned order of the integers is the signed order of the offsets.
        String own = left.type() == Type.I32 ? predicate.replace('u', 's') : predicate;
        return integers.compare(own, Bits.of(left), Bits.of(right));
    }

    /** Records that a 32-bit addition does not overflow, so that a constant in it can be taken out of an index. */
    void noteExactSum(Instr sum) {
        exactSums.set(sum.id());
    }

    /** The address is the base, plus each scaled index, plus one constant: the shape that back ends look for. */
    Instr elementAddress(Instruction gep, Instr[][] operands) {
        Instr address = withoutConstant(operands[0][0]);
        long constant = constantIn(operands[0][0]);
        LlvmType type = gep.subject();
        for (int i = 1; i < operands.length; i++) {
            if (i > 1 && type.kind() == LlvmType.Kind.STRUCT) {
                constant += type.offsetOf(operands[i][0].immediate());
                type = type.member(operands[i][0].immediate());
                continue;
            }
            type = i > 1 ? type.member(0) : type;
            Instr index = index(new Bits(gep.operand(i).type().scalar().bits(), operands[i]), address.type());
            if (index.op() == Op.SEXT && exactSums.get(index.arg(0).id())) {
                constant += constantIn(index.arg(0)) * type.size();
                index = emit.widen(withoutConstant(index.arg(0)), true);
            }
            if (index.isConstant()) {
                constant += index.immediate() * type.size();
            } else {
                constant += constantIn(index) * type.size();
                address = emit.op(Op.ADD, address, scale(withoutConstant(index), type.size()));
            }
        }
        return emit.op(Op.ADD, address, constant);
    }

    private Instr index(Bits value, Type type) {
        return type == Type.I32 && value.width() == 64
                ? emit.recomputeLow(value.first())
                : integers.resize(value, type.bits(), true).first();
    }

    Instr scale(Instr index, long size) {
        return Long.bitCount(size) == 1 && size <= Integer.MAX_VALUE
                ? emit.op(Op.SHL, index, Long.numberOfTrailingZeros(size))
                : emit.op(Op.MUL, index, size);
    }

    Instr plus(Instr address, long offset) {
        return offset == 0 ? address : emit.op(Op.ADD, withoutConstant(address), constantIn(address) + offset);
    }

    static Instr withoutConstant(Instr sum) {
        return endsInConstant(sum) ? sum.arg(0) : sum;
    }

    static long constantIn(Instr sum) {
        return endsInConstant(sum) ? sum.arg(1).immediate() : 0;
    }

    private static boolean endsInConstant(Instr sum) {
        return sum.op() == Op.ADD && sum.arg(1).isConstant();
    }
}
