package dev.heterodyne.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.hsa.profile.Counter;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The GPU agent's counters against values worked out on paper, and its model against pairs whose order is known. */
class CountersTest {
    private static final String SOURCE = """
            #define ID get_global_id(0)
            #define ME get_local_id(0)
            kernel void strided(global float *out, global float *in, int n) { out[ID] = in[ID * n] * 3 + 1; }
            kernel void banked(global int *out, global int *in, int n) {
                local int tile[64 * 32];
                tile[ME * n] = ME;
                barrier(CLK_LOCAL_MEM_FENCE);
                out[ID] = tile[63];
            }
            kernel void turns(global int *out, global int *in, int n) {
                #pragma nounroll
                for (int i = 0; i <= ID / n % 4; i++) atomic_inc(out + ID);
            }
            kernel void sides(global float *out, global float *in, int n) {
                float x = in[ID];
                if (ID / n % 2) { for (int i = 0; i < 200; i++) x = x * x + 1; }
                else { for (int i = 0; i < 200; i++) x = x * 3 - x * x; }
                out[ID] = x;
            }
            kernel void naive(global float *c, global float *a, int n) {
                int x = get_global_id(0), y = get_global_id(1);
                float sum = 0;
                for (int k = 0; k < n; k++) sum += a[y * n + k] * a[k * n + x];
                c[y * n + x] = sum;
            }
            kernel void tiled(global float *c, global float *a, int n) {
                local float left[16][16], right[16][16];
                int x = get_global_id(0), y = get_global_id(1), i = get_local_id(0), j = get_local_id(1);
                float sum = 0;
                for (int start = 0; start < n; start += 16) {
                    left[j][i] = a[y * n + start + i];
                    right[j][i] = a[(start + j) * n + x];
                    barrier(CLK_LOCAL_MEM_FENCE);
                    for (int k = 0; k < 16; k++) sum += left[j][k] * right[k][i];
                    barrier(CLK_LOCAL_MEM_FENCE);
                }
                c[y * n + x] = sum;
            }
            """;

    private static final List<String> KEYS =
            Stream.of(Counter.values()).map(Counter::key).toList();
    private static final Emulator EMULATOR =
            Emulator.builder().cache(null).threads(2).profile().open();
    private static final Program PROGRAM = EMULATOR.build(SOURCE, "");

    @AfterAll
    static void close() {
        EMULATOR.close();
    }

    private static Map<String, Long> measure(Emulator emulator, Program program, String kernel, Range range, int n) {
        Map<String, Long> counts = new TreeMap<>();
        KEYS.forEach(key -> counts.put(key, -emulator.counter(key)));
        try (Buffer out = emulator.allocate(4 << 20);
                Buffer in = emulator.allocate(4 << 20)) {
            program.kernel(kernel).launch(range, out, in, n);
        }
        KEYS.forEach(key -> counts.merge(key, emulator.counter(key), Long::sum));
        return counts;
    }

    private static Map<String, Long> measure(String kernel, Range range, int n) {
        return measure(EMULATOR, PROGRAM, kernel, range, n);
    }

    /**
     * Four wavefronts each load 64 floats and store 64 side by side, which is 4 lines of 64 bytes. At a stride of 256
     * the loads cover 256 KiB, which is 4 pages.
     */
    @ParameterizedTest
    @CsvSource({"0,20,17,2", "1,32,32,2", "2,48,48,2", "16,272,272,2", "256,272,272,5"})
    void stridesDecideTheTransactions(int stride, long transactions, long lines, long pages) {
        assertThat(measure("strided", Range.of(256).inGroupsOf(64), stride))
                .containsEntry("globalBytes", 256L * 8)
                .containsEntry("floatOperations", 256L * 2)
                .containsEntry("floatInstructions", 256L)
                .containsEntry("globalRequests", 8L)
                .containsEntry("transactions", transactions)
                .containsEntry("l1Misses", transactions)
                .containsEntry("l2Misses", lines)
                .containsEntry("memoryBytes", 64 * lines)
                .containsEntry("tlbMisses", pages)
                .containsEntry("pageFaults", pages)
                .containsEntry("divergentBranches", 0L);
    }

    @Test
    void eachWorkItemRunsEachInstructionOfAKernelWithoutBranches() {
        String text = Emulator.disassemble(PROGRAM.binary());
        long instructions = text.substring(
                        text.indexOf("{", text.indexOf("kernel &strided")),
                        text.indexOf("};", text.indexOf("kernel &strided")))
                .lines()
                .map(String::strip)
                .filter(line -> line.endsWith(";") && !line.matches("(loc|pragma)\\b.*"))
                .count();
        assertThat(instructions).isGreaterThan(5);
        assertThat(measure("strided", Range.of(100_000).inGroupsOf(100), 1))
                .containsEntry("instructions", 100_000 * instructions)
                .containsEntry("controlInstructions", 100_000L)
                .containsEntry("wavefrontInstructions", 2000 * instructions);
    }

    /** Each half of the wavefront stores 32 words, in 32 / gcd(stride, 32) banks. All lanes then load one word. */
    @ParameterizedTest
    @CsvSource({"1,0", "2,2", "3,0", "8,14", "32,62"})
    void stridesDecideTheBankConflicts(int stride, long conflicts) {
        assertThat(measure("banked", Range.of(64).inGroupsOf(64), stride))
                .containsEntry("localRequests", 2L)
                .containsEntry("localBytes", 512L)
                .containsEntry("barriers", 64L)
                .containsEntry("bankConflicts", conflicts);
    }

    /** The work-items take 1 to 4 turns, 2.5 on average. Mixed in one wavefront, they part after each of the first 3. */
    @ParameterizedTest
    @CsvSource({"1,16,12", "64,10,0"})
    void aWavefrontTakesTheTurnsOfItsSlowestLane(int run, long requests, long divergences) {
        assertThat(measure("turns", Range.of(256).inGroupsOf(64), run))
                .containsEntry("atomics", 640L)
                .containsEntry("globalRequests", requests)
                .containsEntry("divergentBranches", divergences);
    }

    @Test
    void theModelRanksKnownPairs() {
        Range line = Range.of(1 << 15).inGroupsOf(256);
        assertThat(2 * measure("strided", line, 1).get("cycles"))
                .isLessThan(measure("strided", line, 32).get("cycles"));
        assertThat(1.5 * measure("sides", line, 64).get("cycles"))
                .isLessThan(measure("sides", line, 1).get("cycles"));
        Range square = Range.of(256, 256).inGroupsOf(16, 16);
        assertThat(1.5 * measure("tiled", square, 256).get("cycles"))
                .isLessThan(measure("naive", square, 256).get("cycles"));
    }

    @ParameterizedTest
    @CsvSource({"1,interpreter", "3,simd"})
    void countsDependNeitherOnThreadsNorOnTheTier(int threads, String tier) {
        Range range = Range.of(1 << 17).inGroupsOf(128);
        try (Emulator other = Emulator.builder()
                .cache(null)
                .threads(threads)
                .tier(tier)
                .profile()
                .open()) {
            assertThat(measure(other, other.load(PROGRAM.binary()), "turns", range, 3))
                    .isEqualTo(measure("turns", range, 3));
        }
    }

    @Test
    void aSampledLaunchStillRunsEachWorkItemOnce() {
        try (Buffer out = EMULATOR.allocate(4 * 300_001)) {
            PROGRAM.kernel("turns").launch(Range.of(300_001), out, null, 1);
            assertThat(out.memory().toArray(ValueLayout.JAVA_INT))
                    .isEqualTo(IntStream.range(0, 300_001).map(i -> i % 4 + 1).toArray());
        }
        assertThatThrownBy(() -> EMULATOR.counter("speed")).hasMessageContaining("no counter");
    }
}
