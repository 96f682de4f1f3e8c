package dev.heterodyne;

import java.util.function.Predicate;

/** For tests of what a timeout interrupts: a busy machine may not get that far within a short limit. */
public final class TimeLimits {
    private static final int FIRST_SECONDS = 2;
    private static final int LAST_SECONDS = 128;

    public interface Attempt<T> {
        T run(int seconds) throws Exception;
    }

    private TimeLimits() {}

    /** The result under the first limit that let the attempt get far enough, or else under the longest. */
    public static <T> T raisedUntil(Predicate<T> gotFarEnough, Attempt<T> attempt) throws Exception {
        for (int seconds = FIRST_SECONDS; ; seconds *= 4) {
            T result = attempt.run(seconds);
            if (seconds >= LAST_SECONDS || gotFarEnough.test(result)) {
                return result;
            }
        }
    }
}
