package dev.heterodyne.compiler.serial;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.List;

/** A loop over the work-items of the group: rows outside, and dimension 0 inside. A group is never empty. */
final class ItemLoop {
    final Instr x;
    final Instr y;
    final Instr z;

    /** The work-item's number within the group. */
    final Instr linear;

    /** Where a work-item goes when its turn is over. */
    final Block latch;

    /** Where control goes after the last work-item. It is left empty. */
    final Block after;

    /** Ends the builder's block with the way in, and moves the builder to the start of a turn. */
    ItemLoop(Builder out) {
        Function function = out.function();
        Instr width = out.query(Op.CURRENT_GROUP_SIZE, 0);
        Block before = out.block();
        Block row = function.newBlock();
        Block item = function.newBlock();
        latch = function.newBlock();
        Block rowLatch = function.newBlock();
        after = function.newBlock();
        out.jump(row);

        out.moveTo(row);
        y = counter(out, before);
        z = counter(out, before);
        Instr rowStart = counter(out, before);
        out.jump(item);

        out.moveTo(item);
        x = counter(out, row);
        linear = out.op(Op.ADD, rowStart, x);

        out.moveTo(latch);
        Instr nextX = out.op(Op.ADD, x, out.i32(1));
        x.addIncoming(latch, nextX);
        out.branch(out.op(Op.LT_S, nextX, width), item, rowLatch);

        out.moveTo(rowLatch);
        Instr nextY = out.op(Op.ADD, y, out.i32(1));
        Instr samePlane = out.op(Op.LT_S, nextY, out.query(Op.CURRENT_GROUP_SIZE, 1));
        Instr nextZ = out.select(samePlane, z, out.op(Op.ADD, z, out.i32(1)));
        y.addIncoming(rowLatch, out.select(samePlane, nextY, out.i32(0)));
        z.addIncoming(rowLatch, nextZ);
        rowStart.addIncoming(rowLatch, out.op(Op.ADD, rowStart, width));
        out.branch(out.op(Op.LT_S, nextZ, out.query(Op.CURRENT_GROUP_SIZE, 2)), row, after);

        out.moveTo(item);
    }

    private static Instr counter(Builder out, Block from) {
        Instr phi = out.phi(Type.I32);
        phi.addIncoming(from, out.i32(0));
        return phi;
    }

    /** What a query for a local or a global id gives in this loop. */
    Instr id(Builder out, Instr query) {
        int dimension = (int) query.immediate();
        Instr local = List.of(x, y, z).get(dimension);
        if (query.op() == Op.LOCAL_ID) {
            return local;
        }
        Instr first = out.op(Op.MUL, out.query(Op.GROUP_ID, dimension), out.query(Op.GROUP_SIZE, dimension));
        return out.op(Op.ADD, first, local);
    }
}
