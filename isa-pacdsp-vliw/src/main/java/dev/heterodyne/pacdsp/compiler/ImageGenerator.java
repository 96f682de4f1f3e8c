package dev.heterodyne.pacdsp.compiler;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.Switch;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.pacdsp.compiler.backend.Backend;
import dev.heterodyne.pacdsp.compiler.backend.Callee;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import dev.heterodyne.pacdsp.compiler.lower.SoftwareArithmetic;
import dev.heterodyne.pacdsp.image.Image;
import dev.heterodyne.pacdsp.image.Kernel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Compiles a program's functions, each after those that it calls. */
final class ImageGenerator {
    /** What a kernel that may recurse gets, beyond its own frame. */
    private static final int RECURSION_BYTES = 16 << 10;

    private final Program program;
    private final Set<Switch> switches;
    private final Image image = new Image();
    private final Backend backend = new Backend(image);
    private final Set<Function> started = new HashSet<>();

    ImageGenerator(Program program, Set<Switch> switches) {
        this.program = program;
        this.switches = switches;
    }

    Image generate() throws CompileException {
        image.adoptData(program);
        SoftwareArithmetic arithmetic = new SoftwareArithmetic();
        for (Function function : program.functions()) {
            compile(arithmetic.lower(function));
        }
        return image;
    }

    private void compile(Function function) throws CompileException {
        if (!started.add(function)) {
            return;
        }
        backend.labelOf(function);
        int words = function.params().stream()
                .mapToInt(parameter -> parameter.type() == Type.I64 ? 2 : 1)
                .sum();
        if (words > Callee.MOST_ARGUMENT_WORDS) {
            throw new CompileException("error: '" + function.name() + "' takes " + words
                    + " words of arguments, and the PACDSP passes at most " + Callee.MOST_ARGUMENT_WORDS + "\n");
        }
        Pipeline pipeline = new Pipeline(function, switches);
        Backend.Input input = pipeline.run();
        for (Function callee : Intrinsics.calleesOf(function)) {
            compile(callee);
        }
        Callee compiled = backend.compile(input);
        if (function.isKernel()) {
            List<Variable> variables = new ArrayList<>(function.variables());
            variables.removeIf(variable -> variable.space() == Space.PRIVATE);
            long stackBytes = compiled.stackBytes() + (compiled.bounded() ? 0 : RECURSION_BYTES);
            image.kernels()
                    .add(new Kernel(
                            function.name(),
                            backend.labelOf(function),
                            pipeline.mode(),
                            variables,
                            capped(stackBytes),
                            capped(pipeline.itemBytes())));
        }
    }

    /** The agent refuses what its local memory cannot hold, and names both sizes. */
    private static int capped(long bytes) {
        return (int) Math.min(bytes, Integer.MAX_VALUE);
    }
}
