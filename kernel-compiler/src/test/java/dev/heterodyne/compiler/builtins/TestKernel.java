package dev.heterodyne.compiler.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.ir.text.Verifier;
import dev.heterodyne.core.pass.Inliner;
import dev.heterodyne.core.run.Engine;
import dev.heterodyne.core.run.EngineOptions;
import dev.heterodyne.core.run.Grid;
import dev.heterodyne.core.run.Tier;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.Region;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A kernel that a test writes from built-in calls, and runs on the interpreter. */
final class TestKernel implements CallContext {
    static final long[] GLOBAL_OFFSETS = {100, 2000, 1L << 40};

    final Builder builder;
    final List<String> formats = new ArrayList<>();
    final Map<Instr, String> knownStrings = new HashMap<>();
    final List<Instr> constantPointers = new ArrayList<>();
    Region printf;

    private final AddressSpace memory = new AddressSpace();
    private final Function function = Function.kernel("test");
    private final List<Region> buffers = new ArrayList<>();
    private List<List<Instr>> arguments;

    TestKernel() {
        builder = new Builder(function, function.newBlock());
    }

    Region allocate(long bytes) throws Exception {
        return memory.allocate(bytes, 128);
    }

    /** Passes a buffer as the next kernel argument, and gives its address inside the kernel. */
    Instr pass(Region region) {
        Variable argument = variable(Space.KERNARG, 8);
        argument.setPointee(Space.GLOBAL);
        buffers.add(region);
        return builder.load(Space.KERNARG, Cell.I64, builder.addressOf(argument));
    }

    Variable variable(Space space, int bytes) {
        Variable variable = new Variable("v" + function.variables().size(), space, bytes, 8);
        function.variables().add(variable);
        return variable;
    }

    List<Instr> call(String symbol, List<List<Instr>> values) throws CompileException {
        arguments = values;
        return Builtins.lower(builder, symbol, values, this).orElseThrow(() -> new AssertionError(symbol));
    }

    List<Instr> callWithScalars(String symbol, Instr... scalars) throws CompileException {
        return call(symbol, Arrays.stream(scalars).map(List::of).toList());
    }

    Function finish() {
        builder.ret();
        Verifier.verify(function);
        return function;
    }

    void run(int items) throws Exception {
        run(new Grid(1, 1, 1, 1, items, 1, 1));
    }

    /** Fails if the kernel touches memory that it should not. */
    void run(Grid grid) throws Exception {
        Inliner.run(finish(), callee -> true);
        Program program = new Program();
        program.functions().add(function);
        Region kernarg = allocate(8L * buffers.size() + 8);
        for (int i = 0; i < buffers.size(); i++) {
            kernarg.segment()
                    .setAtIndex(ValueLayout.JAVA_LONG, i, buffers.get(i).base());
        }
        List<String> faults = new ArrayList<>();
        try (Engine engine = new Engine(memory, new EngineOptions(1, Tier.INTERPRETER, faults::add))) {
            var kernel = engine.load(program).kernel("test");
            kernel.run(grid, kernarg.base(), kernel.groupBytes());
        }
        assertThat(faults).isEmpty();
    }

    @Override
    public Instr globalOffset(int dimension) {
        return builder.i64(GLOBAL_OFFSETS[dimension]);
    }

    @Override
    public Instr printfBuffer() {
        return pass(printf);
    }

    @Override
    public int formatNumber(String format) {
        formats.add(format);
        return formats.size() - 1;
    }

    @Override
    public String constantString(int argument) {
        return knownStrings.get(arguments.get(argument).getFirst());
    }

    @Override
    public boolean isConstantPointer(int argument) {
        return constantPointers.contains(arguments.get(argument).getFirst());
    }
}
