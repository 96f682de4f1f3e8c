package dev.heterodyne.compiler.image;

import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.function.Supplier;

/**
 * Emits IR, and computes at once what is constant. So a constant sampler leaves no code for the other modes, and the
 * host gets a fill colour's pixel from the code that kernels use.
 */
final class Folder {
    final Builder builder;

    Folder(Builder builder) {
        this.builder = builder;
    }

    Instr integer(int value) {
        return builder.i32(value);
    }

    Instr real(double value) {
        return builder.real(Type.F32, value);
    }

    Instr op(Op op, Instr... args) {
        return make(op, op.isComparison() ? Type.I1 : args[0].type(), args);
    }

    /** An operation whose second operand is a constant of the first one's type. */
    Instr with(Op op, Instr x, double constant) {
        return op(op, x, x.type().isFloat() ? real(constant) : builder.constant(x.type(), (long) constant));
    }

    Instr make(Op op, Type type, Instr... args) {
        long[] bits = new long[3];
        for (int i = 0; i < args.length; i++) {
            if (!args[i].isConstant()) {
                return builder.emit(op, type, 0, null, args);
            }
            bits[i] = args[i].immediate();
        }
        return builder.constant(type, Arithmetic.evaluate(op, type, args[0].type(), bits[0], bits[1], bits[2]));
    }

    Instr select(Instr condition, Instr ifTrue, Instr ifFalse) {
        if (condition.isConstant()) {
            return condition.isConstant(0) ? ifFalse : ifTrue;
        }
        return builder.select(condition, ifTrue, ifFalse);
    }

    Instr both(Instr first, Instr second) {
        return first.isConstant() ? select(first, second, first) : op(Op.AND, first, second);
    }

    Instr hasFlag(Instr word, int flag) {
        return with(Op.NE, with(Op.AND, word, flag), 0);
    }

    Instr byteOf(Instr word, int index) {
        return with(Op.AND, with(Op.SHR_U, word, index * Byte.SIZE), 0xFF);
    }

    /** Two branches, and the values of the one that is taken. */
    Instr[] choose(Instr condition, Supplier<Instr[]> ifTrue, Supplier<Instr[]> ifFalse) {
        if (condition.isConstant()) {
            return condition.isConstant(0) ? ifFalse.get() : ifTrue.get();
        }
        Block first = builder.function().newBlock();
        Block second = builder.function().newBlock();
        Block join = builder.function().newBlock();
        builder.branch(condition, first, second);
        builder.moveTo(first);
        Instr[] firstValues = ifTrue.get();
        Block firstEnd = builder.block();
        builder.jump(join);
        builder.moveTo(second);
        Instr[] secondValues = ifFalse.get();
        Block secondEnd = builder.block();
        builder.jump(join);
        builder.moveTo(join);
        Instr[] merged = firstValues.clone();
        for (int i = 0; i < merged.length; i++) {
            if (firstValues[i] != secondValues[i]) {
                merged[i] = builder.phi(firstValues[i].type());
                merged[i].addIncoming(firstEnd, firstValues[i]);
                merged[i].addIncoming(secondEnd, secondValues[i]);
            }
        }
        return merged;
    }
}
