package dev.heterodyne.ncube.codegen;

import dev.heterodyne.compiler.lower.PlainUnit;
import dev.heterodyne.compiler.narrow.Halves;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.List;

/** Calls that stand for a few instructions. */
final class Markers {
    /** A division that may fault. As a call it stays where it is, where the IR's own might be moved out of its guard. */
    static final Function DIVIDE = Function.function("divide", Type.I32, List.of(Type.I32, Type.I32));

    static final Function REMAINDER = Function.function("remainder", Type.I32, List.of(Type.I32, Type.I32));

    private Markers() {}

    static boolean isMarker(Instr instr) {
        return Halves.isMarker(instr)
                || Halves.calls(instr, DIVIDE)
                || Halves.calls(instr, REMAINDER)
                || (instr.op() == Op.CALL && instr.callee().name().equals(PlainUnit.VARIABLE_ARGUMENTS));
    }
}
