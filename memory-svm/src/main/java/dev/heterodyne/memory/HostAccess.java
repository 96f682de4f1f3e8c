package dev.heterodyne.memory;

/** How far a launch may reach into the host's plain memory: its heap, its stacks and its static data. */
public enum HostAccess {
    /** Through pointers that it finds in memory, and through its arguments. */
    FULL,

    /** Only through pointers that it finds in memory. Each argument is held to a region of the address space. */
    INDIRECT,

    /**
     * For a kernel that another has enqueued, whose arguments may be any pointers that its parent could use. It trusts
     * the mappings that were read for the parent, since reading them takes far longer than a small kernel.
     */
    INHERITED,

    NONE;

    /** The reach of the kernels that a kernel with this reach enqueues. */
    public HostAccess ofChildren() {
        return this == NONE ? NONE : INHERITED;
    }
}
