package dev.heterodyne.parallelizer.fortran.tree;

/** A scalar type with its size, as in {@code COMPLEX*16}. The size of a character type is its length. */
public record Type(Base base, int bytes) {
    public enum Base {
        INTEGER,
        REAL,
        COMPLEX,
        LOGICAL,
        CHARACTER,
        /** Subroutines, labels and the like. */
        NONE
    }

    /** The length of {@code CHARACTER*(*)}, and of any string whose length is known only at run time. */
    public static final int UNKNOWN_LENGTH = -1;

    public static final Type INTEGER = new Type(Base.INTEGER, 4);
    public static final Type REAL = new Type(Base.REAL, 4);
    public static final Type DOUBLE = new Type(Base.REAL, 8);
    public static final Type COMPLEX = new Type(Base.COMPLEX, 8);
    public static final Type DOUBLE_COMPLEX = new Type(Base.COMPLEX, 16);
    public static final Type LOGICAL = new Type(Base.LOGICAL, 4);
    public static final Type NONE = new Type(Base.NONE, 0);

    public static Type character(int length) {
        return new Type(Base.CHARACTER, length);
    }

    /** The type in which arithmetic on two numbers is done. */
    public static Type common(Type a, Type b) {
        if (a.isInteger() != b.isInteger()) {
            return a.isInteger() ? b : a;
        }
        Type part = a.part().bytes >= b.part().bytes ? a.part() : b.part();
        return a.isComplex() || b.isComplex() ? new Type(Base.COMPLEX, 2 * part.bytes) : part;
    }

    /** The type of each half of a complex number, and any other type itself. */
    public Type part() {
        return isComplex() ? new Type(Base.REAL, bytes / 2) : this;
    }

    public int alignment() {
        return isCharacter() ? 1 : part().bytes;
    }

    public boolean isInteger() {
        return base == Base.INTEGER;
    }

    public boolean isReal() {
        return base == Base.REAL;
    }

    public boolean isComplex() {
        return base == Base.COMPLEX;
    }

    public boolean isLogical() {
        return base == Base.LOGICAL;
    }

    public boolean isCharacter() {
        return base == Base.CHARACTER;
    }

    public boolean isNumeric() {
        return isInteger() || isReal() || isComplex();
    }

    /** The type as a declaration spells it. */
    @Override
    public String toString() {
        if (equals(DOUBLE)) {
            return "DOUBLE PRECISION";
        }
        if (isCharacter()) {
            return "CHARACTER*" + (bytes == UNKNOWN_LENGTH ? "(*)" : bytes);
        }
        return base == Base.NONE || part().bytes == 4 ? base.name() : base + "*" + bytes;
    }
}
