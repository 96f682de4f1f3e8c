package dev.heterodyne.ncube.codegen;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A pass that replaces single instructions by others. */
abstract class Rewrite {
    final Function function;
    final Builder ir;

    Rewrite(Function function) {
        this.function = function;
        ir = new Builder(function, function.entry());
    }

    /** Emits what stands for an instruction, or returns null to keep it. */
    abstract @Nullable Instr replacement(Instr instr);

    final void run() {
        for (Block block : function.blocks()) {
            ir.moveTo(block);
            for (Instr instr : block.takeBody()) {
                ir.setLocation(instr.location());
                Instr replacement = replacement(instr);
                if (replacement == null) {
                    block.append(instr);
                } else {
                    instr.replaceWith(replacement);
                }
            }
        }
    }

    /** An integer operation with a constant. */
    final Instr op(Op op, Instr left, long right) {
        return ir.op(op, left, ir.constant(op.form() == Op.Form.SHIFT ? Type.I32 : left.type(), right));
    }

    final Instr call(String name, Type result, Instr... args) {
        return ir.call(
                Function.function(
                        name, result, Arrays.stream(args).map(Instr::type).toList()),
                args);
    }
}
