package dev.heterodyne.pacdsp.compiler;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.Switch;
import dev.heterodyne.compiler.Target;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.pacdsp.image.ImageWriter;
import java.util.Set;

/** Generates an image for the PACDSP. */
public final class PacdspTarget implements Target {
    @Override
    public String name() {
        return "pacdsp";
    }

    @Override
    public byte[] generate(Program program) throws CompileException {
        return generate(program, Set.of());
    }

    @Override
    public byte[] generate(Program program, Set<Switch> switches) throws CompileException {
        return ImageWriter.write(new ImageGenerator(program, switches).generate());
    }
}
