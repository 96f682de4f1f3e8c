package dev.heterodyne.ncube.assembly;

/** Who sees a definition. */
public enum Binding {
    /** Its own file. */
    LOCAL,
    /** All files, unless one has a global definition or a larger weak one. */
    WEAK,
    GLOBAL
}
