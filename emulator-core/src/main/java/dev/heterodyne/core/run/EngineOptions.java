package dev.heterodyne.core.run;

import java.util.function.Consumer;

/**
 * How an engine works.
 *
 * @param threads how many host threads run one launch, the caller's included
 * @param faults hears of each source line whose access was refused, on any of those threads
 * @param explanations hears how each kernel was translated, and why if that was without vectors
 */
public record EngineOptions(int threads, Tier tier, Consumer<String> faults, Consumer<String> explanations) {
    public EngineOptions {
        if (threads < 1) {
            throw new IllegalArgumentException("an engine needs at least one thread, not " + threads);
        }
    }

    public EngineOptions(int threads, Tier tier, Consumer<String> faults) {
        this(threads, tier, faults, new Unheard());
    }

    /** Not a lambda, which would add to the time of starting. */
    private static final class Unheard implements Consumer<String> {
        @Override
        public void accept(String explanation) {}
    }
}
