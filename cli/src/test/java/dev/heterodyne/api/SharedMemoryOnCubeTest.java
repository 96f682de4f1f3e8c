package dev.heterodyne.api;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The cube as a device: eight nodes, each with room for sixteen pages. */
class SharedMemoryOnCubeTest {
    private static final String SOURCE = """
            kernel void interleave(global uchar *bytes) {
                size_t at = get_local_id(0) * get_num_groups(0) + get_group_id(0);
                bytes[at] += at % 251;
            }
            kernel void tickets(global int *counter, global int *owner) {
                owner[atomic_inc(counter)] = get_global_id(0);
            }
            kernel void mixed(global int *a) {
                global int *mine = a + get_global_id(0);
                *mine = 5;
                int old = atomic_add(mine, 2);
                *mine = *(volatile global int *)mine * 10 + old;
            }
            kernel void relay(global atomic_int *turn, global int *sums) {
                int me = get_num_groups(0) - 1 - get_group_id(0), stale = sums[me + 16];
                while (atomic_load_explicit(turn, memory_order_acquire, memory_scope_device) != me) {}
                sums[me + 1] = sums[me] + me + stale;
                atomic_store_explicit(turn, me + 1, memory_order_release, memory_scope_device);
            }
            kernel void wander(global int *a, int n) {
                for (int pass = 0; pass < 2; pass++)
                    for (int i = get_global_id(0); i < n; i += 512) a[i] += i;
            }
            kernel void straddle(global uchar *bytes) {
                typedef struct __attribute__((packed)) { uchar skipped; double value; } odd;
                ((global odd *)bytes)[get_global_id(0)].value += get_global_id(0);
            }
            kernel void overrun(global int *a, int zero) {
                a[get_global_id(0)] = 7 + 1 / zero * 0;
            }
            kernel void aligned(global int *a) {
                int wide[3] __attribute__((aligned(256)));
                int *volatile address = wide;
                *a = 1 + (size_t)address % 256;
            }
            """;

    private static final List<String> faults = new ArrayList<>();
    private static Path platform;
    private static Emulator emulator;
    private static Program program;

    private static Emulator open(int threads) {
        return Emulator.builder()
                .device("ncube")
                .platform(platform)
                .cache(null)
                .threads(threads)
                .profile()
                .faults(faults::add)
                .open();
    }

    @BeforeAll
    static void build(@TempDir Path directory) throws Exception {
        platform = Files.writeString(directory.resolve("platform.json"), """
                {"agents": {"ncube": {"computeUnits": 8, "timing": {"pageCacheBytes": 65536}}}}
                """);
        emulator = open(2);
        program = emulator.build(SOURCE, "-cl-std=CL2.0");
    }

    @AfterAll
    static void close() {
        emulator.close();
    }

    private static int[] ints(Buffer buffer) {
        return buffer.memory().toArray(JAVA_INT);
    }

    @Test
    void neighbouringBytesOfEightWritersAreAllKept() {
        Buffer bytes = emulator.allocate(8 * 1000);
        bytes.memory().fill((byte) 1);
        program.kernel("interleave").launch(Range.of(8 * 1000).inGroupsOf(1000), bytes);
        for (int i = 0; i < 8 * 1000; i++) {
            assertThat(bytes.memory().get(JAVA_BYTE, i)).isEqualTo((byte) (1 + i % 251));
        }
    }

    private static List<Object> drawTickets(Emulator on, Program from) {
        long before = on.counter("atomics");
        Buffer owners = on.allocate(4 * 256);
        from.kernel("tickets").launch(Range.of(256).inGroupsOf(8), on.allocate(4), owners);
        assertThat(on.counter("atomics") - before).isEqualTo(256);
        return List.of(IntStream.of(ints(owners)).boxed().toArray());
    }

    @Test
    void atomicsAreOrderedAtTheHomeByModelledTime() {
        List<Object> order = drawTickets(emulator, program);
        assertThat(order)
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 256).boxed().toList());
        try (Emulator alone = open(1)) {
            assertThat(drawTickets(alone, alone.load(program.binary()))).isEqualTo(order);
        }
    }

    @Test
    void aWorkItemsPlainAndAtomicAccessesSeeEachOther() {
        Buffer words = emulator.allocate(4 * 32);
        program.kernel("mixed").launch(Range.of(32).inGroupsOf(4), words);
        assertThat(ints(words)).containsOnly(75);
    }

    @Test
    void anAcquireSeesWhatWasWrittenBeforeARelease() {
        Buffer sums = emulator.allocate(4 * 32);
        program.kernel("relay").launch(Range.of(8).inGroupsOf(1), emulator.allocate(4), sums);
        assertThat(ints(sums)).startsWith(0, 0, 1, 3, 6, 10, 15, 21, 28);
    }

    @Test
    void aNodeWithoutRoomSendsItsChangesHomeFirst() {
        int count = 40 * 1024;
        Buffer words = emulator.allocate(4L * count);
        program.kernel("wander").launch(Range.of(3).inGroupsOf(1), words, count);
        assertThat(ints(words))
                .isEqualTo(IntStream.range(0, count)
                        .map(i -> i % 512 < 3 ? 2 * i : 0)
                        .toArray());
    }

    @Test
    void anAccessMayCrossPages() {
        Buffer bytes = emulator.allocate(9 * 2048);
        program.kernel("straddle").launch(Range.of(2048).inGroupsOf(64), bytes);
        for (int i = 0; i < 2048; i++) {
            assertThat(bytes.memory().get(java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED, 9L * i + 1))
                    .isEqualTo(i);
        }
    }

    @Test
    void aPrivateVariableIsAlignedAsItAsks() {
        Buffer word = emulator.allocate(4);
        program.kernel("aligned").launch(Range.of(1), word);
        assertThat(ints(word)).containsExactly(1);
    }

    @Test
    void anOverrunIsReportedOnceAndNotPerformed() {
        Buffer words = emulator.allocate(4 * 10);
        program.kernel("overrun").launch(Range.of(12).inGroupsOf(12), words, 0);
        assertThat(ints(words)).containsOnly(7);
        assertThat(faults)
                .singleElement()
                .asString()
                .contains(
                        ":29: kernel overrun: write of 4 bytes at offset 40 is out of bounds", "argument a (40 bytes)");
    }

    /** Node 0 is the home of the one page. Node 1 gets the dispatch, asks, gets the page, sends its changes, has them acknowledged, and reports. */
    @Test
    void theCountersOfTwoGroupsAreThoseWorkedOutOnPaper() {
        long messages = emulator.counter("messages");
        long pageFaults = emulator.counter("pageFaults");
        program.kernel("interleave").launch(Range.of(4).inGroupsOf(2), emulator.allocate(4));
        assertThat(emulator.counter("messages") - messages).isEqualTo(6);
        assertThat(emulator.counter("pageFaults") - pageFaults).isEqualTo(2);
    }
}
