package dev.heterodyne.benchmarks;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.heterodyne.api.Buffer;
import dev.heterodyne.api.Emulator;
import dev.heterodyne.api.Kernel;
import dev.heterodyne.api.Range;
import java.lang.foreign.MemorySegment;
import java.util.Random;

/** A launch that can be repeated, small enough for the interpreter, and the bytes that it must write. */
final class Workload {
    private final Runnable launch;
    private final Buffer output;
    private final MemorySegment expected;

    private Workload(Runnable launch, Buffer output, MemorySegment expected) {
        this.launch = launch;
        this.output = output;
        this.expected = expected;
    }

    static Workload named(String name, Emulator emulator) {
        Kernel kernel = emulator.build(KernelSources.read(name), "").kernel(name);
        return switch (name) {
            case "saxpy" -> saxpy(emulator, kernel);
            case "matmul_tiled" -> matrixProduct(emulator, kernel);
            case "collatz" -> collatz(emulator, kernel);
            default -> throw new IllegalArgumentException(name + " has no launch here; the C host runs it");
        };
    }

    void launch() {
        launch.run();
    }

    void verify() {
        long wrongAt = output.memory().mismatch(expected);
        if (wrongAt >= 0) {
            throw new IllegalStateException("the result is wrong at byte " + wrongAt);
        }
    }

    private static Workload saxpy(Emulator emulator, Kernel kernel) {
        int n = 1 << 18;
        float a = 3;
        float[] x = wholeNumbers(n, 1);
        float[] y = wholeNumbers(n, 2);
        float[] expected = new float[n];
        for (int i = 0; i < n; i++) {
            expected[i] = a * x[i] + y[i];
        }
        Buffer out = emulator.allocate(JAVA_FLOAT.byteSize() * n);
        Object[] arguments = {out, upload(emulator, x), upload(emulator, y), a, n};
        Range range = Range.of(n).inGroupsOf(256);
        return new Workload(() -> kernel.launch(range, arguments), out, MemorySegment.ofArray(expected));
    }

    private static Workload matrixProduct(Emulator emulator, Kernel kernel) {
        int n = 96;
        float[] a = wholeNumbers(n * n, 1);
        float[] b = wholeNumbers(n * n, 2);
        float[] expected = new float[n * n];
        for (int at = 0; at < n * n; at++) {
            for (int k = 0; k < n; k++) {
                expected[at] += a[at / n * n + k] * b[k * n + at % n];
            }
        }
        Buffer out = emulator.allocate(JAVA_FLOAT.byteSize() * n * n);
        Object[] arguments = {out, upload(emulator, a), upload(emulator, b), n};
        Range range = Range.of(n, n).inGroupsOf(16, 16);
        return new Workload(() -> kernel.launch(range, arguments), out, MemorySegment.ofArray(expected));
    }

    private static Workload collatz(Emulator emulator, Kernel kernel) {
        int n = 1 << 13;
        long first = 1_000_000;
        int[] expected = new int[n];
        for (int i = 0; i < n; i++) {
            for (long value = first + i; value != 1; value = value % 2 == 0 ? value / 2 : 3 * value + 1) {
                expected[i]++;
            }
        }
        Buffer out = emulator.allocate(JAVA_INT.byteSize() * n);
        Range range = Range.of(n);
        return new Workload(() -> kernel.launch(range, out, first), out, MemorySegment.ofArray(expected));
    }

    /** Their sums and products are exact, so the results do not depend on fusing or order. */
    private static float[] wholeNumbers(int count, long seed) {
        var random = new Random(seed);
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = random.nextInt(1, 100);
        }
        return values;
    }

    private static Buffer upload(Emulator emulator, float[] values) {
        Buffer buffer = emulator.allocate(JAVA_FLOAT.byteSize() * values.length);
        buffer.memory().copyFrom(MemorySegment.ofArray(values));
        return buffer;
    }
}
