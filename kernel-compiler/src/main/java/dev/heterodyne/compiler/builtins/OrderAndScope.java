package dev.heterodyne.compiler.builtins;

import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Ordering.Order;
import dev.heterodyne.core.ir.Ordering.Scope;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * A {@code memory_order} and a {@code memory_scope}. The IR wants constants, so where they are values there is a branch
 * to an instruction for each pair that is possible. If they later prove to be constant, the optimiser leaves one.
 */
final class OrderAndScope {
    // An order is held as a set of these two, which is also its place among Order's constants.
    static final int ACQUIRES = 1;
    static final int RELEASES = 2;
    static final int BOTH = ACQUIRES | RELEASES;

    // Clang's values of memory_scope.
    static final int WORK_GROUP = 1;
    static final int DEVICE = 2;
    private static final int ALL_DEVICES = 3;
    private static final int SUB_GROUP = 4;
    private static final List<Scope> SCOPES = List.of(Scope.WORK_ITEM, Scope.WORK_GROUP, Scope.AGENT, Scope.SYSTEM);

    private final Emitter code;
    private final Builder builder;
    private final Instr order;
    private final Instr scope;

    OrderAndScope(Emitter code, Instr order, Instr memoryScope) {
        this.code = code;
        this.order = order;
        builder = code.builder();
        // A sub-group is the whole work-group.
        Instr isSubGroup = code.folded(Op.EQ, memoryScope, builder.i32(SUB_GROUP));
        Instr bounded = code.folded(Op.MIN_U, memoryScope, builder.i32(ALL_DEVICES));
        scope = code.chosen(isSubGroup, builder.i32(WORK_GROUP), bounded);
    }

    /**
     * What a {@code memory_order} does, of that which an operation can. Clang numbers relaxed 0, and acquire, release,
     * acq_rel and seq_cst from 2. The IR's acquires and releases are all sequentially consistent.
     */
    static Instr effectsOf(Emitter code, Instr memoryOrder, int possible) {
        Builder builder = code.builder();
        Instr rank = code.folded(Op.SUB, code.folded(Op.MAX_U, memoryOrder, builder.i32(1)), builder.i32(1));
        return code.folded(Op.AND, code.folded(Op.MIN_U, rank, builder.i32(BOTH)), builder.i32(possible));
    }

    Instr atomic(Atomic.Kind kind, Space space, Type type, Instr... addressAndOperands) {
        List<Block> arms = new ArrayList<>();
        List<Instr> results = new ArrayList<>();
        for (Ordering ordering : branch(arms)) {
            builder.moveTo(arms.get(results.size()));
            results.add(builder.atomic(new Atomic(space, kind, ordering), type, addressAndOperands.clone()));
        }
        if (arms.size() == 1) {
            return results.getFirst();
        }
        join(arms);
        Instr result = builder.phi(type);
        for (int i = 0; i < arms.size(); i++) {
            result.addIncoming(arms.get(i), results.get(i));
        }
        return result;
    }

    void fence() {
        List<Block> arms = new ArrayList<>();
        List<Ordering> orderings = branch(arms);
        for (int i = 0; i < arms.size(); i++) {
            builder.moveTo(arms.get(i));
            if (orderings.get(i).order() != Order.RELAXED) {
                builder.fence(orderings.get(i));
            }
        }
        if (arms.size() > 1) {
            join(arms);
        }
    }

    /** Returns the orderings that are possible, and adds to a list the open block that is reached under each. */
    private List<Ordering> branch(List<Block> arms) {
        List<Ordering> orderings = new ArrayList<>();
        for (Order each : Order.values()) {
            for (int number = 0; number < SCOPES.size(); number++) {
                if (mayBe(order, each.ordinal()) && mayBe(scope, number)) {
                    orderings.add(new Ordering(each, SCOPES.get(number)));
                }
            }
        }
        for (Ordering ordering : orderings.subList(0, orderings.size() - 1)) {
            Instr hasOrder = code.with(Op.EQ, order, ordering.order().ordinal());
            Instr hasScope = code.with(Op.EQ, scope, SCOPES.indexOf(ordering.scope()));
            arms.add(builder.function().newBlock());
            Block next = builder.function().newBlock();
            builder.branch(code.op(Op.AND, hasOrder, hasScope), arms.getLast(), next);
            builder.moveTo(next);
        }
        arms.add(builder.block());
        return orderings;
    }

    private static boolean mayBe(Instr value, int constant) {
        if (value.op() == Op.AND && value.arg(1).isConstant()) {
            return (constant & ~value.arg(1).immediate()) == 0;
        }
        return !value.isConstant() || value.isConstant(constant);
    }

    private void join(List<Block> arms) {
        Block join = builder.function().newBlock();
        for (Block arm : arms) {
            builder.moveTo(arm);
            builder.jump(join);
        }
        builder.moveTo(join);
    }
}
