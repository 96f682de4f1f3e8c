package dev.heterodyne.pacdsp.isa;

import java.util.Objects;

/** A register as an operation names it. The slot says which cluster's it is. */
public record Register(RegisterFile file, int number) implements Operand {
    public static final Register NONE = new Register(RegisterFile.NONE, 0);
    public static final Register TRUE = new Register(RegisterFile.P, 0);

    /** How many registers a core has, which is the limit of {@link #index}. */
    public static final int COUNT = 32 + 2 * RegisterFile.PER_CLUSTER;

    public static final int BANK_SIZE = 8;

    public Register {
        Objects.checkIndex(number, file.size());
    }

    /** Its place among all of a core's registers, or -1 for {@code _} and P0, which hold nothing. */
    public int index(Slot slot) {
        boolean constant = file == RegisterFile.NONE || (file == RegisterFile.P && number == 0);
        return constant ? -1 : file.firstIndex(slot.cluster()) + number;
    }

    public static boolean isPredicate(int index) {
        int first = RegisterFile.P.firstIndex(0);
        return index >= first && index < first + RegisterFile.P.size();
    }

    /** The second of the pair that this starts. */
    public Register next() {
        return file == RegisterFile.NONE ? this : new Register(file, number + 1);
    }

    /** 0 or 1 for a ping-pong register, and else -1. */
    public int bank() {
        return file == RegisterFile.D ? number / BANK_SIZE : -1;
    }

    @Override
    public String toString() {
        return file == RegisterFile.NONE ? "_" : file.name() + number;
    }
}
