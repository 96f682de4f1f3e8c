package dev.heterodyne.x86.fp;

/** The x87's registers, whose significands are also the MMX registers. */
public final class X87 {
    public static final int COUNT = 8;

    /** In place of a depth in the stack: the operand that {@link X87Moves} has fetched from memory. */
    public static final int FETCHED = -1;

    static final int STACK_FAULT = 1 << 6;
    static final int C0 = 1 << 8;
    static final int C1 = 1 << 9;
    static final int C2 = 1 << 10;
    static final int C3 = 1 << 14;

    private static final int ERROR_AND_BUSY = 0x8080;
    private static final int TOP_SHIFT = 11;
    private static final int PRECISION_SHIFT = 8;
    private static final int ROUNDING_SHIFT = 10;
    private static final int INITIAL_CONTROL = 0x37f;

    /** By physical number. */
    final Extended[] registers = new Extended[COUNT];

    int control = INITIAL_CONTROL;

    /** The status word, less the top of the stack and the bits that follow from others. */
    int status;

    int top;

    /** A bit for each physical register that is not empty. */
    int occupied;

    final SoftFloat math = new SoftFloat();

    /** The running instruction's operand from memory, and whether it was denormal there. */
    final Extended operand = new Extended();

    boolean operandWasDenormal;

    public X87() {
        for (int i = 0; i < COUNT; i++) {
            registers[i] = new Extended();
        }
    }

    /** As {@code fninit} does, which leaves the registers' contents. */
    public void initialise() {
        control = INITIAL_CONTROL;
        status = 0;
        top = 0;
        occupied = 0;
    }

    /** As {@code fnclex} does. */
    public void clearExceptions() {
        status &= ~(Exceptions.ALL | STACK_FAULT);
    }

    public int controlWord() {
        return control;
    }

    /** Of the reserved bits, one always reads as set. */
    public void setControlWord(int word) {
        control = (word & 0x1f3f) | 0x40;
    }

    public int statusWord() {
        return status | top << TOP_SHIFT | (pending() != 0 ? ERROR_AND_BUSY : 0);
    }

    void setStatusWord(int word) {
        top = (word >> TOP_SHIFT) & (COUNT - 1);
        status = word & (Exceptions.ALL | STACK_FAULT | C0 | C1 | C2 | C3);
    }

    /** The unmasked {@link Exceptions} that the next waiting instruction is to report. */
    public int pending() {
        return status & ~control & Exceptions.ALL;
    }

    public boolean masksAll() {
        return (control & Exceptions.ALL) == Exceptions.ALL;
    }

    /** Two bits for each physical register: valid, zero, special or empty. */
    public int tagWord() {
        int word = 0;
        for (int i = 0; i < COUNT; i++) {
            Extended value = registers[i];
            word |= ((occupied >> i & 1) == 0 ? 3 : value.isNormal() ? 0 : value.isZero() ? 1 : 2) << (2 * i);
        }
        return word;
    }

    public void setTagWord(int word) {
        occupied = 0;
        for (int i = 0; i < COUNT; i++) {
            occupied |= (word >> (2 * i) & 3) == 3 ? 0 : 1 << i;
        }
    }

    public long mmx(int number) {
        return registers[number].significand;
    }

    public void setMmx(int number, long value) {
        registers[number].set(Extended.SIGN | Extended.SPECIAL, value);
    }

    /** What every instruction that names an MMX register does to the stack. */
    public void enterMmx() {
        top = 0;
        occupied = (1 << COUNT) - 1;
    }

    /** As {@code emms} does. */
    public void leaveMmx() {
        top = 0;
        occupied = 0;
    }

    int physical(int depth) {
        return (top + depth) & (COUNT - 1);
    }

    /** ST(depth), even if it is empty. */
    Extended at(int depth) {
        return registers[physical(depth)];
    }

    boolean holds(int depth) {
        return (occupied >> physical(depth) & 1) != 0;
    }

    /** ST(depth), which is about to be given a value. */
    Extended fill(int depth) {
        occupied |= 1 << physical(depth);
        return at(depth);
    }

    void free(int depth) {
        occupied &= ~(1 << physical(depth));
    }

    Extended push() {
        top = physical(-1);
        return fill(0);
    }

    void pop(int count) {
        int popped = ((1 << count) - 1) << top;
        occupied &= ~(popped | popped >> COUNT);
        top = physical(count);
    }

    boolean isFull() {
        return holds(COUNT - 1);
    }

    /** Starts an operation that rounds as the control word directs. */
    SoftFloat begin(Format format) {
        math.begin(format, control >> ROUNDING_SHIFT & 3, control);
        return math;
    }

    /** What the precision control asks of the five basic operations. */
    Format precision() {
        int field = control >> PRECISION_SHIFT & 3;
        return field == 0 ? Format.EXTENDED_24 : field == 2 ? Format.EXTENDED_53 : Format.EXTENDED;
    }

    /** Makes the outcome that of reading an empty register. */
    void underflow() {
        math.invalid();
        math.flags |= STACK_FAULT;
    }

    /** Makes the outcome that of pushing onto a full stack. */
    void overflow() {
        underflow();
        math.flags |= C1;
    }

    /** Puts the outcome into the status word. Returns false if an unmasked exception withholds the result. */
    boolean conclude() {
        int flags = math.flags;
        boolean delivers = (flags & ~control & Exceptions.OF_OPERANDS) == 0;
        status = (status & ~C1) | (delivers || (flags & STACK_FAULT) != 0 ? flags : flags & Exceptions.OF_OPERANDS);
        return delivers;
    }

    /** Concludes an operation whose result goes to a register, which is named as it is before the pops. */
    void deliver(int depth, int pops) {
        if (conclude()) {
            fill(depth).set(math.result);
            pop(pops);
        }
    }

    void setConditions(int which, int bits) {
        status = (status & ~which) | bits;
    }
}
