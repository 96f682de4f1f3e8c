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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A {@code memory_order} and a {@code memory_scope}. The IR wants constants, so where they are values there is a branch
 * to an instruction for each pair that is possible. If they later prove to be constant, the optimiser leaves one.
 */
final class OrderAndScope {
    // An order is held as a set of these two, which is also its place in the list.
    static final int ACQUIRES = 1;
    static final int RELEASES = 2;
    static final int BOTH = ACQUIRES | RELEASES;
    private static final List<Order> ORDERS =
            List.of(Order.RELAXED, Order.ACQUIRE, Order.RELEASE, Order.ACQUIRE_RELEASE);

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
        for (Map.Entry<Integer, Block> byOrder : split(order, ORDERS.size()).entrySet()) {
            builder.moveTo(byOrder.getValue());
            for (Map.Entry<Integer, Block> byScope : split(scope, SCOPES.size()).entrySet()) {
                orderings.add(new Ordering(ORDERS.get(byOrder.getKey()), SCOPES.get(byScope.getKey())));
                arms.add(byScope.getValue());
            }
        }
        return orderings;
    }

    /** Branches on a value below a limit, and returns an open block for each that it may have. */
    private Map<Integer, Block> split(Instr value, int limit) {
        List<Integer> possible = new ArrayList<>();
        for (int each = 0; each < limit; each++) {
            if (mayBe(value, each)) {
                possible.add(each);
            }
        }
        Map<Integer, Block> blocks = new LinkedHashMap<>();
        for (int each : possible.subList(0, possible.size() - 1)) {
            Block arm = builder.function().newBlock();
            Block next = builder.function().newBlock();
            builder.branch(code.with(Op.EQ, value, each), arm, next);
            builder.moveTo(next);
            blocks.put(each, arm);
        }
        blocks.put(possible.getLast(), builder.block());
        return blocks;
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
