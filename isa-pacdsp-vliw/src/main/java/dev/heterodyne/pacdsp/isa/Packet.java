package dev.heterodyne.pacdsp.isa;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Up to five operations that issue in one cycle. They all read, registers and memory alike, before any writes. */
public final class Packet {
    public static final Packet NOP = new Packet(new Operation[Slot.ALL.size()]);

    private final @Nullable Operation[] operations;

    private Packet(@Nullable Operation[] operations) {
        this.operations = operations;
    }

    /** A copy with one slot replaced. It is not held to the {@link Rule rules} until it is part of an image. */
    public Packet with(Slot slot, @Nullable Operation operation) {
        @Nullable Operation[] changed = operations.clone();
        changed[slot.position()] = operation;
        return new Packet(changed);
    }

    public @Nullable Operation at(Slot slot) {
        return operations[slot.position()];
    }

    public @Nullable Operation branch() {
        Operation scalar = at(Slot.SCALAR);
        return scalar != null && scalar.opcode().isBranch() ? scalar : null;
    }

    public boolean synchronises() {
        for (Operation operation : operations) {
            if (operation != null && operation.opcode().synchronises()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Packet packet && Arrays.equals(operations, packet.operations);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(operations);
    }
}
