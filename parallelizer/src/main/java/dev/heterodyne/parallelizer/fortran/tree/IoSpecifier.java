package dev.heterodyne.parallelizer.fortran.tree;

/** A keyword in the parentheses of an input or output statement. */
public enum IoSpecifier {
    UNIT(Type.Base.NONE),
    FMT(Type.Base.NONE),
    REC(Type.Base.INTEGER),
    FILE(Type.Base.CHARACTER),
    STATUS(Type.Base.CHARACTER),
    ACCESS(Type.Base.CHARACTER),
    FORM(Type.Base.CHARACTER),
    RECL(Type.Base.INTEGER),
    BLANK(Type.Base.CHARACTER),
    POSITION(Type.Base.CHARACTER),
    ACTION(Type.Base.CHARACTER),
    EXIST(Type.Base.LOGICAL),
    OPENED(Type.Base.LOGICAL),
    NUMBER(Type.Base.INTEGER),
    NAMED(Type.Base.LOGICAL),
    NAME(Type.Base.CHARACTER),
    SEQUENTIAL(Type.Base.CHARACTER),
    DIRECT(Type.Base.CHARACTER),
    FORMATTED(Type.Base.CHARACTER),
    UNFORMATTED(Type.Base.CHARACTER),
    NEXTREC(Type.Base.INTEGER),
    IOSTAT(Type.Base.INTEGER),
    ERR(Type.Base.NONE),
    END(Type.Base.NONE);

    private final Type.Base base;

    IoSpecifier(Type.Base base) {
        this.base = base;
    }

    /** The type that its value must have, or NONE if it has rules of its own. */
    public Type.Base base() {
        return base;
    }
}
