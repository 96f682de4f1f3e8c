package dev.heterodyne.pacdsp.image;

import dev.heterodyne.core.ir.Op;
import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.RegisterFile;

/**
 * What a kernel finds when it starts, and how it talks to the firmware. Registers other than the stack pointers hold
 * zero. How functions call each other is the compiler's affair.
 */
public final class Convention {
    // Three views of the core's own local memory. Each is only as long as the launch needs.

    /** The group segment. A local pointer is an offset from here. */
    public static final int GROUP_BASE = 0x2400_0000;

    /** {@link Kernel#itemBytes} for each work-item of a whole group, and above that the stack. */
    public static final int PRIVATE_BASE = 0x2440_0000;

    /** The words that {@link #addressOf} names, and then the arguments. A kernel can only read them. */
    public static final int DISPATCH_BASE = 0x2480_0000;

    /** This word holds the upper half of every pointer into the window. */
    public static final int WINDOW_WORD = DISPATCH_BASE + 96;

    public static final int KERNARG_BASE = DISPATCH_BASE + 128;

    /** The chip's shared memory. */
    public static final int SHARED_BASE = 0x2500_0000;

    /** From here up, an address is the low half of a host address. */
    public static final int WINDOW_BASE = 0x3000_0000;

    /** The number of work-items is rounded up to a multiple of this, to size their private memory. */
    public static final int ITEM_ROUNDING = 8;

    /** The stack grows down from a multiple of this. */
    public static final int STACK_ALIGNMENT = 128;

    /** These, the second in both clusters, start at the top of the stack. */
    public static final Register SCALAR_STACK = new Register(RegisterFile.R, 15);

    public static final Register CLUSTER_STACK = new Register(RegisterFile.A, 7);

    public static final Register LINK = new Register(RegisterFile.R, 7);

    // The services of TRAP. None changes a register.

    public static final int TRAP_DONE = 0;
    public static final int TRAP_UNREACHABLE = 1;

    /** The scope of the variable in the operation's remark ends or starts. Only checkers heed these. */
    public static final int TRAP_SCOPE_ENDS = 2;

    public static final int TRAP_SCOPE_STARTS = 3;

    /** Plus OpenCL's fence flags, 0 to 3. The firmware goes on with the group's next work-item. */
    public static final int TRAP_BARRIER = 4;

    public static final int TRAP_LAST_BARRIER = 7;

    private static final int QUERY_BYTES = 3 * Integer.BYTES;

    private Convention() {}

    /** The word that answers a grid query. Global and local ids are those of the first work-item of the dispatch. */
    public static int addressOf(Op query, int dimension) {
        int row = switch (query) {
            case GLOBAL_ID -> 0;
            case LOCAL_ID -> 1;
            case GROUP_ID -> 2;
            case GROUP_SIZE -> 3;
            case CURRENT_GROUP_SIZE -> 4;
            case GROUP_COUNT -> 5;
            case GRID_SIZE -> 6;
            case DIMENSIONS -> 7;
            default -> throw new IllegalArgumentException(query + " is no grid query");
        };
        return DISPATCH_BASE + row * QUERY_BYTES + dimension * Integer.BYTES;
    }
}
