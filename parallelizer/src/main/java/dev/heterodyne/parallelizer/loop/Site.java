package dev.heterodyne.parallelizer.loop;

import org.jspecify.annotations.Nullable;

/** Where a statement came from. It is compared by identity, and stays with the statement through transformations. */
public final class Site {
    private final int line;
    private final @Nullable Object syntax;

    /** @param syntax the front end's own node, which the analysis never reads */
    public Site(int line, @Nullable Object syntax) {
        this.line = line;
        this.syntax = syntax;
    }

    public int line() {
        return line;
    }

    public @Nullable Object syntax() {
        return syntax;
    }
}
