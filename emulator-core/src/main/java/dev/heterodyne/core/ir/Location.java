package dev.heterodyne.core.ir;

/** A line of the user's source, and what an instruction has to do with it. */
public record Location(String file, int line, Role role) {
    /** Only code that was compiled for checking has any role but the first. */
    public enum Role {
        /** It does what the line says. */
        SOURCE,
        /** It moves part of a structure or a vector, which may hold padding or lanes that were never written. */
        COPY,
        /** It is inside a built-in function. Its accesses are to the caller's memory, but its branches are its own. */
        BUILT_IN,
        /** It is the bookkeeping of a built-in function, such as a pipe's. */
        INTERNAL,
        /** It is part of an asynchronous copy, which no one work-item makes. */
        ASYNCHRONOUS
    }

    public Location(String file, int line) {
        this(file, line, Role.SOURCE);
    }

    public Location in(Role other) {
        return other == role ? this : new Location(file, line, other);
    }

    public static final Location UNKNOWN = new Location("", 0);

    public boolean isKnown() {
        return line > 0;
    }

    @Override
    public String toString() {
        return isKnown() ? file + ":" + line : "<unknown line>";
    }
}
