package dev.heterodyne.hsa;

import dev.heterodyne.core.cpu.Processor;
import dev.heterodyne.core.ir.Location;

/** Tells which part of a program on an emulated CPU makes an access. */
public interface CpuCode {
    /** Stands for no instruction. */
    long BLAMELESS = 0;

    /**
     * An instruction as a person knows it. What is not known is empty.
     *
     * @param instruction as in {@code main+0x1c (/usr/bin/sort)}
     */
    record Name(String function, String instruction, Location line) {}

    /** An address in the instruction that answers for a processor's next access. One thread at a time may ask. */
    long blame(Processor processor, boolean write);

    /** This may be slow. */
    Name nameOf(long address);
}
