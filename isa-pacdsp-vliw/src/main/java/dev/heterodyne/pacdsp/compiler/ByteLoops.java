package dev.heterodyne.pacdsp.compiler;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import java.util.List;

/** The three functions of the C library that even freestanding C may call: memcpy, memmove and memset. */
final class ByteLoops {
    private ByteLoops() {}

    static Function named(String name) {
        Function function = Function.function(name, Type.I32, List.of(Type.I32, Type.I32, Type.I32));
        Instr to = function.params().get(0);
        Instr from = function.params().get(1);
        Instr length = function.params().get(2);
        Builder out = new Builder(function, function.newBlock());
        Block loop = function.newBlock();
        Block end = function.newBlock();
        out.branch(out.op(Op.EQ, length, out.i32(0)), end, loop);

        out.moveTo(loop);
        Instr done = out.phi(Type.I32);
        Instr next = out.op(Op.ADD, done, out.i32(1));
        done.addIncoming(function.entry(), out.i32(0));
        done.addIncoming(loop, next);
        Instr index = name.equals("memmove")
                ? out.select(out.op(Op.LT_U, from, to), out.op(Op.SUB, length, next), done)
                : done;
        Instr value = name.equals("memset") ? from : out.load(Space.PRIVATE, Cell.U8, out.op(Op.ADD, from, index));
        out.store(Space.PRIVATE, Cell.U8, out.op(Op.ADD, to, index), value);
        out.branch(out.op(Op.NE, next, length), loop, end);

        out.moveTo(end);
        out.ret(to);
        return function;
    }
}
