package dev.heterodyne.compiler.narrow;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.pass.Inliner;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Replaces each 64-bit division and remainder by a loop that shifts and subtracts. */
final class LongDivision {
    private LongDivision() {}

    static void expand(Function function) {
        Map<Op, Function> routines = new EnumMap<>(Op.class);
        for (Block block : function.blocks()) {
            Builder ir = new Builder(function, block);
            for (Instr instr : block.takeBody()) {
                Op op = instr.op();
                if (instr.type() == Type.I64
                        && (op == Op.DIV_S || op == Op.DIV_U || op == Op.REM_S || op == Op.REM_U)) {
                    ir.setLocation(instr.location());
                    instr.replaceWith(ir.call(routines.computeIfAbsent(op, LongDivision::routine), instr.args()));
                } else {
                    block.append(instr);
                }
            }
        }
        Inliner.run(function, routines::containsValue);
    }

    private static Function routine(Op op) {
        Function routine = Function.function(op.name(), Type.I64, List.of(Type.I64, Type.I64));
        Builder ir = new Builder(routine, routine.newBlock());
        Instr dividend = routine.params().get(0);
        Instr divisor = routine.params().get(1);
        boolean signed = op == Op.DIV_S || op == Op.REM_S;
        boolean remainder = op == Op.REM_S || op == Op.REM_U;
        Instr dividendSign = signed ? ir.op(Op.SHR_S, dividend, ir.i32(Long.SIZE - 1)) : ir.i64(0);
        Instr divisorSign = signed ? ir.op(Op.SHR_S, divisor, ir.i32(Long.SIZE - 1)) : ir.i64(0);
        Instr magnitude =
                divide(ir, withSign(ir, dividend, dividendSign), withSign(ir, divisor, divisorSign), remainder);
        Instr result = withSign(ir, magnitude, remainder ? dividendSign : ir.op(Op.XOR, dividendSign, divisorSign));
        ir.ret(ir.select(ir.op(Op.EQ, divisor, ir.i64(0)), ir.i64(0), result));
        return routine;
    }

    private static Instr withSign(Builder ir, Instr value, Instr sign) {
        return ir.op(Op.SUB, ir.op(Op.XOR, value, sign), sign);
    }

    /** The quotient enters the dividend's register from below as that leaves for the remainder's above. */
    private static Instr divide(Builder ir, Instr dividend, Instr divisor, boolean remainder) {
        Function routine = ir.function();
        int bits = routine.newSlot(Type.I64);
        int rest = routine.newSlot(Type.I64);
        int steps = routine.newSlot(Type.I32);
        Block loop = routine.newBlock();
        Block done = routine.newBlock();
        ir.set(bits, dividend);
        ir.jump(loop);
        ir.moveTo(loop);
        Instr entering = ir.op(Op.SHR_U, ir.get(bits), ir.i32(Long.SIZE - 1));
        Instr widened = ir.op(Op.OR, ir.op(Op.SHL, ir.get(rest), ir.i32(1)), entering);
        Instr fits = ir.op(Op.LE_U, divisor, widened);
        ir.set(rest, ir.select(fits, ir.op(Op.SUB, widened, divisor), widened));
        ir.set(bits, ir.op(Op.OR, ir.op(Op.SHL, ir.get(bits), ir.i32(1)), ir.select(fits, ir.i64(1), ir.i64(0))));
        ir.set(steps, ir.op(Op.ADD, ir.get(steps), ir.i32(1)));
        ir.branch(ir.op(Op.NE, ir.get(steps), ir.i32(Long.SIZE)), loop, done);
        ir.moveTo(done);
        return ir.get(remainder ? rest : bits);
    }
}
