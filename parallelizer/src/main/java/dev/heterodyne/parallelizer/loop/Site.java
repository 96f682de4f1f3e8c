package dev.heterodyne.parallelizer.loop;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where a statement came from. It is compared by identity, and stays with the statement through transformations. */
public final class Site {
    private final int line;
    private final @Nullable Object syntax;
    private final Set<Variable> declared = new LinkedHashSet<>();

    /** @param syntax the front end's own node, which the analysis never reads */
    public Site(int line, @Nullable Object syntax) {
        this.line = line;
        this.syntax = syntax;
    }

    /** For a loop, the variables that are declared in its body, and so are new in each iteration. Front ends add to it. */
    public Set<Variable> declared() {
        return declared;
    }

    public int line() {
        return line;
    }

    public @Nullable Object syntax() {
        return syntax;
    }
}
