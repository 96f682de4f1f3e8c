package dev.heterodyne.compiler.narrow;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.pass.RemoveDeadCode;
import java.util.BitSet;
import java.util.List;

/**
 * What split code calls where a whole I64 remains. A target turns each call into moves between registers. The bodies say
 * what they mean, so that split code can still be interpreted.
 */
public final class Halves {
    public static final Function LOW = half("__low", 0);
    public static final Function HIGH = half("__high", Integer.SIZE);
    /** Takes the low half and the high half. */
    public static final Function JOIN = join();
    /** The high half of every variable's address. Only the target knows it, so this one has no body. */
    public static final Function WINDOW = Function.function("__window", Type.I32, List.of());

    private Halves() {}

    public static boolean isMarker(Instr instr) {
        return calls(instr, LOW) || calls(instr, HIGH) || calls(instr, JOIN) || calls(instr, WINDOW);
    }

    public static boolean calls(Instr instr, Function marker) {
        return instr.op() == Op.CALL && instr.callee() == marker;
    }

    private static Function half(String name, int shift) {
        Function function = Function.function(name, Type.I32, List.of(Type.I64));
        Builder ir = new Builder(function, function.newBlock());
        ir.ret(ir.convert(Op.NARROW, Type.I32, ir.op(Op.SHR_U, function.params().getFirst(), ir.i32(shift))));
        return function;
    }

    private static Function join() {
        Function function = Function.function("__join", Type.I64, List.of(Type.I32, Type.I32));
        Builder ir = new Builder(function, function.newBlock());
        Instr low = ir.convert(Op.ZEXT, Type.I64, function.params().get(0));
        Instr high = ir.convert(Op.ZEXT, Type.I64, function.params().get(1));
        ir.ret(ir.op(Op.OR, low, ir.op(Op.SHL, high, ir.i32(Integer.SIZE))));
        return function;
    }

    /** Dead code keeps its calls, so the markers that nothing uses have to be dropped here. */
    static void dropUnused(Function function) {
        for (boolean dropped = true; dropped; ) {
            RemoveDeadCode.run(function);
            BitSet used = new BitSet();
            for (Block block : function.blocks()) {
                noteOperands(block.phis(), used);
                noteOperands(block.body(), used);
            }
            dropped = false;
            for (Block block : function.blocks()) {
                dropped |= block.body().removeIf(instr -> isMarker(instr) && !used.get(instr.id()));
            }
        }
    }

    private static void noteOperands(List<Instr> instrs, BitSet used) {
        for (Instr instr : instrs) {
            for (int i = 0; i < instr.argCount(); i++) {
                used.set(instr.arg(i).id());
            }
        }
    }
}
