package dev.heterodyne.core.ir;

import org.jspecify.annotations.Nullable;

/**
 * What code that is compiled for checking tells a checker, by storing 16 bits in a private variable of a certain name.
 * Any instruction set can express that, and without a checker it does nothing.
 */
public enum Notice {
    /** An asynchronous copy starts. The bits are a hash of its arguments. */
    COPY_STARTS,
    /** The bits name the event of the copy that has just started. */
    COPY_HAS_EVENT,
    /** The bits name an event. */
    EVENT_AWAITED,
    /** Stands for a list of events whose length is not known. */
    COPIES_AWAITED,
    /** The bits are not zero if the next access is outside an array that is part of a larger object. */
    INDEX_OUTSIDE;

    /** No source can declare such a name. */
    public String variableName() {
        return "__notice." + name();
    }

    public static @Nullable Notice of(@Nullable Variable variable) {
        for (Notice notice : values()) {
            if (variable != null && variable.name().equals(notice.variableName())) {
                return notice;
            }
        }
        return null;
    }
}
