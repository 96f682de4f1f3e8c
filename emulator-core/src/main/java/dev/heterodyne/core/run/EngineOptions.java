package dev.heterodyne.core.run;

import dev.heterodyne.core.launch.Tool;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How an engine works.
 *
 * @param threads how many host threads run one launch, the caller's included
 * @param faults hears of each source line whose access was refused, on any of those threads
 * @param explanations hears how each kernel was translated, and why if that was without vectors
 * @param tool what watches every kernel, if anything does
 * @param meter what measures them; never there beside a tool
 */
public record EngineOptions(
        int threads,
        Tier tier,
        Consumer<String> faults,
        Consumer<String> explanations,
        @Nullable Tool tool,
        @Nullable Meter meter) {
    public EngineOptions {
        if (threads < 1) {
            throw new IllegalArgumentException("an engine needs at least one thread, not " + threads);
        }
    }

    public EngineOptions(int threads, Tier tier, Consumer<String> faults) {
        this(threads, tier, faults, new Unheard(), null, null);
    }

    public EngineOptions(int threads, Tier tier, Consumer<String> faults, Consumer<String> explanations) {
        this(threads, tier, faults, explanations, null, null);
    }

    /** On one thread, a tool sees the groups in order, and so finds the same in every run. */
    public EngineOptions watchedBy(Tool watching) {
        return new EngineOptions(1, tier, faults, explanations, watching, null);
    }

    public EngineOptions measuredBy(Meter measuring) {
        return new EngineOptions(threads, tier, faults, explanations, null, measuring);
    }

    /** Not a lambda, which would add to the time of starting. */
    private static final class Unheard implements Consumer<String> {
        @Override
        public void accept(String explanation) {}
    }
}
