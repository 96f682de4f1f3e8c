package dev.heterodyne.parallelizer.analysis;

import com.sun.jna.Pointer;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Expr.Unknown;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Assign;
import dev.heterodyne.parallelizer.loop.Stmt.Goto;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Stmt.Label;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmt.Opaque;
import dev.heterodyne.parallelizer.loop.Stmt.While;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Has isl reorder a nest whose bounds, conditions and subscripts are all affine. That finds the wavefronts and the
 * orders of solvers that interchange and distribution cannot reach.
 */
public final class Rescheduling {
    private static final int MOST_STATEMENTS = 16;
    private static final int LARGEST_COEFFICIENT = 8;

    /**
     * Equivalent statements.
     *
     * @param sources for each new index, the loops of the old nest whose iterations it spreads out
     */
    public record Outcome(List<Stmt> statements, Map<Variable, Set<Site>> sources) {}

    private final Loop nest;
    private final IslText text = new IslText();
    private final Map<Variable, Integer> arrays = new HashMap<>();
    private final List<Access> assignments = new ArrayList<>();
    private final List<String> domains = new ArrayList<>();
    private final List<String> times = new ArrayList<>();
    private final List<String> reads = new ArrayList<>();
    private final List<String> writes = new ArrayList<>();

    private Rescheduling(Loop nest) {
        this.nest = nest;
    }

    /** Null if the nest is not affine, or isl is missing or gives up. */
    public static @Nullable Outcome of(Loop nest, Setting setting) {
        Isl isl = Isl.instance();
        var model = new Rescheduling(nest);
        if (isl == null
                || !isPlain(nest, setting)
                || !model.describe()
                || model.text.parameters().values().stream().anyMatch(Exprs::mayFault)) {
            return null;
        }
        synchronized (isl) {
            Pointer tree =
                    model.schedule(isl, setting.scope().across(List.of(nest)).facts());
            return tree == null ? null : new IslTree(isl, model.text.parameters(), model.assignments).read(tree);
        }
    }

    /** Whether the nest has only loops, conditionals and assignments to elements, and leaves no index behind. */
    private static boolean isPlain(Loop nest, Setting setting) {
        return Stmts.all(nest.body(), Assign.class).size() <= MOST_STATEMENTS
                && Stmts.all(List.of(nest)).stream().allMatch(statement -> switch (statement) {
                    case Assign assign ->
                        !assign.target().variable().isScalar()
                                && !nest.site()
                                        .declared()
                                        .contains(assign.target().variable());
                    case Loop loop ->
                        !setting.live().contains(loop.index())
                                && !Liveness.exposed(List.of(nest)).contains(loop.index());
                    case If _ -> true;
                    case While _, Goto _, Label _, Opaque _ -> false;
                });
    }

    private boolean describe() {
        Predicate<Variable> changed = Stmts.changedBy(List.of(nest));
        List<Access> accesses = Access.within(nest);
        int depth = accesses.stream()
                .mapToInt(access -> access.loops().size())
                .max()
                .orElse(0);
        for (Access write : accesses) {
            if (!(write.writes() && write.statement() instanceof Assign)) {
                continue;
            }
            Instance instance = Instance.of(write, List.of(), changed);
            String name = "S" + assignments.size() + "[" + text.declare(instance.indices()) + "]";
            assignments.add(write);
            domains.add(name + " : " + text.formula(instance.domain(0), List.of()));
            times.add(name + " -> [" + time(instance, depth) + "]");
            if (!text.wasExact()) {
                return false;
            }
            for (Access access : accesses) {
                if (access.statement() == write.statement()
                        && changed.test(access.variable())
                        && !describe(access, instance, name)) {
                    return false;
                }
            }
        }
        return !assignments.isEmpty();
    }

    private boolean describe(Access access, Instance instance, String name) {
        if (access.variable().isScalar()) {
            return instance.names().containsKey(access.variable());
        }
        List<Variable> element = new ArrayList<>();
        List<Expr> equations = new ArrayList<>();
        for (Expr subscript : access.ref().subscripts()) {
            element.add(Variable.local("element", Type.I64));
            Expr value = Objects.requireNonNullElse(instance.value(subscript), new Unknown(Type.I64));
            equations.add(Exprs.binary(Operator.EQUAL, Ref.of(element.getLast()), Exprs.tidy(value)));
        }
        String array =
                "A" + arrays.computeIfAbsent(access.variable(), _ -> arrays.size()) + "[" + text.declare(element) + "]";
        (access.writes() ? writes : reads).add(name + " -> " + array + " : " + text.formula(equations, List.of()));
        return text.wasExact();
    }

    /** The original order: each loop's place in the text, then its index. */
    private String time(Instance instance, int depth) {
        List<Stmt> order = Stmts.all(List.of(nest));
        Function<Stmt, String> place = statement -> Integer.toString(IntStream.range(0, order.size())
                .filter(i -> order.get(i) == statement)
                .findFirst()
                .orElseThrow());
        List<String> parts = new ArrayList<>();
        for (Loop loop : instance.access().loops()) {
            String index = text.declare(List.of(instance.indices().get(parts.size() / 2)));
            parts.addAll(List.of(place.apply(loop), Exprs.sign(loop.step()) > 0 ? index : "-" + index));
        }
        parts.add(place.apply(instance.access().statement()));
        parts.addAll(Collections.nCopies(2 * depth + 1 - parts.size(), "0"));
        return String.join(", ", parts);
    }

    /** The few objects that this makes are left to the end of the process. */
    private @Nullable Pointer schedule(Isl isl, List<Expr> facts) {
        // Facts may name variables that the nest does not, and that generated code could not reach.
        Set<Variable> known = Stmts.read(List.of(nest));
        String context = text.formula(
                facts.stream()
                        .filter(fact -> !Exprs.mayFault(fact) && Exprs.isInvariant(fact, v -> !known.contains(v)))
                        .toList(),
                List.of());
        isl.restart();
        isl.set("schedule_outer_coincidence", 1);
        isl.set("schedule_maximize_coincidence", 1);
        isl.set("schedule_maximize_band_depth", 1);
        isl.set("schedule_whole_component", 0);
        isl.set("schedule_max_coefficient", LARGEST_COEFFICIENT);
        isl.set("ast_build_detect_min_max", 1);
        Pointer dependences = isl.call(
                "union_map_coalesce",
                isl.call("union_map_union", flow(isl, reads, List.of()), flow(isl, writes, reads)));
        Pointer problem = isl.call("schedule_constraints_on_domain", isl.read("union_set", union(domains)));
        for (String role : List.of("validity", "coincidence", "proximity")) {
            problem = isl.call("schedule_constraints_set_" + role, problem, isl.call("union_map_copy", dependences));
        }
        Pointer schedule = isl.call("schedule_constraints_compute_schedule", problem);
        Pointer build = isl.call("ast_build_from_context", isl.read("set", text.header() + "{ : " + context + " }"));
        return isl.call("ast_build_node_from_schedule", build, schedule);
    }

    /** The dependences of some accesses on the last write before them, and on some others since that. */
    private @Nullable Pointer flow(Isl isl, List<String> sinks, List<String> others) {
        Pointer problem = isl.call("union_access_info_from_sink", relation(isl, sinks));
        problem = isl.call("union_access_info_set_must_source", problem, relation(isl, writes));
        problem = isl.call("union_access_info_set_may_source", problem, relation(isl, others));
        problem = isl.call("union_access_info_set_schedule_map", problem, relation(isl, times));
        return isl.call("union_flow_get_may_dependence", isl.call("union_access_info_compute_flow", problem));
    }

    private @Nullable Pointer relation(Isl isl, List<String> parts) {
        return isl.call(
                "union_map_intersect_domain",
                isl.read("union_map", union(parts)),
                isl.read("union_set", union(domains)));
    }

    private String union(List<String> parts) {
        return text.header() + "{ " + String.join("; ", parts) + " }";
    }
}
