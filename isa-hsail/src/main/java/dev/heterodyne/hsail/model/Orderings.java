package dev.heterodyne.hsail.model;

import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Ordering.Order;
import dev.heterodyne.core.ir.Ordering.Scope;
import java.util.List;

/** Between an instruction's order and scope fields and the IR's {@link Ordering}. */
public final class Orderings {
    /** Both lists are in BRIG's order, which starts at 1. */
    private static final List<Order> ORDERS =
            List.of(Order.RELAXED, Order.ACQUIRE, Order.RELEASE, Order.ACQUIRE_RELEASE);

    private static final List<Scope> SCOPES =
            List.of(Scope.WORK_ITEM, Scope.WAVEFRONT, Scope.WORK_GROUP, Scope.AGENT, Scope.SYSTEM);

    private Orderings() {}

    public static Ordering of(Instruction instruction) {
        return new Ordering(order(instruction), SCOPES.get(instruction.get(Field.SCOPE) - 1));
    }

    public static Order order(Instruction instruction) {
        return ORDERS.get(instruction.get(Field.ORDER) - 1);
    }

    public static int number(Order order) {
        return ORDERS.indexOf(order) + 1;
    }

    public static int number(Scope scope) {
        return SCOPES.indexOf(scope) + 1;
    }
}
