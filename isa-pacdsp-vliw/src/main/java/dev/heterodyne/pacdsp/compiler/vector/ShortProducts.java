package dev.heterodyne.pacdsp.compiler.vector;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import dev.heterodyne.pacdsp.compiler.lower.Ranges;
import dev.heterodyne.pacdsp.isa.Opcode;
import java.util.List;

/** Multiplies the halves of words where they lie, since the multiplier can take them apart by itself. */
public final class ShortProducts {
    private final Ranges ranges = new Ranges();

    private ShortProducts() {}

    public static void run(Function function) {
        ShortProducts pass = new ShortProducts();
        List<Block> blocks = new Cfg(function).reversePostorder();
        pass.ranges.note(blocks);
        for (Block block : blocks) {
            Builder out = new Builder(function, block);
            for (Instr instr : block.takeBody()) {
                if (instr.op() == Op.MUL && pass.applies(instr.arg(0), instr.arg(1))) {
                    out.setLocation(instr.location());
                    instr.replaceWith(multiply(out, instr.arg(0), instr.arg(1)));
                } else {
                    block.append(instr);
                }
            }
        }
    }

    private boolean applies(Instr a, Instr b) {
        return (isLow(a) || isLow(b) || isHigh(a) || isHigh(b)) && isShort(a) && isShort(b);
    }

    private boolean isShort(Instr value) {
        return ranges.of(value).fitsSigned(Short.SIZE);
    }

    private static boolean isLow(Instr value) {
        return Intrinsics.opcodeOf(value) == Opcode.EXTRACT
                && value.arg(1).isConstant(Short.SIZE)
                && value.arg(2).isConstant(0);
    }

    private static boolean isHigh(Instr value) {
        return value.op() == Op.SHR_S && value.arg(1).isConstant(Short.SIZE);
    }

    /** Of two high halves one has to be moved down. The older is the likelier to serve other products too. */
    private static Instr multiply(Builder out, Instr a, Instr b) {
        if (isHigh(b) && (!isHigh(a) || a.id() < b.id())) {
            return Intrinsics.emit(out, Opcode.XFMUL, b.arg(0), low(a));
        }
        return isHigh(a)
                ? Intrinsics.emit(out, Opcode.XFMUL, a.arg(0), low(b))
                : Intrinsics.emit(out, Opcode.FMUL, low(a), low(b));
    }

    private static Instr low(Instr value) {
        return isLow(value) ? value.arg(0) : value;
    }
}
