package dev.heterodyne.compiler;

import dev.heterodyne.core.ir.Program;
import java.util.Set;

/** A machine that the compiler can generate code for. */
public interface Target {
    /** Its name on the command line and in cache keys. */
    String name();

    /** False if a fused multiply-add costs much more than its parts, so that the compiler is to form none. */
    default boolean favoursFusing() {
        return true;
    }

    /** Generates the binary that the machine's agent loads. It may change the program on the way. */
    byte[] generate(Program program) throws CompileException;

    default byte[] generate(Program program, Set<Switch> switches) throws CompileException {
        return generate(program);
    }
}
