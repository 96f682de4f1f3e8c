package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.dec.CodeReader;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.dec.DecoderOptions;
import dev.heterodyne.core.cpu.InstructionSet;
import dev.heterodyne.core.cpu.PageFault;

/** Decodes at any address, fetching no byte that the instruction does not have. */
final class Decoding extends CodeReader {
    /** Without BMI1 and LZCNT, {@code tzcnt} and {@code lzcnt} are {@code bsf} and {@code bsr}, as compilers expect. */
    private static final int OPTIONS = DecoderOptions.NO_MPFX_0FBC | DecoderOptions.NO_MPFX_0FBD;

    private final InstructionSet.CodeSource code;
    private final Decoder decoder = new Decoder(Long.SIZE, this, OPTIONS);
    private long next;

    Decoding(InstructionSet.CodeSource code) {
        this.code = code;
    }

    @Override
    public int readByte() {
        return code.byteAt(next++);
    }

    Instruction at(long address) throws PageFault {
        next = address;
        decoder.setIP(address);
        return decoder.decode();
    }
}
