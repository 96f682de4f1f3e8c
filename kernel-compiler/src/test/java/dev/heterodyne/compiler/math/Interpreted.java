package dev.heterodyne.compiler.math;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.compiler.math.Samples.Arguments;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.pass.Inliner;
import dev.heterodyne.core.run.Engine;
import dev.heterodyne.core.run.EngineOptions;
import dev.heterodyne.core.run.Grid;
import dev.heterodyne.core.run.Tier;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.Region;
import java.util.ArrayList;
import java.util.List;

/** Runs a library function in the interpreter, one work-item for each sample. Every value travels as a double. */
final class Interpreted {
    private static final int RECORD_BYTES = 2 * Double.BYTES;

    private Interpreted() {}

    static double apply(String name, double x, double y) throws Exception {
        return apply(name, List.of(new Arguments(x, y)))[0];
    }

    static double[] apply(String name, List<Arguments> samples) throws Exception {
        Program program = new Program();
        program.functions().add(kernelCalling(MathLibrary.find(name).orElseThrow()));
        Inliner.run(program.functions().getFirst(), _ -> true);

        AddressSpace memory = new AddressSpace();
        Region records = memory.allocate((long) samples.size() * RECORD_BYTES, Double.BYTES);
        Region kernarg = memory.allocate(Long.BYTES, Long.BYTES);
        kernarg.segment().set(JAVA_LONG, 0, records.base());
        for (int i = 0; i < samples.size(); i++) {
            records.segment().setAtIndex(JAVA_DOUBLE, 2L * i, samples.get(i).x());
            records.segment().setAtIndex(JAVA_DOUBLE, 2L * i + 1, samples.get(i).y());
        }
        List<String> faults = new ArrayList<>();
        try (Engine engine = new Engine(memory, new EngineOptions(1, Tier.INTERPRETER, faults::add))) {
            engine.load(program).kernel("apply").run(new Grid(1, 1, 1, 1, samples.size(), 1, 1), kernarg.base(), 0);
        }
        assertThat(faults).isEmpty();

        double[] results = new double[samples.size()];
        for (int i = 0; i < results.length; i++) {
            results[i] = records.segment().getAtIndex(JAVA_DOUBLE, 2L * i);
        }
        memory.release(records);
        memory.release(kernarg);
        return results;
    }

    private static Function kernelCalling(Function function) {
        Function kernel = Function.kernel("apply");
        Variable records = new Variable("records", Space.KERNARG, Long.BYTES, Long.BYTES);
        records.setPointee(Space.GLOBAL);
        kernel.variables().add(records);
        Builder b = new Builder(kernel, kernel.newBlock());
        Instr offset = b.op(Op.MUL, b.convert(Op.ZEXT, Type.I64, b.query(Op.GLOBAL_ID, 0)), b.i64(RECORD_BYTES));
        Instr record = b.op(Op.ADD, b.load(Space.KERNARG, Cell.I64, b.addressOf(records)), offset);
        Instr[] args = new Instr[function.params().size()];
        for (int i = 0; i < args.length; i++) {
            Instr value = b.load(Space.GLOBAL, Cell.F64, b.op(Op.ADD, record, b.i64((long) i * Double.BYTES)));
            args[i] = convert(b, value, function.params().get(i).type());
        }
        b.store(Space.GLOBAL, Cell.F64, record, convert(b, b.call(function, args), Type.F64));
        b.ret();
        return kernel;
    }

    private static Instr convert(Builder b, Instr value, Type to) {
        Op op = to == Type.I32 ? Op.F_TO_S : value.type() == Type.I32 ? Op.S_TO_F : Op.F_RESIZE;
        return value.type() == to ? value : b.convert(op, to, value);
    }
}
