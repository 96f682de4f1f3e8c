package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.fmt.fast.FastFormatter;
import com.github.icedland.iced.x86.fmt.fast.FastStringOutput;
import dev.heterodyne.core.cpu.InstructionSet;
import dev.heterodyne.core.cpu.PageFault;
import dev.heterodyne.core.cpu.Registers;
import dev.heterodyne.x86.cpu.Slot;
import java.util.HexFormat;

/** The instruction set, as the translation core takes it. */
public final class X86 implements InstructionSet {
    @Override
    public Registers registers() {
        return Slot.REGISTERS;
    }

    @Override
    public Lifter newLifter(CodeSource code) {
        return new InstructionLifter(code);
    }

    /** The bytes of the instruction at an address, and its Intel syntax. */
    public static String disassemble(CodeSource code, long address) throws PageFault {
        Instruction instruction = new Decoding(code).at(address);
        StringBuilder bytes = new StringBuilder();
        for (long at = address; at < instruction.getNextIP(); at++) {
            bytes.append(HexFormat.of().toHexDigits((byte) code.byteAt(at))).append(' ');
        }
        FastStringOutput text = new FastStringOutput();
        new FastFormatter().format(instruction, text);
        return bytes + " " + text;
    }
}
