package dev.heterodyne.parallelizer.analysis;

import com.sun.jna.Pointer;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Binary;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Expr.Select;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the loops that isl generates back into the loop representation. */
final class IslTree {
    // The values of isl_ast_node_type and isl_ast_expr_type.
    private static final int FOR = 1;
    private static final int IF = 2;
    private static final int BLOCK = 3;
    private static final int NAME = 1;
    private static final int NUMBER = 2;
    /** isl_ast_expr_op_type, in order and as far as the comparisons. */
    private static final List<String> OPERATIONS = List.of(
            "AND",
            "AND",
            "OR",
            "OR",
            "MAX",
            "MIN",
            "NEGATE",
            "ADD",
            "SUBTRACT",
            "MULTIPLY",
            "DIVIDE",
            "FLOOR_DIVIDE",
            "DIVIDE",
            "REMAINDER",
            "REMAINDER",
            "?",
            "?",
            "EQUAL",
            "LESS_EQUAL",
            "LESS",
            "GREATER_EQUAL",
            "GREATER");

    private final Isl isl;
    private final Map<String, Expr> names;
    private final List<Access> assignments;
    private final Map<Variable, Set<Site>> sources = new HashMap<>();
    private final Type indexType;
    private final int line;

    /** @param assignments the statements S0, S1 and so on */
    IslTree(Isl isl, Map<String, Expr> parameters, List<Access> assignments) {
        this.isl = isl;
        this.names = new HashMap<>(parameters);
        this.assignments = assignments;
        names.replaceAll((_, value) -> Exprs.signed(value));
        indexType = names.values().stream().anyMatch(value -> value.type() == Type.I64) ? Type.I64 : Type.I32;
        line = assignments.getFirst().loops().getFirst().site().line();
    }

    Rescheduling.Outcome read(Pointer tree) {
        isl.restart();
        return new Rescheduling.Outcome(block(tree), sources);
    }

    private List<Stmt> block(@Nullable Pointer node) {
        return switch (isl.number("ast_node_get_type", node)) {
            case FOR -> List.of(loop(node));
            case IF ->
                List.of(new If(
                        new Site(line, null),
                        value(isl.call("ast_node_if_get_cond", node)),
                        block(isl.call("ast_node_if_get_then_node", node)),
                        isl.number("ast_node_if_has_else_node", node) > 0
                                ? block(isl.call("ast_node_if_get_else_node", node))
                                : List.of()));
            case BLOCK -> {
                Pointer list = isl.call("ast_node_block_get_children", node);
                yield IntStream.range(0, isl.number("ast_node_list_size", list))
                        .mapToObj(i -> block(isl.call("ast_node_list_get_at", list, i)))
                        .flatMap(List::stream)
                        .toList();
            }
            default -> List.of(assignment(isl.call("ast_node_user_get_expr", node)));
        };
    }

    private Loop loop(@Nullable Pointer node) {
        String name = name(isl.call("ast_node_for_get_iterator", node));
        Variable index = ((Ref) names.computeIfAbsent(name, _ -> Ref.of(Variable.local(name, indexType)))).variable();
        // isl writes the upper bound as one comparison of the index, unless it is told otherwise.
        Binary test = (Binary) value(isl.call("ast_node_for_get_cond", node));
        return new Loop(
                new Site(line, null),
                index,
                value(isl.call("ast_node_for_get_init", node)),
                Exprs.add(test.right(), test.operator() == Operator.LESS ? -1 : 0),
                value(isl.call("ast_node_for_get_inc", node)),
                block(isl.call("ast_node_for_get_body", node)));
    }

    private Stmt assignment(@Nullable Pointer call) {
        Access write = assignments.get(Integer.parseInt(name(argument(call, 0)).substring(1)));
        Map<Variable, Expr> indices = new HashMap<>();
        for (Loop loop : write.loops()) {
            Expr value = value(argument(call, indices.size() + 1));
            indices.put(loop.index(), value);
            Exprs.forEachRef(
                    value,
                    ref -> sources.computeIfAbsent(ref.variable(), _ -> new HashSet<>())
                            .add(loop.site()));
        }
        return Stmts.substitute(List.of(write.statement()), indices).getFirst();
    }

    private @Nullable Pointer argument(@Nullable Pointer operation, int index) {
        return isl.call("ast_expr_op_get_arg", operation, index);
    }

    private String name(@Nullable Pointer expr) {
        return Objects.requireNonNull(isl.call("id_get_name", isl.call("ast_expr_get_id", expr)))
                .getString(0);
    }

    private Expr value(@Nullable Pointer expr) {
        int type = isl.number("ast_expr_get_type", expr);
        if (type == NAME) {
            return Objects.requireNonNull(names.get(name(expr)));
        }
        if (type == NUMBER) {
            return Exprs.constant(isl.longNumber("val_get_num_si", isl.call("ast_expr_get_val", expr)));
        }
        List<Expr> operands = IntStream.range(0, isl.number("ast_expr_op_get_n_arg", expr))
                .mapToObj(i -> value(argument(expr, i)))
                .toList();
        String operation = OPERATIONS.get(isl.number("ast_expr_op_get_type", expr));
        return switch (operation) {
            case "?" -> new Select(operands.get(0), operands.get(1), operands.get(2), indexType);
            case "NEGATE" -> Exprs.subtract(Exprs.ZERO, operands.getFirst());
            case "ADD" -> Exprs.add(operands.get(0), operands.get(1));
            default ->
                operands.stream()
                        .reduce((left, right) -> Exprs.binary(Operator.valueOf(operation), left, right))
                        .orElseThrow();
        };
    }
}
