package dev.heterodyne.compiler.regalloc;

/** A register or a spill slot. Within one {@link Allocation}, two homes are the same only if they are one object. */
public final class Home {
    private final int bank;
    private final boolean spilled;
    private final int number;

    Home(int bank, boolean spilled, int number) {
        this.bank = bank;
        this.spilled = spilled;
        this.number = number;
    }

    public int bank() {
        return bank;
    }

    public boolean isSpilled() {
        return spilled;
    }

    /** A register's number in its bank, or a spill slot's among all of the function's. */
    public int number() {
        return number;
    }
}
