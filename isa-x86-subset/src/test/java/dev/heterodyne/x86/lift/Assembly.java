package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.enc.Encoder;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/** Between instructions and their bytes. */
final class Assembly {
    private Assembly() {}

    /** Null if the operands do not go together, as ah does not with r8b. */
    static byte[] encode(Instruction instruction, long address) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        return new Encoder(Long.SIZE, bytes::write).tryEncode(instruction, address) instanceof String
                ? null
                : bytes.toByteArray();
    }

    /** Of a program at {@link Layout#ENTRY}. */
    static List<Instruction> decode(byte[] program) {
        Decoder decoder = new Decoder(Long.SIZE, program, Layout.ENTRY);
        List<Instruction> instructions = new ArrayList<>();
        while (decoder.getIP() < Layout.ENTRY + program.length) {
            instructions.add(decoder.decode());
        }
        return instructions;
    }
}
