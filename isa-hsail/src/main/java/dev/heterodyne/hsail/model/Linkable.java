package dev.heterodyne.hsail.model;

/** What can be declared in one place and defined in another. */
public abstract sealed class Linkable implements Named permits Symbol, Routine, Fbarrier {
    private final String name;
    private boolean exported;
    private boolean declaration;

    Linkable(String name) {
        this.name = name;
    }

    /** Empty for an argument of a signature that has none. */
    @Override
    public final String name() {
        return name;
    }

    /** Whether it has program linkage. */
    public final boolean isExported() {
        return exported;
    }

    public final boolean isDeclaration() {
        return declaration;
    }

    public final void setLinkage(boolean program, boolean declaredOnly) {
        exported = program;
        declaration = declaredOnly;
    }

    /** Whether the two may stand for the same thing. */
    public abstract boolean agreesWith(Linkable other);
}
