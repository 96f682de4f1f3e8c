package dev.heterodyne.benchmarks;

import dev.heterodyne.api.Buffer;
import dev.heterodyne.api.Emulator;
import dev.heterodyne.api.Kernel;
import dev.heterodyne.api.Range;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The fixed cost of a launch: packing arguments, the queue, and waking the caller. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class LaunchBenchmark {
    private static final Range ONE_ITEM = Range.of(1);

    private final Emulator emulator = Emulator.builder().cache(null).open();
    private final Kernel count = emulator.build("kernel void count(global long *total) { ++*total; }", "")
            .kernel("count");
    private final Buffer total = emulator.allocate(Long.BYTES);
    private long launches;

    @Benchmark
    public void launch() {
        count.launch(ONE_ITEM, total);
        launches++;
    }

    @TearDown
    public void verifyAndClose() {
        try (emulator) {
            long counted = total.memory().get(ValueLayout.JAVA_LONG, 0);
            if (counted != launches) {
                throw new IllegalStateException("the kernel counted " + counted + " of " + launches + " launches");
            }
        }
    }
}
