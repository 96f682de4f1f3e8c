package dev.heterodyne.parallelizer.fortran.tree;

public enum IoVerb {
    READ,
    WRITE,
    OPEN,
    CLOSE,
    INQUIRE,
    REWIND,
    BACKSPACE,
    ENDFILE
}
