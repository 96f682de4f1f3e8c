package dev.heterodyne.ncube.node;

/** Why {@link Node#run} has returned. */
public enum Stop {
    /** It asks for {@link Node#trap}, and will go on after that instruction. */
    TRAP,
    EXITED,
    FAULT,
    /** Its pager lacks a page. It will try the same instruction again. */
    PAGE_MISSING,
    /** It has reached its limit of cycles, or passed it by some code without loops or calls. */
    LIMIT,
    /** Another thread asked it to stop. Only this depends on the host. */
    INTERRUPTED
}
