package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Intrinsic;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A variable, scalar or array, that a statement does nothing with but accumulate into.
 *
 * @param how as the support routines spell it: + * > for the greatest, < for the least, & and |
 * @param updates the statements that do so
 */
public record Reduction(Symbol variable, char how, List<Stmt> updates) {
    private static final Set<Type> TYPES =
            Set.of(Type.INTEGER, Type.REAL, Type.DOUBLE, Type.COMPLEX, Type.DOUBLE_COMPLEX, Type.LOGICAL);
    private static final char NONE = ' ';

    /** Whether an update that is made twice counts twice. */
    public boolean isCounted() {
        return how == '+' || how == '*';
    }

    public static @Nullable Reduction find(Program program, Unit unit, Stmt within, Symbol variable) {
        // A dummy's declared size may be more, or less, than what is there.
        if (!TYPES.contains(variable.type())
                || (variable.isArray()
                        && (variable.isDummy() || variable.elements().isEmpty()))) {
            return null;
        }
        List<Stmt> updates = new ArrayList<>();
        Set<Stmt> accounted = Collections.newSetFromMap(new IdentityHashMap<>());
        char how = NONE;
        for (Stmt statement : Program.all(List.of(within))) {
            if (accounted.contains(statement) || uses(program, unit, statement, variable) == 0) {
                continue;
            }
            List<Stmt> parts = Program.all(List.of(statement));
            char own = operation(statement, variable);
            if (own == NONE
                    || (how != NONE && own != how)
                    || parts.stream()
                                    .mapToLong(part -> uses(program, unit, part, variable))
                                    .sum()
                            != 2) {
                return null;
            }
            how = own;
            updates.add(statement);
            accounted.addAll(parts);
        }
        return updates.isEmpty() ? null : new Reduction(variable, how, updates);
    }

    private static long uses(Program program, Unit unit, Stmt statement, Symbol variable) {
        return program.effects(unit, statement).accesses().stream()
                .filter(access -> access.symbol().equals(variable))
                .count();
    }

    private static char operation(Stmt statement, Symbol variable) {
        if (statement instanceof Stmt.If choice) {
            List<Stmt> then = choice.then().stream()
                    .filter(inner -> !(inner instanceof Stmt.Comment))
                    .toList();
            return then.size() == 1
                            && choice.otherwise().isEmpty()
                            && then.getFirst() instanceof Stmt.Assignment update
                            && isUpdate(update, variable)
                            && update.value().type().equals(variable.type())
                    ? extreme(Exprs.bare(choice.condition()), update)
                    : NONE;
        }
        if (!(statement instanceof Stmt.Assignment update) || !isUpdate(update, variable)) {
            return NONE;
        }
        Expr value = Exprs.bare(update.value());
        if (value.type().base() != variable.type().base()) {
            return NONE;
        }
        if (value instanceof Expr.IntrinsicCall call && call.arguments().contains(update.target())) {
            return call.function() == Intrinsic.MAX ? '>' : call.function() == Intrinsic.MIN ? '<' : NONE;
        }
        if (!(value instanceof Expr.Binary binary)) {
            return NONE;
        }
        char how = symbol(binary.operator());
        return how != NONE && isOperand(update.target(), value, how) ? how : NONE;
    }

    private static boolean isUpdate(Stmt.Assignment update, Symbol variable) {
        return variable.equals(update.target().variable())
                && update.target().rank() == 0
                && !Exprs.hasCall(update.target());
    }

    private static char symbol(Operator operator) {
        return switch (operator) {
            case PLUS, MINUS -> '+';
            case TIMES -> '*';
            case AND -> '&';
            case OR -> '|';
            default -> NONE;
        };
    }

    private static boolean isOperand(Expr target, Expr value, char how) {
        return value.equals(target)
                || (value instanceof Expr.Binary binary
                        && symbol(binary.operator()) == how
                        && (isOperand(target, binary.left(), how)
                                || (binary.operator() != Operator.MINUS && isOperand(target, binary.right(), how))));
    }

    /** For {@code IF (X .GT. M) M = X} and its likes. */
    private static char extreme(Expr condition, Stmt.Assignment update) {
        if (!(condition instanceof Expr.Binary test)
                || !(update.target().type().isInteger()
                        || update.target().type().isReal())) {
            return NONE;
        }
        boolean greater = test.operator() == Operator.GT || test.operator() == Operator.GE;
        if (!greater && test.operator() != Operator.LT && test.operator() != Operator.LE) {
            return NONE;
        }
        if (test.children().equals(List.of(update.value(), update.target()))) {
            return greater ? '>' : '<';
        }
        return test.children().equals(List.of(update.target(), update.value())) ? (greater ? '<' : '>') : NONE;
    }
}
