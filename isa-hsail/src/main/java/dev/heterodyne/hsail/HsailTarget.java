package dev.heterodyne.hsail;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.Target;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.hsail.brig.BrigWriter;
import dev.heterodyne.hsail.codegen.ModuleGenerator;

/** Generates BRIG 1.0 for the large model and the full profile. */
public final class HsailTarget implements Target {
    @Override
    public String name() {
        return "hsail";
    }

    @Override
    public byte[] generate(Program program) throws CompileException {
        return BrigWriter.write(ModuleGenerator.generate(program));
    }
}
