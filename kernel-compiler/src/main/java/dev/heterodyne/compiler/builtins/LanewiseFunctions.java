package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Instr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A family of built-ins that work on each lane of a vector apart. */
abstract class LanewiseFunctions {
    final Call call;
    final Emitter code;
    final Element element;
    private int lane;

    LanewiseFunctions(Call call) {
        this.call = call;
        this.code = call.code();
        this.element = call.element();
    }

    /** Emits the current lane's result. If the name is not in this family it emits nothing and returns null. */
    abstract @Nullable Instr lowerLane() throws CompileException;

    final @Nullable List<Instr> lower() throws CompileException {
        List<Instr> results = new ArrayList<>();
        for (lane = 0; lane < call.width(); lane++) {
            Instr result = lowerLane();
            if (result == null) {
                return null;
            }
            results.add(result);
        }
        return results;
    }

    final int lane() {
        return lane;
    }

    /** The current lane of the first argument, extended if it is narrow. */
    final Instr x() throws CompileException {
        return call.lane(0, lane, element);
    }

    final Instr y() throws CompileException {
        return call.lane(1, lane, element);
    }

    final Instr z() throws CompileException {
        return call.lane(2, lane, element);
    }
}
