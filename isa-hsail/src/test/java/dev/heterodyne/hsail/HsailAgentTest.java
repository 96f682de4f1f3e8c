package dev.heterodyne.hsail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.core.ir.Space;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.KernelDispatch;
import java.util.List;
import org.junit.jupiter.api.Test;

class HsailAgentTest {
    private static KernelDispatch packet(long handle, int dimensions, int groupSize, int groupBytes, long arguments) {
        return new KernelDispatch(dimensions, groupSize, 1, 1, groupSize, 1, 1, 0, groupBytes, handle, arguments);
    }

    @Test
    void offersKernelsUnderTheirPlainNames() throws Exception {
        try (var device = new Device();
                Executable executable = device.agent.load(Samples.everything().brig())) {
            assertThat(executable.kernels()).singleElement().satisfies(kernel -> {
                assertThat(kernel.name()).isEqualTo(Sketch.KERNEL);
                assertThat(kernel.groupBytes()).isEqualTo(8);
            });
            assertThat(executable.notes()).containsExactly(List.of("note", "1"));
        }
    }

    @Test
    void aBadPacketGoesToTheErrorCallback() throws Exception {
        try (var device = new Device();
                var other = new Device()) {
            Executable executable = device.agent.load(Samples.everything().brig());
            long kernel = executable.kernels().getFirst().handle();
            long arguments = device.arguments(device.buffer(new long[8 * 256]));
            assertThat(device.submit(packet(kernel, 1, 256, 1 << 16, arguments)))
                    .isEmpty();
            assertThat(device.submit(packet(0, 1, 1, 8, arguments))).contains("kernel object 0, which is not loaded");
            assertThat(other.submit(packet(kernel, 1, 1, 8, arguments))).contains("not loaded");
            assertThat(device.submit(packet(kernel, 1, 257, 8, arguments))).contains("257 work-items", "is 256");
            assertThat(device.submit(packet(kernel, 1, 1, -1, arguments))).contains("4294967295 bytes of group memory");
            assertThat(device.submit(packet(kernel, 1, 1, 8, 16))).contains("arguments outside");
            assertThat(device.submit(packet(kernel, 2, 1, 8, arguments)))
                    .as("the kernel traps")
                    .contains("kernel k", "b.cl:7");
            executable.close();
            assertThat(device.submit(packet(kernel, 1, 1, 8, arguments))).contains("not loaded");
        }
    }

    @Test
    void variablesPastTheAgentsMemoryAreRefused() throws Exception {
        var sketch = new Sketch();
        sketch.ir.ret();
        Samples.variable(sketch, "vast", Space.GLOBAL, 1L << 35, 8);
        byte[] brig = sketch.brig();
        try (var device = new Device()) {
            assertThatThrownBy(() -> device.agent.load(brig))
                    .isInstanceOf(BadCodeException.class)
                    .hasMessageContaining("variable vast takes 34359738368 bytes");
        }
    }
}
