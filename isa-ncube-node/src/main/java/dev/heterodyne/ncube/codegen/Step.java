package dev.heterodyne.ncube.codegen;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.ncube.isa.Opcode;
import dev.heterodyne.ncube.isa.Operation;
import java.util.List;

/** One item of a function's code. Labels are numbers. */
sealed interface Step {
    /** An instruction, and how many loops are around it. */
    record Perform(Opcode opcode, List<Argument> arguments, Location location, int depth) implements Step {}

    record Label(int number) implements Step {}

    record Jump(int label) implements Step {}

    /** The opposite is given since, after a comparison of reals, it is not the one for integers. */
    record Branch(Operation condition, Operation opposite, int label) implements Step {}

    /** The whole epilogue. */
    record Return() implements Step {}
}
