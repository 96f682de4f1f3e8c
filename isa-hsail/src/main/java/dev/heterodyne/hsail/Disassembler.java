package dev.heterodyne.hsail;

import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsail.brig.BrigReader;
import dev.heterodyne.hsail.text.HsailPrinter;

/** Turns BRIG into HSAIL text that assembles to the same module. */
public final class Disassembler {
    private Disassembler() {}

    public static String print(byte[] brig) throws BadCodeException {
        return HsailPrinter.print(BrigReader.read(brig));
    }
}
