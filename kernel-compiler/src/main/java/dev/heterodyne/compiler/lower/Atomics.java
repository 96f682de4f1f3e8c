package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.Instruction;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Opcode;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Space;

/** LLVM's own atomic instructions, which come from clang's {@code __sync} functions. All get the strongest order. */
final class Atomics {
    private static final Ordering STRONGEST = new Ordering(Ordering.Order.ACQUIRE_RELEASE, Ordering.Scope.SYSTEM);

    private Atomics() {}

    static Instr[] lower(Builder builder, Instruction instruction, Instr[][] operands) {
        Opcode opcode = instruction.opcode();
        if (opcode == Opcode.FENCE) {
            builder.fence(STRONGEST);
            return Lanes.NONE;
        }
        int pointer = opcode == Opcode.STORE ? 1 : 0;
        Instr address = operands[pointer][0];
        Space space = Pointers.spaceOf(instruction.operand(pointer).type(), address);
        LlvmType type = opcode == Opcode.LOAD
                ? instruction.type()
                : instruction.operand(1 - pointer).type();
        if (type.kind() != LlvmType.Kind.INTEGER
                || (type.bits() != 32 && type.bits() != 64)
                || space == Space.PRIVATE
                || space == Space.KERNARG) {
            throw new Refusal("atomic operations need an integer of 32 or 64 bits in global or local memory");
        }
        Atomic.Kind kind = kindOf(instruction);
        Instr[] args = opcode == Opcode.STORE ? new Instr[] {address, operands[0][0]} : Lanes.join(operands);
        Ordering ordering = opcode == Opcode.LOAD ? new Ordering(Ordering.Order.ACQUIRE, STRONGEST.scope()) : STRONGEST;
        Instr old = builder.atomic(new Atomic(space, kind, ordering), Bits.limbType(type.bits()), args);
        return opcode == Opcode.CMPXCHG ? new Instr[] {old, builder.op(Op.EQ, old, args[1])} : new Instr[] {old};
    }

    private static Atomic.Kind kindOf(Instruction instruction) {
        return switch (instruction.opcode()) {
            case LOAD -> Atomic.Kind.LOAD;
            case STORE -> Atomic.Kind.EXCHANGE;
            case CMPXCHG -> Atomic.Kind.COMPARE_EXCHANGE;
            default ->
                switch (instruction.detail()) {
                    case "xchg" -> Atomic.Kind.EXCHANGE;
                    case "add" -> Atomic.Kind.ADD;
                    case "sub" -> Atomic.Kind.SUB;
                    case "and" -> Atomic.Kind.AND;
                    case "or" -> Atomic.Kind.OR;
                    case "xor" -> Atomic.Kind.XOR;
                    case "min" -> Atomic.Kind.MIN_S;
                    case "max" -> Atomic.Kind.MAX_S;
                    case "umin" -> Atomic.Kind.MIN_U;
                    case "umax" -> Atomic.Kind.MAX_U;
                    default -> throw new Refusal("the atomic operation " + instruction.detail() + " is not supported");
                };
        };
    }
}
