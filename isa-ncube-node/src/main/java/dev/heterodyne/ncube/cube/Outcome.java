package dev.heterodyne.ncube.cube;

import java.util.Locale;

/**
 * How a run ended, and what it cost.
 *
 * @param report what went wrong, or empty
 * @param time modelled, in picoseconds
 */
public record Outcome(
        Ending ending, int status, String report, long time, long instructions, long messages, long bytes) {
    /** Why it ended. */
    public enum Ending {
        EXITED,
        DEADLOCK,
        MISMATCHED_COLLECTIVE,
        TRUNCATED_MESSAGE,
        UNRECEIVED_MESSAGE,
        BUFFER_EXHAUSTED,
        /** A node's fault, a wrong argument, or an abort. */
        NODE_FAILED,
        TIMEOUT;

        public String id() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
