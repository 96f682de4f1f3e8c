package dev.heterodyne.hsail.lift;

import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Symbol;

/** What is known only once a program is loaded. */
public interface Addresses {
    /** Of a variable that the program declares and does not define. */
    long external(Symbol declaration);

    /** The value that an {@code icall} takes to reach an indirect function. */
    long handle(Routine function);
}
