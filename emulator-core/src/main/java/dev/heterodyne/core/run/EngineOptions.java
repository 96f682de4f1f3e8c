package dev.heterodyne.core.run;

import java.util.function.Consumer;

/**
 * How an engine works.
 *
 * @param threads how many host threads run one launch, the caller's included
 * @param faults hears of each source line whose access was refused, on any of those threads
 */
public record EngineOptions(int threads, Tier tier, Consumer<String> faults) {
    public EngineOptions {
        if (threads < 1) {
            throw new IllegalArgumentException("an engine needs at least one thread, not " + threads);
        }
    }
}
