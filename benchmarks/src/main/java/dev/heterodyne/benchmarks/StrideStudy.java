package dev.heterodyne.benchmarks;

import dev.heterodyne.api.Buffer;
import dev.heterodyne.api.Emulator;
import dev.heterodyne.api.Kernel;
import dev.heterodyne.api.Range;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** An example of a study of one's own: what a stride costs on the modelled GPU, beside what it costs the emulator. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 1, time = 1)
@Fork(1)
public class StrideStudy {
    private static final int ITEMS = 1 << 18;
    private static final int LONGEST_STRIDE = 16;

    @Param({"1", "4", "16"})
    public int stride;

    private final Emulator emulator = Emulator.builder().profile().open();
    private final Kernel gather = emulator.build("""
            kernel void gather(global float *out, global const float *in, int stride) {
                out[get_global_id(0)] = in[get_global_id(0) * stride];
            }""", "").kernel("gather");
    private final Buffer out = emulator.allocate((long) ITEMS * Float.BYTES);
    private final Buffer in = emulator.allocate((long) ITEMS * LONGEST_STRIDE * Float.BYTES);

    /** Those of the last launch. JMH adds them up over the measured iterations, which is why there is one. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Modelled {
        public long cycles;
        public long transactions;
    }

    @Benchmark
    public void launch(Modelled modelled) {
        long cycles = emulator.counter("cycles");
        long transactions = emulator.counter("transactions");
        gather.launch(Range.of(ITEMS).inGroupsOf(256), out, in, stride);
        modelled.cycles = emulator.counter("cycles") - cycles;
        modelled.transactions = emulator.counter("transactions") - transactions;
    }

    @TearDown
    public void close() {
        emulator.close();
    }
}
