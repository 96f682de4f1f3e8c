package dev.heterodyne.compiler.printf;

/**
 * What a kernel and the host agree on about the printf buffer. Everything in it is made of little-endian 8-byte words.
 *
 * <p>The first word counts the bytes that calls have asked for, granted or not. Records follow, one for each call that
 * fitted. A record and each item in it begin with a header word: a 32-bit tag, then a 32-bit count. A record's tag is
 * its format's number and its count is its size in bytes, which is written last and so is zero until it is complete.
 *
 * <p>Compiled programs hold this layout, so a change to it needs a new version of the side table.
 */
public final class RecordLayout {
    public static final int WORD = 8;

    /** A record's tag if its format was not known to the compiler, and is its first item. */
    public static final int FORMAT_FOLLOWS = -1;

    /** An item of as many words as its count, each an integer or an address. */
    public static final int INTEGERS = 1;

    /** An item of as many doubles as its count. */
    public static final int REALS = 2;

    /** An item of an address, then as many bytes as its count, padded to a whole word. */
    public static final int STRING = 3;

    private RecordLayout() {}
}
