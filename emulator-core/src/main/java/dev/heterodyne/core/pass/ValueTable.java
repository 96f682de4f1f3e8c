package dev.heterodyne.core.pass;

import dev.heterodyne.core.analysis.Dominators;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The pure instructions seen so far on a walk of the dominator tree in preorder, found by what they compute. */
final class ValueTable {
    private final Dominators dominators;
    private final Map<Key, Entry> known = new HashMap<>();

    private record Entry(Instr value, Block block) {}

    ValueTable(Dominators dominators) {
        this.dominators = dominators;
    }

    /** The value that is known in the block to be what a computation yields. */
    @Nullable
    Instr find(Key computation, Block block) {
        Entry entry = known.get(computation);
        return entry != null && dominators.dominates(entry.block(), block) ? entry.value() : null;
    }

    /** An older entry can be overwritten, because the walk has left its subtree for good. */
    void remember(Key computation, Instr value, Block block) {
        known.put(computation, new Entry(value, block));
    }

    /** Whether an instruction yields the same wherever it stands. Arguments never change during a launch. */
    static boolean isMovable(Instr instr) {
        if (instr.op() != Op.LOAD || instr.space() != Space.KERNARG) {
            return instr.op().isPure();
        }
        return FixedAddress.variableOf(instr.arg(0)) != null && FixedAddress.isInside(instr);
    }

    static boolean commutes(Op op) {
        return switch (op) {
            case ADD, MUL, MULHI_S, MULHI_U, MIN_S, MIN_U, MAX_S, MAX_U, AND, OR, XOR, EQ, NE, FADD, FMUL, FEQ, FNE ->
                true;
            default -> false;
        };
    }

    /** What an instruction computes. */
    static final class Key {
        private final Op op;
        private final Type type;
        private final @Nullable Object detail;
        private final int first;
        private final int second;
        private final int third;

        Key(Instr instr) {
            op = instr.op();
            type = instr.type();
            detail = op == Op.LOAD ? instr.cell() : instr.detail();
            int a = instr.argCount() > 0 ? instr.arg(0).id() : (int) instr.immediate();
            int b = instr.argCount() > 1 ? instr.arg(1).id() : 0;
            boolean swap = a > b && commutes(op);
            first = swap ? b : a;
            second = swap ? a : b;
            third = instr.argCount() > 2 ? instr.arg(2).id() : 0;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key
                    && op == key.op
                    && type == key.type
                    && first == key.first
                    && second == key.second
                    && third == key.third
                    && Objects.equals(detail, key.detail);
        }

        @Override
        public int hashCode() {
            return ((first * 8191 + second) * 8191 + third) * 127 + op.hashCode() + Objects.hashCode(detail);
        }
    }
}
