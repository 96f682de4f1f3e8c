package dev.heterodyne.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A launch file prints what {@code oclgrind-kernel} prints. */
class OclgrindComparisonTest extends Sandbox {
    private static final String EVERY_FORM = """
            k 4 2 1  2 2 1 # sizes
            <size=32 fill=0 dump>
            <size=3 ro dump hex> -3 41 7f
            <size=2 hex dump> ff 0x0a
            <size=32 range=-1:1:2 dump>
            <size=16 dump hex> 0.1 1e300
            <size=16>
            <size=8> 7 -2
            <null>
            <size=8 dump ushort> 1 -1 010 +5
            <size=16 float wo dump range=0:0.1:0.3>
            """;

    @BeforeEach
    void writeKernel() throws Exception {
        requireTool("oclgrind-kernel");
        write("k.cl", """
                typedef struct { int a, b; } Pair;
                kernel void k(global float *f, global char *c, global uchar *u, global long4 *l, global double *d,
                              local int *shared, int2 n, global int *absent, constant Pair *p, global int *raw) {
                  int i = get_local_id(0) + 2 * get_local_id(1);
                  shared[i] = n.x * i + n.y;
                  barrier(CLK_LOCAL_MEM_FENCE);
                  f[get_global_id(0) + 4 * get_global_id(1)] = shared[3 - i] / 7.0f;
                  if (get_global_id(0) + get_global_id(1) == 0) {
                    l[0] *= (long)p->b << 20;
                    printf("%u dimensions, %d\\n", get_work_dim(), absent == 0);
                  }
                }
                kernel void keep(global double *d, global float *f) { f[0] = NAN; f[1] = -INFINITY; f[2] = -0.0f; }
                """);
    }

    private void assertSameOutput(String ourProgram, String launch) throws Exception {
        write("theirs.sim", "k.cl " + launch + "\n");
        write("ours.sim", ourProgram + " " + launch + "\n");
        Result theirs = execute("oclgrind-kernel", "theirs.sim");
        assertThat(theirs.out()).as(theirs.err()).contains("Argument");
        assertThat(heterodyne("run", "--", "ours.sim")).isEqualTo(Result.printing(theirs.out()));
    }

    @Test
    void forEveryFormOfArgument() throws Exception {
        assertSameOutput("k.cl", EVERY_FORM);
    }

    @Test
    void withABinaryAsTheProgram() throws Exception {
        heterodyne("compile", "--target", "hsail", "-o", "k.bin", "k.cl");
        assertSameOutput("k.bin", EVERY_FORM);
    }

    @Test
    void forFloatingPointNumbersOfEveryMagnitude() throws Exception {
        var random = new Random(1);
        double[] edges = {0, 1e-4, 9.999995e-5, 1e-5, 999_999.5, 999_999.4, 100_000.5, 100_001.5, 1e6, 1e-30};
        String values = DoubleStream.concat(
                        DoubleStream.of(edges),
                        DoubleStream.generate(() -> random.nextGaussian() * Math.pow(10, random.nextInt(-12, 12))))
                .limit(1000)
                .mapToObj(Double::toString)
                .collect(Collectors.joining(" "));
        // Oclgrind cannot read two headers from one line.
        assertSameOutput("k.cl", "keep 1 1 1 1 1 1 <size=8000 dump> " + values + "\n<size=4012 dump> 0 0 0 " + values);
    }
}
