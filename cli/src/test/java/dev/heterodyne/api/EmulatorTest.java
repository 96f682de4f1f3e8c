package dev.heterodyne.api;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.heterodyne.TimeLimits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmulatorTest {
    private static final String COUNT =
            "kernel void count(global int *a, int n) { a[get_global_id(0)] = n + get_global_id(0); }";

    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final List<String> faults = new CopyOnWriteArrayList<>();
    private final Emulator.Builder builder = Emulator.builder()
            .cache(null)
            .output(new PrintStream(output, false, UTF_8))
            .faults(faults::add);

    @AutoClose
    private final Emulator emulator = builder.open();

    @Test
    void everyKindOfArgumentReachesTheKernel() {
        Program program = emulator.build("""
                kernel void k(global double *out, char c, local char *bytes, short s, local long *longs, long l,
                              float f, double d, uchar2 pair, constant int *absent) {
                  bytes[get_local_id(0)] = c;
                  longs[get_local_id(0)] = l;
                  barrier(CLK_LOCAL_MEM_FENCE);
                  out[get_global_id(0)] = bytes[2] + s + longs[0] + f + d + pair.y + (absent == 0) + EXTRA;
                }
                """, "-DEXTRA=1000");
        Buffer out = emulator.allocate(3 * Double.BYTES);
        Object[] arguments = {
            out, (byte) -1, new Local(3), (short) 20, new Local(24), 300L, 0.5f, 0.25, new byte[] {9, 4}, null
        };
        program.kernel("k").launch(Range.of(3).inGroupsOf(3), arguments);
        assertThat(out.memory().toArray(JAVA_DOUBLE)).containsOnly(1324.75);
        assertThat(faults).isEmpty();
    }

    @Test
    void aBinaryRunsOnAnotherEmulator() {
        byte[] binary = emulator.build(COUNT, "").binary();
        try (Emulator other = builder.threads(1).tier("interpreter").open()) {
            Buffer buffer = other.allocate(3 * Integer.BYTES);
            other.load(binary).kernel("count").launch(Range.of(3), buffer, 10);
            assertThat(buffer.memory().toArray(JAVA_INT)).containsExactly(10, 11, 12);
        }
    }

    @Test
    void printfAndFaultsGoWhereTheyWereSent() {
        emulator.build("""
                        kernel __attribute__((reqd_work_group_size(1, 1, 1))) void k(global int *a) {
                          printf("%d\\n", 4 + a[1]);
                        }
                        """, "").kernel("k").launch(Range.of(2), emulator.allocate(4));
        assertThat(output.toString(UTF_8)).isEqualTo("4\n4\n");
        assertThat(faults).singleElement().asString().contains(":2");
    }

    @Test
    void wrongArgumentsAreRefusedByName() {
        Kernel count = emulator.build(COUNT, "").kernel("count");
        Buffer buffer = emulator.allocate(4);
        Range one = Range.of(1);
        assertThatThrownBy(() -> count.launch(one, buffer)).hasMessage("kernel count takes 2 arguments, not 1");
        assertThatThrownBy(() -> count.launch(one, 1, 1)).hasMessageContainingAll("'a'", "a Buffer or null");
        assertThatThrownBy(() -> count.launch(one, buffer, 1L)).hasMessageContainingAll("'n'", "4 bytes, not 8");
        assertThatThrownBy(() -> count.launch(one, buffer, 1f)).hasMessageContainingAll("'n'", "an integer");
    }

    @Test
    void whatIsClosedCannotBeUsed() {
        Kernel count = emulator.build(COUNT, "").kernel("count");
        Buffer closed = emulator.allocate(4);
        Buffer open = emulator.allocate(4);
        closed.close();
        assertThatThrownBy(() -> count.launch(Range.of(1), closed, 1)).hasMessageContaining("buffer is closed");
        emulator.close();
        assertThatThrownBy(() -> open.memory().get(JAVA_INT, 0)).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> count.launch(Range.of(1), open, 1)).hasMessage("the program is closed");
        assertThatThrownBy(() -> emulator.allocate(4)).hasMessage("the emulator is closed");
    }

    @Test
    void closingABufferGivesItsMemoryBack(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(
                directory.resolve("p.json"), "{\"agents\": {\"hsail\": {\"globalMemoryBytes\": 4096}}}");
        try (Emulator small = builder.platform(file).open()) {
            Buffer all = small.allocate(4096);
            assertThatThrownBy(() -> small.allocate(1)).hasMessageContaining("used up");
            all.close();
            assertThat(small.allocate(4096).memory().byteSize()).isEqualTo(4096);
        }
    }

    @Test
    void aLaunchThatTimesOutSaysWhereAndLeavesTheEmulatorUsable() throws Exception {
        assertThat(TimeLimits.raisedUntil(message -> message.contains(":2"), this::timeOutAndLaunchAgain))
                .contains("timed out", "spin", ":2");
    }

    @Test
    void aKernelHasADefaultQueueAndAnEndlessChainOfChildrenCanBeStopped() throws Exception {
        Kernel chain = emulator.build("""
                void follow(global int *a, int left) {
                  a[0]++;
                  if (left != 1) enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ follow(a, max(left - 1, 0)); });
                }
                kernel void chain(global int *a, int n) { follow(a, n); }
                """, "-cl-std=CL2.0").kernel("chain");
        Buffer count = emulator.allocate(Integer.BYTES);
        var endless = new FutureTask<>(() -> chain.launch(Range.of(1), count, 0), null);
        Thread launcher = Thread.ofPlatform().start(endless);
        while (count.memory().get(JAVA_INT, 0) < 100 && !endless.isDone()) {
            Thread.sleep(1);
        }
        launcher.interrupt();
        assertThatThrownBy(endless::get).hasMessageContaining("interrupted");
        count.memory().fill((byte) 0);
        chain.launch(Range.of(1), count, 5);
        assertThat(count.memory().get(JAVA_INT, 0)).isEqualTo(5);
    }

    private String timeOutAndLaunchAgain(int seconds) {
        try (Emulator limited = builder.timeout(Duration.ofSeconds(seconds)).open()) {
            Kernel spin = limited.build(
                            "kernel void spin(volatile global int *a) {\n while (!a[0]) {}\n a[1] = 2; }", "")
                    .kernel("spin");
            Buffer buffer = limited.allocate(8);
            String message = assertThrows(EmulatorException.class, () -> spin.launch(Range.of(1), buffer))
                    .getMessage();
            if (message.contains(":2")) {
                buffer.memory().set(JAVA_INT, 0, 1);
                spin.launch(Range.of(1), buffer);
                assertThat(buffer.memory().toArray(JAVA_INT)).containsExactly(1, 2);
            }
            return message;
        }
    }
}
