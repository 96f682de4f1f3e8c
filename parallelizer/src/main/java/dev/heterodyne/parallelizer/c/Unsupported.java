package dev.heterodyne.parallelizer.c;

/** A construct that the loop representation cannot hold. The statement around it becomes opaque. */
final class Unsupported extends RuntimeException {
    /** @param what the end of a sentence about the statement, such as "changes the pointer p" */
    Unsupported(String what) {
        super(what, null, false, false);
    }
}
