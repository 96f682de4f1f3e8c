package dev.heterodyne.pacdsp.isa;

/** What an operand is to its operation. */
public enum Role {
    DESTINATION('d', false, true),
    SOURCE('s', true, false),
    /** A register or an immediate. An operation has at most one. */
    SOURCE_OR_IMMEDIATE('i', true, false),
    /** Read and written. It is read a packet late, so that accumulations can follow one another. */
    ACCUMULATOR('a', true, true),
    /** Read and written, and ready for the next packet whatever the operation's latency. */
    UPDATED('u', true, true),
    PREDICATE_DESTINATION('p', false, true),
    PREDICATE_SOURCE('q', true, false),
    /** An even register and the next, which has the upper word. */
    PAIR_DESTINATION('D', false, true),
    PAIR_SOURCE('S', true, false),
    TARGET('l', false, false),
    /** A constant from 0 to 255. */
    BYTE('n', false, false);

    private final char letter;
    private final boolean read;
    private final boolean written;

    Role(char letter, boolean read, boolean written) {
        this.letter = letter;
        this.read = read;
        this.written = written;
    }

    static Role of(char letter) {
        for (Role role : values()) {
            if (role.letter == letter) {
                return role;
            }
        }
        throw new IllegalArgumentException("no role is called " + letter);
    }

    public char letter() {
        return letter;
    }

    public boolean isRead() {
        return read;
    }

    public boolean isWritten() {
        return written;
    }

    public boolean isPair() {
        return this == PAIR_DESTINATION || this == PAIR_SOURCE;
    }

    public boolean isPredicate() {
        return this == PREDICATE_DESTINATION || this == PREDICATE_SOURCE;
    }
}
