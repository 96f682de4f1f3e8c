package dev.heterodyne.hsa;

import dev.heterodyne.core.cpu.Processor;
import dev.heterodyne.core.ir.Location;

/** Tells which part of a program on an emulated CPU makes an access. One thread at a time asks each question. */
public interface CpuCode {
    /** Stands for no instruction. */
    long BLAMELESS = 0;

    /**
     * An instruction as a person knows it. What is not known is empty.
     *
     * @param instruction as in {@code main+0x1c (/usr/bin/sort)}
     */
    record Name(String function, String instruction, Location line) {}

    /** An address in the instruction that answers for the access which a processor is about to make. */
    long blame(Processor processor, boolean write);

    /** This may be slow. */
    Name nameOf(long address);
}
