package dev.heterodyne.ncube.device;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Op;
import java.util.List;

/**
 * What a kernel finds on a node, and how it calls the node's system software. A kernel is a function without
 * arguments that does the work of one group. Stored binaries depend on all of this.
 */
final class KernelConvention {
    /** The stack lies below this. */
    static final int OWN_BYTES = 0x0100_0000;

    /** A local pointer is an offset from here. */
    static final int GROUP_BASE = 0x0200_0000;

    /** The answers to grid queries start here. Below them are the pointers to the program's variables. */
    static final int DISPATCH_BASE = 0x0400_0000;

    static final int KERNARG_BASE = DISPATCH_BASE + 128;

    /** What the work-items of a group keep across barriers. */
    static final int RECORDS_BASE = 0x1000_0000;

    static final int MOST_RECORD_BYTES = 0x1000_0000;

    /** A kernel returns to this trap. */
    static final int TRAP_DONE = 80;

    /** Both take an address, an index of {@link #ATOMICS}, the flags below, and two operands. */
    static final int TRAP_ATOMIC_32 = 81;

    static final int TRAP_ATOMIC_64 = 82;

    /** Takes the flags below. */
    static final int TRAP_FENCE = 83;

    static final int ACQUIRES = 1;
    static final int RELEASES = 2;

    static final List<Atomic.Kind> ATOMICS = List.of(
            Atomic.Kind.LOAD,
            Atomic.Kind.EXCHANGE,
            Atomic.Kind.COMPARE_EXCHANGE,
            Atomic.Kind.ADD,
            Atomic.Kind.SUB,
            Atomic.Kind.AND,
            Atomic.Kind.OR,
            Atomic.Kind.XOR,
            Atomic.Kind.MIN_S,
            Atomic.Kind.MIN_U,
            Atomic.Kind.MAX_S,
            Atomic.Kind.MAX_U);

    private static final List<Op> QUERIES =
            List.of(Op.GROUP_ID, Op.GROUP_SIZE, Op.CURRENT_GROUP_SIZE, Op.GROUP_COUNT, Op.GRID_SIZE, Op.DIMENSIONS);

    private KernelConvention() {}

    static int addressOf(Op query, int dimension) {
        if (!QUERIES.contains(query)) {
            throw new IllegalArgumentException(query + " has outlasted serialization");
        }
        return DISPATCH_BASE + (3 * QUERIES.indexOf(query) + dimension) * Integer.BYTES;
    }

    static int pointerToVariable(int index) {
        return DISPATCH_BASE - (index + 1) * Long.BYTES;
    }

    static String trapSymbol(int trap) {
        return "__trap_" + trap;
    }

    /** No function of a program or a library can have this name. */
    static String symbolOf(String kernel) {
        return "kernel." + kernel;
    }
}
