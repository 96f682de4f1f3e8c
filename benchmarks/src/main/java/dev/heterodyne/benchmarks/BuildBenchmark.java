package dev.heterodyne.benchmarks;

import dev.heterodyne.api.Emulator;
import dev.heterodyne.api.Program;
import java.util.List;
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

/** What it costs to get a program ready to launch. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class BuildBenchmark {
    @Param({"saxpy", "black_scholes", "chacha20"})
    public String kernel = "";

    private final Emulator emulator = Emulator.builder().cache(null).open();
    private String source = "";
    private byte[] binary = {};

    @Setup
    public void compile() {
        source = KernelSources.read(kernel);
        binary = emulator.build(source, "").binary();
    }

    @Benchmark
    public List<String> fromSource() {
        try (Program program = emulator.build(source, "")) {
            return program.kernelNames();
        }
    }

    @Benchmark
    public List<String> fromBinary() {
        try (Program program = emulator.load(binary)) {
            return program.kernelNames();
        }
    }

    @TearDown
    public void close() {
        emulator.close();
    }
}
