package dev.heterodyne.ncube.codegen;

/** Some bytes of a frame. */
final class Slot {
    final long size;
    final int alignment;
    /** Whether it is an argument, whose offset is known from the start and counts from the first argument. */
    final boolean incoming;

    int offset;

    Slot(long size, int alignment, boolean incoming) {
        this.size = size;
        this.alignment = alignment;
        this.incoming = incoming;
    }

    static Slot argumentAt(int offset) {
        Slot slot = new Slot(0, 1, true);
        slot.offset = offset;
        return slot;
    }
}
