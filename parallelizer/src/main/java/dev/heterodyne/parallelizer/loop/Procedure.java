package dev.heterodyne.parallelizer.loop;

import java.util.List;

/** A function, subroutine or main program. Subscripts are taken to be within their dimensions' bounds. */
public record Procedure(String name, Language language, List<Stmt> body) {
    /** Decides which subscript runs fastest through memory, and how verdicts spell references. */
    public enum Language {
        C,
        FORTRAN
    }
}
