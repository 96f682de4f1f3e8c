package dev.heterodyne.ncube.isa;

/** What an operand holds. */
public enum DataType {
    BYTE('B', 1, 0x0),
    HALFWORD('H', 2, 0x2),
    WORD('W', 4, 0x4),
    REAL('R', 4, 0x8),
    LONGREAL('L', 8, 0xa);

    public final int bytes;
    final char letter;
    /** What the type adds to the opcode of an operation's byte form. */
    final int column;

    DataType(char letter, int bytes, int column) {
        this.letter = letter;
        this.bytes = bytes;
        this.column = column;
    }

    public boolean isReal() {
        return this == REAL || this == LONGREAL;
    }

    static DataType lettered(char letter) {
        return values()["BHWRL".indexOf(letter)];
    }

    /** The bits of a whole number in this type. */
    public long bitsOf(int number) {
        return switch (this) {
            case REAL -> Float.floatToRawIntBits((float) number);
            case LONGREAL -> Double.doubleToRawLongBits(number);
            case BYTE -> (byte) number;
            case HALFWORD -> (short) number;
            case WORD -> number;
        };
    }

    /** The number that some bits stand for. */
    double valueOf(long bits) {
        return this == REAL
                ? Float.intBitsToFloat((int) bits)
                : this == LONGREAL ? Double.longBitsToDouble(bits) : (double) bitsOf((int) bits);
    }
}
