package dev.heterodyne.pacdsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.compiler.Switch;
import dev.heterodyne.compiler.Target;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.run.EngineOptions;
import dev.heterodyne.core.run.Grid;
import dev.heterodyne.core.run.LoadedProgram;
import dev.heterodyne.core.run.Tier;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.KernelDispatch;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.Region;
import dev.heterodyne.memory.Window;
import dev.heterodyne.pacdsp.compiler.PacdspTarget;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** Runs kernels that take an input buffer, an output buffer and an int: on the chip, or on the IR's interpreter. */
final class CompiledProgram implements AutoCloseable {
    static final int BUFFER_BYTES = 1 << 15;

    private final AddressSpace memory = new AddressSpace();
    final List<String> faults = new CopyOnWriteArrayList<>();
    private final Driver driver;
    private final Region input;
    private final Region output;
    private final Region arguments;
    LaunchProfile profile;

    CompiledProgram() throws Exception {
        Window.open();
        driver = new Driver(
                memory,
                Board.CHIP,
                new EngineOptions(1, Tier.INTERPRETER, faults::add),
                (_, _, heard) -> profile = heard);
        input = memory.allocate(BUFFER_BYTES, 128);
        output = memory.allocate(BUFFER_BYTES, 128);
        arguments = memory.allocate(128, 128);
        arguments.segment().setAtIndex(ValueLayout.JAVA_LONG, 6, input.base());
        arguments.segment().setAtIndex(ValueLayout.JAVA_LONG, 7, output.base());
    }

    static KernelCompiler.Source resource(String name) throws IOException {
        try (InputStream text = CompiledProgram.class.getResourceAsStream(name)) {
            return new KernelCompiler.Source(name, text.readAllBytes());
        }
    }

    static Program translate(String source) throws CompileException {
        return translate(new KernelCompiler.Source("test.cl", source.getBytes(UTF_8)));
    }

    static Program translate(KernelCompiler.Source source) throws CompileException {
        List<Program> seen = new ArrayList<>();
        Target keeper = new Target() {
            @Override
            public String name() {
                return "ir";
            }

            @Override
            public byte[] generate(Program program) {
                seen.add(program);
                return new byte[0];
            }
        };
        new KernelCompiler(keeper, null).build(source, "-cl-std=CL2.0 -w");
        return seen.getFirst();
    }

    Executable load(Program program, Switch... switches) throws Exception {
        return load(new PacdspTarget().generate(program, Set.of(switches)));
    }

    Executable load(byte[] image) throws Exception {
        return driver.load(image);
    }

    LoadedProgram interpreted(Program program) throws Exception {
        return driver.engine.load(program);
    }

    void setInput(byte[] bytes, int number) {
        input.segment().copyFrom(MemorySegment.ofArray(bytes));
        arguments.segment().setAtIndex(ValueLayout.JAVA_INT, 16, number);
    }

    ByteBuffer run(Executable image, String name, Grid grid) throws Exception {
        Executable.Kernel kernel = image.kernels().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
        output.segment().fill((byte) 0);
        driver.dispatch(new KernelDispatch(
                grid.dimensions(),
                grid.groupX(),
                grid.groupY(),
                grid.groupZ(),
                grid.gridX(),
                grid.gridY(),
                grid.gridZ(),
                0,
                0,
                kernel.handle(),
                arguments.base()));
        return result();
    }

    ByteBuffer run(LoadedProgram program, String name, Grid grid) throws Exception {
        output.segment().fill((byte) 0);
        program.kernel(name).run(grid, arguments.base(), program.kernel(name).groupBytes());
        return result();
    }

    private ByteBuffer result() {

        return ByteBuffer.wrap(output.segment().toArray(ValueLayout.JAVA_BYTE)).order(ByteOrder.LITTLE_ENDIAN);
    }

    long count(Counter counter) {
        return profile.lines.values().stream()
                .mapToLong(counts -> counts.get(counter))
                .sum();
    }

    @Override
    public void close() {
        driver.close();
        List.of(input, output, arguments).forEach(memory::release);
    }
}
