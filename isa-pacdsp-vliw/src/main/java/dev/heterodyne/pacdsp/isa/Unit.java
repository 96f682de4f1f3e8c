package dev.heterodyne.pacdsp.isa;

/** A kind of functional unit. */
public enum Unit {
    SCALAR('S'),
    LOAD_STORE('L'),
    ARITHMETIC('A');

    private final char letter;

    Unit(char letter) {
        this.letter = letter;
    }

    /** How the instruction table names it. */
    public char letter() {
        return letter;
    }
}
