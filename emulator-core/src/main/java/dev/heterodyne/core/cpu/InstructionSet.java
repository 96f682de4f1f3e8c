package dev.heterodyne.core.cpu;

/** What the translation loop needs of a guest. */
public interface InstructionSet {
    Registers registers();

    /** Whether loops are to keep slots out of the processor. That pays if few instructions may give up or start again. */
    default boolean carriesSlots() {
        return false;
    }

    /** Called for each translation, on any thread. */
    Lifter newLifter(CodeSource code);

    /** The guest's instructions. A translation is dropped when any byte that it fetched may have changed. */
    interface CodeSource {
        int byteAt(long address) throws PageFault;
    }

    /** Gives instructions their meaning. */
    interface Lifter {
        /** Lifts one instruction and returns the address after it. It throws, if at all, before it emits anything. */
        long lift(Emitter out, long pc) throws GuestException;

        /** Whether the code from here on may read the {@link Registers#scratch} slots before it has set them. */
        boolean needsScratch(long pc);
    }
}
