package dev.heterodyne.ncube.codegen;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.ncube.assembly.Statement;
import dev.heterodyne.ncube.isa.DataType;
import dev.heterodyne.ncube.isa.Instruction;
import dev.heterodyne.ncube.isa.Opcode;
import dev.heterodyne.ncube.isa.Operand;
import dev.heterodyne.ncube.isa.Operation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A function's frame. From the stack pointer up: arguments of its calls, saved registers, slots, the return address. */
final class Frame {
    private static final int MAX_BYTES = 1 << 30;
    /** The result is in R0 and R1 by the time that the frame is left. */
    private static final Operand SCRATCH = Operand.register(Convention.FIRST_ALLOCATED);

    final int bytes;

    private final BitSet saved;
    private final int savesOffset;

    Frame(String function, Selector.Selection code, BitSet usedRegisters) throws CompileException {
        saved = usedRegisters;
        saved.clear(0, Convention.FIRST_SAVED);
        savesOffset = code.outgoingBytes();
        long end = savesOffset + (long) Integer.BYTES * saved.cardinality();
        for (Slot slot : slotsOf(code)) {
            end = alignUp(end, Math.min(slot.alignment, Convention.STACK_ALIGNMENT));
            slot.offset = (int) end;
            end += slot.size;
            if (end > MAX_BYTES) {
                throw new CompileException(
                        "error: the variables of '" + function + "' take more than " + MAX_BYTES + " bytes\n");
            }
        }
        bytes = end == 0 ? 0 : (int) alignUp(end + Integer.BYTES, Convention.STACK_ALIGNMENT) - Integer.BYTES;
    }

    private static long alignUp(long offset, int alignment) {
        return Math.ceilDiv(offset, alignment) * alignment;
    }

    /** The smallest first, where offsets are short. */
    private static List<Slot> slotsOf(Selector.Selection code) {
        Set<Slot> slots = new LinkedHashSet<>();
        for (Step step : code.steps()) {
            for (Argument argument : step instanceof Step.Perform perform ? perform.arguments() : List.<Argument>of()) {
                Virtual virtual = argument.virtual();
                if (argument instanceof Argument.InFrame inFrame) {
                    slots.add(inFrame.slot());
                } else if (virtual != null && virtual.leader().register == Virtual.SPILLED) {
                    slots.add(virtual.leader().slot);
                }
            }
        }
        List<Slot> sorted = new ArrayList<>(slots);
        sorted.removeIf(slot -> slot.incoming);
        sorted.sort(Comparator.comparingLong(slot -> slot.size));
        return sorted;
    }

    Operand at(Slot slot, int offset) {
        return Operand.offset(Operand.SP, (slot.incoming ? bytes + Integer.BYTES : 0) + slot.offset + offset);
    }

    void enter(List<Statement> out) {
        resize(-bytes, bytes, out);
        moveSaved(true, out);
    }

    void leave(List<Statement> out) {
        moveSaved(false, out);
        resize(bytes, 0, out);
        out.add(new Statement.Code(new Instruction(Opcode.of(Operation.RET))));
        if (bytes != 0) {
            out.add(new Statement.Frame(bytes));
        }
    }

    private void resize(int change, int after, List<Statement> out) {
        if (bytes != 0) {
            out.add(code(Opcode.of(Operation.MOVA), Operand.offset(Operand.SP, change), SCRATCH));
            out.add(code(Opcode.of(Operation.LDPR), SCRATCH, Operand.constant(0)));
            out.add(new Statement.Frame(after));
        }
    }

    private void moveSaved(boolean saves, List<Statement> out) {
        int offset = savesOffset;
        for (int register = saved.nextSetBit(0); register >= 0; ) {
            DataType type = saved.get(register + 1) ? DataType.LONGREAL : DataType.WORD;
            Operand place = Operand.offset(Operand.SP, offset);
            Operand own = Operand.register(register);
            out.add(code(Opcode.of(Operation.MOV, type), saves ? own : place, saves ? place : own));
            offset += type.bytes;
            register = saved.nextSetBit(register + type.bytes / Integer.BYTES);
        }
    }

    private static Statement code(Opcode opcode, Operand source, Operand destination) {
        return new Statement.Code(new Instruction(opcode, source, destination));
    }
}
