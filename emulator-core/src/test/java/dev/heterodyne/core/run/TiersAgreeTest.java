package dev.heterodyne.core.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import dev.heterodyne.core.simd.HostVectors;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

/** Translated code against the plain interpretation of random kernels. {@code -Dscale=N} runs N times as many. */
class TiersAgreeTest {
    private static final int SCALE = Integer.getInteger("scale", 1);

    /** Enough statements to pass HotSpot's 8,000 bytes for a compiled method and the JVM's 65,535 for any. */
    private static final int SCALAR_STATEMENTS_PAST_LIMITS = 250;

    private static final int VECTOR_STATEMENTS_PAST_LIMITS = 30;

    private static void assertAgrees(KernelCase launch, KernelHarness.Result actual, int seed) throws Exception {
        assertThat(actual.differenceFrom(KernelHarness.runUnoptimised(launch)))
                .as("seed %d", seed)
                .isEmpty();
    }

    private static void needVectors() {
        assumeTrue(HostVectors.areUsable(), "this processor has neither AVX2 nor AVX-512");
    }

    @Test
    void scalarCodeAgrees() throws Exception {
        for (int seed = 0; seed < 100 * SCALE; seed++) {
            KernelCase launch = RandomKernels.generate(seed);
            assertAgrees(launch, KernelHarness.run(launch, Tier.SCALAR, 2), seed);
        }
    }

    @Test
    void vectorCodeAgreesAtEveryWidthAndOnEveryAxis() throws Exception {
        needVectors();
        for (int seed = 0; seed < 30 * SCALE; seed++) {
            KernelCase launch = RandomKernels.generate(seed, 5);
            assertAgrees(
                    launch,
                    KernelHarness.runLanes(launch, seed / 5 % launch.grid().dimensions(), 4 << (seed % 5)),
                    seed);
        }
    }

    @Test
    void vectorCodeAgreesOnceHotSpotHasCompiledIt() throws Exception {
        needVectors();
        for (int seed = 100; seed < 100 + 10 * SCALE; seed++) {
            KernelCase launch = RandomKernels.generate(seed, 5);
            KernelHarness.Result result = KernelHarness.run(launch, Tier.SIMD, 2);
            assertThat(result.explanations().getFirst())
                    .as("seed %d", seed)
                    .containsAnyOf("work-items at a time", "too narrow", "may wait");
            assertAgrees(launch, result, seed);
        }
    }

    /** An intrinsic that C2 fails to replace leaves the results right, and boxes a vector each time that it runs. */
    @Test
    void compiledVectorCodeKeepsItsVectorsInRegisters() throws Exception {
        needVectors();
        String kernel = """
                kernel @k {; kernarg @out size 8 align 8 to global
                b0:; %arg = address_of i64 @out; %out = load i64 kernarg i64 %arg; %id = global_id i32 0; jump loop
                loop:; %x = phi i32 b0 %id next %y; %odd = and i32 %x 1:i32; %c = eq i1 %odd 0:i32; branch %c next up
                up:; %less = sub i32 %x 1:i32; jump next
                next:; %even = phi i32 loop %x up %less; %y = shr_u i32 %even 1:i32; %more = lt_s i1 9:i32 %y
                branch %more loop done
                done:; %old = atomic i32 global xor relaxed agent %out %y; return; }
                """.replace(';', '\n');
        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int items = 1 << 23;
        KernelCase launch = KernelCase.of(kernel, KernelCase.line(items, 64), new byte[4]);
        long before = threads.getCurrentThreadAllocatedBytes();
        KernelHarness.Result result = KernelHarness.run(launch, Tier.SIMD, 1);
        assertThat(result.explanations().getFirst()).contains("work-items at a time");
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(2L * items);
    }

    /** The first vectors draw with some lanes idle, and the rest with all. */
    @Test
    void lanesDrawFromACounterInOrder() throws Exception {
        needVectors();
        String kernel = """
                kernel @k {; kernarg @out size 8 align 8 to global
                b0:; %arg = address_of i64 @out; %out = load i64 kernarg i64 %arg; %id = global_id i32 0
                %some = rem_u i32 %id 3:i32; %late = shr_u i32 %id 6:i32; %any = or i32 %some %late
                %c = eq i1 %any 0:i32; branch %c done draw
                draw:; %ticket = atomic i32 global add acquire_release agent %out 4:i32
                %cell = add i64 %out 4:i64; %bias = atomic i32 global add acquire agent %cell 0:i32
                %wide = zext i64 %ticket; %row = add i64 %out 8:i64; %place = add i64 %row %wide
                %value = add i32 %id %bias; store global i32 %place %value; jump done
                done:; return; }
                """.replace(';', '\n');
        byte[] out = new byte[4 * 258];
        out[4] = 77;
        KernelCase launch = KernelCase.of(kernel, KernelCase.line(256, 64), out);
        KernelHarness.Result expected = KernelHarness.run(launch, Tier.INTERPRETER, 1);
        assertThat(KernelHarness.runLanes(launch, 0, 16).buffers()).isEqualTo(expected.buffers());
    }

    @Test
    void aKernelTooLargeForOneMethodRunsAsScalarCode() throws Exception {
        KernelCase launch = RandomKernels.generate(3, SCALAR_STATEMENTS_PAST_LIMITS);
        KernelHarness.Result result = KernelHarness.runLanes(launch, 0, 1);
        assertThat(result.explanations().getFirst()).doesNotStartWith("1 ");
        assertAgrees(launch, result, 3);
    }

    @Test
    void aKernelTooLargeForOneMethodRunsAsVectorCode() throws Exception {
        needVectors();
        KernelCase launch = RandomKernels.generate(2, VECTOR_STATEMENTS_PAST_LIMITS);
        KernelHarness.Result result = KernelHarness.runLanes(launch, 0, 16);
        assertThat(result.explanations().getFirst()).doesNotStartWith("1 ");
        assertAgrees(launch, result, 2);
    }
}
