package dev.heterodyne.memory;

/** How far a launch may reach into the host's plain memory: its heap, its stacks and its static data. */
public enum HostAccess {
    /** Through pointers that it finds in memory, and through its arguments. */
    FULL,

    /** Only through pointers that it finds in memory. Each argument is held to a region of the address space. */
    INDIRECT,

    NONE
}
