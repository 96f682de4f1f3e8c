package dev.heterodyne.core.cpu;

import dev.heterodyne.core.jvm.RawMemory;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;

/** The fields of a kind of processor that lifted code reads and writes, by slot. There are at most 64. */
public final class Registers {
    static final int PC = 0;
    static final int ATTENTION = 1;
    static final int RETIRED = 2;
    static final int CYCLES = 3;

    /** The slot of the first field that an instruction set names. */
    public static final int FIRST = 4;

    final Class<? extends Processor> type;
    final List<String> names = new ArrayList<>(List.of("pc", "attention", "retired", "cycles"));
    final long[] offsets;
    final int stackPointer;

    /** As bits, the slots that are mostly set again before they are read, such as condition codes. */
    final long scratch;

    public Registers(Class<? extends Processor> type, List<String> fields, int stackPointer, long scratch) {
        this.type = type;
        this.stackPointer = stackPointer;
        this.scratch = scratch;
        names.addAll(fields);
        offsets = new long[names.size()];
        for (int slot = 0; slot < offsets.length; slot++) {
            offsets[slot] =
                    Unsafe.getUnsafe().objectFieldOffset(slot < FIRST ? Processor.class : type, names.get(slot));
        }
    }

    public long get(Processor processor, int slot) {
        return RawMemory.UNSAFE.getLong(type.cast(processor), offsets[slot]);
    }

    public void set(Processor processor, int slot, long value) {
        RawMemory.UNSAFE.putLong(type.cast(processor), offsets[slot], value);
    }
}
