package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Place;

/**
 * A statement or directive with its continuations joined and squeezed, or a comment as it was written.
 *
 * @param label 0 if it has none
 * @param cut whether something stood past column 72
 */
record Line(Place place, Kind kind, int label, String text, boolean cut) {
    enum Kind {
        STATEMENT,
        DIRECTIVE,
        COMMENT,
        /** The INCLUDE of a library's file. The text is its name. */
        HEADER
    }
}
