package dev.heterodyne.parallelizer.c;

import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.List;

/** A declared variable of any type, or a temporary of the front end's. */
public final class Root {
    final String name;
    final Variable.Storage storage;
    /** Whether it has a new value each time that its declaration is reached. */
    final boolean automatic;
    /** Where in the function's text it comes into being. */
    final int offset;
    /** The loops in whose bodies it does so. */
    final List<Site> loops;

    /** Whether the function itself declares it, and not one that it calls. */
    boolean written;

    Root(String name, Variable.Storage storage, boolean automatic, int offset, List<Site> loops) {
        this.name = name;
        this.storage = storage;
        this.automatic = automatic;
        this.offset = offset;
        this.loops = List.copyOf(loops);
    }

    static Root lasting(String name) {
        return new Root(name, Variable.Storage.SHARED, false, -1, List.of());
    }

    public String name() {
        return name;
    }

    public boolean isWritten() {
        return written;
    }

    /** Whether it lives only within a stretch of the text. */
    public boolean isLocalTo(int start, int end) {
        return automatic && offset >= start && offset < end;
    }
}
