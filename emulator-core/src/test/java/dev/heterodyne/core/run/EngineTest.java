package dev.heterodyne.core.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.text.IrParser;
import dev.heterodyne.core.launch.Extents;
import dev.heterodyne.core.launch.GuestMemory;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Region;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Kernels with answers worked out by hand, on every tier. Semicolons stand for line ends. */
@Timeout(120)
@ParameterizedClass
@EnumSource(names = {"INTERPRETER", "SCALAR", "SIMD"})
class EngineTest {
    @Parameter
    Tier tier;

    private static final String OUT = "kernarg @out size 8 align 8 to global;";
    private static final String START = "b0:; %arg = address_of i64 @out; %out = load i64 kernarg i64 %arg;"
            + "%id = global_id i32 0; %wide = zext i64 %id; %offset = shl i64 %wide 2:i32; %own = add i64 %out %offset;";

    private static String text(String declarations, String body) {
        return ("kernel @k {;" + OUT + declarations + ";" + START + body + ";}").replace(';', '\n');
    }

    private KernelHarness.Result run(String text, Grid grid, Object... arguments) throws Exception {
        return KernelHarness.run(KernelCase.of(text, grid, arguments), tier, 3);
    }

    @Test
    void everyWorkItemOfAGridWithPartialGroupsRunsOnce() throws Exception {
        String kernel = text("", """
                %y = global_id i32 1; %z = global_id i32 2; %plane = mul i32 %z 70:i32; %row = add i32 %plane %y
                %bytes = mul i32 %row 44:i32; %far = zext i64 %bytes; %cell = add i64 %own %far
                %old = atomic i32 global add relaxed agent %cell 1:i32; return
                """);
        KernelHarness.Result result = run(kernel, new Grid(3, 4, 3, 2, 11, 70, 5), new byte[11 * 70 * 5 * 4]);
        assertThat(result.ints(0)).containsOnly(1);
        assertThat(result.faults()).isEmpty();
    }

    @Test
    void aSharedCounterGivesEachWorkItemATicketOfItsOwn() throws Exception {
        String kernel = text("", """
                %odd = and i32 %id 1:i32; %c = eq i1 %odd 0:i32; branch %c take done
                take:; %ticket = atomic i32 global add relaxed agent %out 4:i32; %far = zext i64 %ticket
                %slot = add i64 %out %far; %cell = add i64 %slot 4:i64; store global i32 %cell %id; jump done
                done:; return
                """);
        int[] out = run(kernel, KernelCase.line(200, 50), new byte[404]).ints(0);
        assertThat(out[0]).isEqualTo(400);
        assertThat(Arrays.copyOfRange(out, 1, 101))
                .containsExactlyInAnyOrder(
                        IntStream.range(0, 100).map(i -> 2 * i).toArray());
    }

    @Test
    void aBarrierOrdersLocalMemoryAndKeepsEachWorkItemsValues() throws Exception {
        String kernel = text("group @tile size 16 align 4", """
                %lid = local_id i32 0; %tile = address_of i32 @tile; %at = shl i32 %lid 2:i32; %mine = add i32 %tile %at
                store group i32 %mine %id; barrier 1
                %across = xor i32 %at 12:i32; %theirs = add i32 %tile %across; %got = load i32 group i32 %theirs
                store global i32 %own %got; return
                """);
        assertThat(run(kernel, KernelCase.line(8, 4), new byte[32]).ints(0)).containsExactly(3, 2, 1, 0, 7, 6, 5, 4);
    }

    @Test
    void workItemsThatMeetDifferentNumbersOfBarriersAllFinish() throws Exception {
        String kernel = text("", """
                jump loop; loop:; %i = phi i32 b0 0:i32 more %next; %c = lt_s i1 %i %id; branch %c more done
                more:; barrier 1; %next = add i32 %i 1:i32; jump loop; done:; store global i32 %own %i; return
                """);
        assertThat(run(kernel, KernelCase.line(4, 4), new byte[16]).ints(0)).containsExactly(0, 1, 2, 3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %p = add i64 %out 13:i64; store global i32 %p 1:i32 at "a.cl" 7; %v = clz i32 -1:i32 | write of 4 bytes at offset 13 is out of bounds of the global buffer of argument out (16 bytes); it was not performed
            %p = add i64 %out -1:i64; %v = load i32 global u8 %p at "a.cl" 7 | read of 1 byte at offset -1 is out of bounds of the global buffer of argument out (16 bytes); it gave zero
            %v = load i32 global i32 -2:i64 at "a.cl" 7 | read of 4 bytes at address 0xfffffffffffffffe is outside every allocation; it gave zero
            %p = add i64 %out 2:i64; %v = atomic i32 global add relaxed agent %p 1:i32 at "a.cl" 7 | atomic write of 4 bytes at offset 2 is misaligned in the global buffer of argument out (16 bytes); it gave zero
            %a = address_of i32 @first; %p = add i32 %a 4:i32; %v = load i32 group i32 %p at "a.cl" 7 | read of 4 bytes at offset 4 is out of bounds of local variable first (4 bytes); it gave zero
            %v = load i32 private i32 0x7fffffff:i32 at "a.cl" 7 | read of 4 bytes at offset 2147483647 is out of bounds of private memory (0 bytes); it gave zero
            store global i32 %arg 1:i32 at "a.cl" 7; %v = clz i32 -1:i32 | write of 4 bytes at offset 0 is not allowed in argument variable out (8 bytes, read-only); it was not performed
            """)
    void aBadAccessIsNotPerformedAndIsReportedOnce(String access, String report) throws Exception {
        String kernel = text(
                "group @first size 4 align 4; group @second size 4 align 4",
                access + "; %r = add i32 %v 5:i32; store global i32 %own %r; return");
        KernelHarness.Result result = run(kernel, KernelCase.line(4, 1), new byte[16]);
        assertThat(result.ints(0)).containsExactly(5, 5, 5, 5);
        assertThat(result.faults()).containsExactly("a.cl:7: kernel k: " + report);
    }

    @Test
    void aNullArgumentIsNamed() throws Exception {
        assertThat(run(text("", "store global i32 %own 1:i32; return"), KernelCase.line(4, 1), 0L)
                        .faults())
                .singleElement()
                .asString()
                .contains("argument out, which is null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %p = add i64 4:i64 %own                                                      | out
            %p = and i64 %own -4:i64                                                     | out
            %c = eq i1 %id 0:i32; %p = select i64 %c %own 0:i64                          | out
            %d = sub i64 %own %out; %p = add i64 %other %d                               | other
            %d = and i64 %out 3:i64; %p = add i64 %other %d                              | other
            jump l; l:; %p = phi i64 b0 %out l %n; %n = add i64 %p 4:i64; branch 1:i1 l e; e: | out
            jump l; l:; %p = phi i64 b0 %out l %q; %q = phi i64 b0 %other l %p; branch 1:i1 l e; e: |
            %d = sub i64 %other %out; %p = add i64 %own %d                               |
            %d = xor i64 %out %other; %p = add i64 %out %d                               |
            %p = load i64 global i64 %out                                                |
            """)
    void anAccessIsHeldToAnArgumentOnlyWhenItsOriginIsCertain(String address, String argument) {
        String body = "%a = address_of i64 @other; %other = load i64 kernarg i64 %a;" + address
                + "; store global i32 %p 0:i32; return";
        Function kernel = IrParser.parse(text("kernarg @other size 8 align 8 to global", body))
                .functions()
                .getFirst();
        Layout layout = new Layout(kernel, Map.of());
        List<Instr> last = kernel.blocks().getLast().body();
        int extent = Extents.of(kernel, layout).extentOf(last.get(last.size() - 2));
        assertThat(
                        extent == Layout.LOOKED_UP
                                ? null
                                : layout.extents().get(extent).variable().name())
                .isEqualTo(argument);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            private @huge size 9000000000 align 4 | return | 1 | bytes of private memory for a work-group; the limit is
            group @huge size 2000000000 align 4 | return | 1 | bytes of local memory for a work-group; the limit is
            slot i32 | return | 0 | needs groups of 1 to
            slot i32 | trap at "a.cl" 9 | 1 | kernel k reached a trap or unreachable code at a.cl:9
            slot i32 | call @f; return; }; function @f void {; b0:; call @f at "a.cl" 2; return | 1 | a.cl:2: recursive call of f
            """)
    void whatCannotRunIsAborted(String declaration, String body, int groupSize, String complaint) {
        assertThatThrownBy(() -> run(text(declaration, body), KernelCase.line(1, groupSize), new byte[4]))
                .isInstanceOf(KernelAbort.class)
                .hasMessageContaining(complaint);
    }

    /** An engine with one kernel, whose argument points to a counter. */
    private final class Bench implements AutoCloseable {
        final AddressSpace memory = new AddressSpace();
        final Engine engine = new Engine(memory, new EngineOptions(3, tier, fault -> {}));
        final Region arguments = memory.allocate(8, 8);
        final Region counter = memory.allocate(4, 4);
        final LoadedKernel kernel;

        Bench(String body) throws OutOfGuestMemoryException {
            arguments.segment().set(ValueLayout.JAVA_LONG, 0, counter.base());
            String counted = "%old = atomic i32 global add relaxed agent %out 1:i32;" + body;
            kernel = engine.load(IrParser.parse(text("", counted))).kernel("k");
        }

        FutureTask<Void> start(Grid grid, int launches) {
            FutureTask<Void> task = new FutureTask<>(() -> {
                for (int i = 0; i < launches; i++) {
                    kernel.run(grid, arguments.base(), 0);
                }
                return null;
            });
            new Thread(task).start();
            return task;
        }

        long count() {
            return GuestMemory.atomic(Atomic.Kind.LOAD, Type.I32, counter.base(), 0, 0);
        }

        void awaitCount(int count) throws InterruptedException {
            while (count() < count) {
                Thread.sleep(1);
            }
        }

        @Override
        public void close() {
            engine.close();
        }
    }

    @Test
    void anEndlessKernelIsStoppedOnEveryThreadAndSaysWhereItWas() throws Exception {
        try (Bench bench = new Bench("jump spin; spin:; jump spin at \"a.cl\" 4")) {
            FutureTask<Void> launch = bench.start(KernelCase.line(10_000, 1), 1);
            bench.awaitCount(3);
            assertThat(bench.engine.interrupt())
                    .singleElement()
                    .asString()
                    .startsWith("kernel k was interrupted at a.cl:4");
            assertThatThrownBy(launch::get).hasCauseInstanceOf(KernelAbort.class);
            assertThat(bench.engine.interrupt()).isEmpty();
        }
    }

    @Test
    void aGridOfMoreGroupsThanAnIntCanCountStartsAndCanBeStopped() throws Exception {
        try (Bench bench = new Bench("return")) {
            FutureTask<Void> launch = bench.start(new Grid(2, 1, 1, 1, -1, 1000, 1), 1);
            bench.awaitCount(1000);
            assertThat(bench.engine.interrupt()).hasSize(1);
            assertThatThrownBy(launch::get).hasCauseInstanceOf(KernelAbort.class);
            bench.counter.segment().fill((byte) 0);
            bench.start(KernelCase.line(5, 1), 1).get();
            assertThat(bench.count()).isEqualTo(5);
        }
    }

    @Test
    void launchesFromSeveralThreadsShareThePool() throws Exception {
        try (Bench bench = new Bench("return")) {
            List<FutureTask<Void>> launches = new ArrayList<>();
            for (int i = 0; i < 4; i++) {
                launches.add(bench.start(KernelCase.line(8000, 16), 10));
            }
            for (FutureTask<Void> launch : launches) {
                launch.get();
            }
            assertThat(bench.count()).isEqualTo(4 * 10 * 8000);
        }
    }

    /** Each launch breaks something that the code made for earlier ones took for granted. */
    @Test
    void codeMadeForOneLaunchIsNotUsedWhereItsAssumptionsFail() throws Exception {
        String kernel = text(
                "kernarg @n size 4 align 4",
                "%a = address_of i64 @n; %n = load i32 kernarg i32 %a; %v = add i32 %n %id; store global i32 %own %v; return");
        AddressSpace memory = new AddressSpace();
        List<String> faults = new ArrayList<>();
        try (Engine engine = new Engine(memory, new EngineOptions(1, tier, faults::add))) {
            LoadedKernel loaded = engine.load(IrParser.parse(kernel)).kernel("k");
            Region arguments = memory.allocate(16, 8);
            int[][] launches = {{64, 64, 0}, {64, 64, 7}, {96, 96, 7}, {70, 70, 1}, {128, 100, 0}, {64, 64, 0}};
            for (int[] launch : launches) {
                Region out = memory.allocate(4L * launch[1], 4);
                arguments.segment().set(ValueLayout.JAVA_LONG, 0, out.base());
                arguments.segment().set(ValueLayout.JAVA_INT, 8, launch[2]);
                loaded.run(KernelCase.line(launch[0], 2), arguments.base(), 0);
                assertThat(out.segment().toArray(ValueLayout.JAVA_INT))
                        .containsExactly(IntStream.range(launch[2], launch[2] + launch[1])
                                .toArray());
            }
        }
        assertThat(faults).singleElement().asString().contains("at offset 400 is out of bounds");
    }

    @Test
    void aWildArgumentAddressIsRefused() throws Exception {
        try (Bench bench = new Bench("return")) {
            assertThatThrownBy(() -> bench.kernel.run(KernelCase.line(1, 1), bench.arguments.base() + 1, 0))
                    .hasMessageContaining("arguments outside every allocation");
        }
    }
}
