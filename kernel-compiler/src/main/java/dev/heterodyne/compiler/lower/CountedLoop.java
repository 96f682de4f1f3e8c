package dev.heterodyne.compiler.lower;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;

/** A loop whose index runs from zero to below a count. What is emitted between construction and end is its body. */
final class CountedLoop {
    private final Builder builder;
    private final Block header;
    private final Block exit;
    private final Instr index;

    CountedLoop(Builder builder, Instr count) {
        this.builder = builder;
        Block before = builder.block();
        header = builder.function().newBlock();
        Block body = builder.function().newBlock();
        exit = builder.function().newBlock();
        builder.jump(header);
        builder.moveTo(header);
        index = builder.phi(count.type());
        index.addIncoming(before, builder.constant(count.type(), 0));
        builder.branch(builder.op(Op.LT_U, index, count), body, exit);
        builder.moveTo(body);
    }

    Instr index() {
        return index;
    }

    /** A new phi at the top of the loop, whose operands the caller gives. */
    Instr carried(Type type) {
        Instr phi = builder.function().create(Op.PHI, type, 0, null, builder.location());
        header.append(phi);
        return phi;
    }

    void end() {
        index.addIncoming(builder.block(), builder.op(Op.ADD, index, builder.constant(index.type(), 1)));
        builder.jump(header);
        builder.moveTo(exit);
    }
}
