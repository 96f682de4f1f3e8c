package dev.heterodyne.x86.fp;

/** The x87's registers, whose significands are also the MMX registers. */
public final class X87 {
    public static final int COUNT = 8;

    static final int STACK_FAULT = 1 << 6;
    static final int C0 = 1 << 8;
    static final int C1 = 1 << 9;
    static final int C2 = 1 << 10;
    static final int C3 = 1 << 14;

    private static final int ERROR_AND_BUSY = 0x8080;
    private static final int TOP_SHIFT = 11;
    private static final int INITIAL_CONTROL = 0x37f;

    /** By physical number. */
    final Extended[] registers = new Extended[COUNT];

    int control = INITIAL_CONTROL;

    /** The status word, less the top of the stack and the bits that follow from others. */
    int status;

    int top;

    /** A bit for each physical register that is not empty. */
    int occupied;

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
            word |= ((occupied >> i & 1) == 0 ? 3 : value.isNormal() ? 0 : value.isZero() ? 1 : 2) << 2 * i;
        }
        return word;
    }

    public void setTagWord(int word) {
        occupied = 0;
        for (int i = 0; i < COUNT; i++) {
            occupied |= (word >> 2 * i & 3) == 3 ? 0 : 1 << i;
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

    void pop() {
        free(0);
        top = physical(1);
    }
}
