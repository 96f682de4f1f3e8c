package dev.heterodyne.benchmarks;

import dev.heterodyne.api.Emulator;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The same launch on each way of running a kernel, on one thread. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
// JMH sets the parameters after construction, and the other fields depend on them.
@SuppressWarnings("NullAway.Init")
public class TierBenchmark {
    @Param({"interpreter", "scalar", "simd"})
    public String tier;

    @Param({"saxpy", "matmul_tiled", "collatz"})
    public String kernel;

    private Emulator emulator;
    private Workload workload;

    @Setup
    public void prepare() {
        emulator = Emulator.builder().cache(null).threads(1).tier(tier).open();
        workload = Workload.named(kernel, emulator);
    }

    @Benchmark
    public void launch() {
        workload.launch();
    }

    @TearDown
    public void verifyAndClose() {
        try {
            workload.verify();
        } finally {
            emulator.close();
        }
    }
}
