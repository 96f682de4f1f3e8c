package dev.heterodyne.hsail;

import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsail.brig.BrigWriter;
import dev.heterodyne.hsail.text.HsailParser;

/** Turns HSAIL text into BRIG. */
public final class Assembler {
    private Assembler() {}

    /** The file is what messages and reports call the text. */
    public static byte[] assemble(byte[] text, String file) throws BadCodeException {
        return BrigWriter.write(HsailParser.parse(text, file));
    }
}
