package dev.heterodyne.parallelizer.fortran.tree;

/** Where a statement starts: the file as the user named it, and the line from 1. */
public record Place(String file, int line) {
    /** The place of code that we made up. */
    public static final Place NOWHERE = new Place("", 0);

    public FortranException error(String cause) {
        return new FortranException(line == 0 ? cause : this + ": " + cause);
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}
