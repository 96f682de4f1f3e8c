package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.ExprText;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt.Goto;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmt.Opaque;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides whether a normalized loop is parallel as it stands. */
public final class Judge {
    /** The tests run on each pair of accesses to an array. */
    private static final int MOST_ACCESSES = 250;

    private final Loop loop;
    private final Setting setting;
    /** Whether to go on after the first obstacle, and to describe that in full. */
    private final boolean thorough;

    private final ExprText text;
    private final Dependences dependences;
    private final List<Verdict.Private> privates = new ArrayList<>();
    private final List<Verdict.Reduction> reductions = new ArrayList<>();
    private final List<String> obstacles = new ArrayList<>();

    private Judge(Loop loop, Setting setting, boolean thorough) {
        this.thorough = thorough;
        this.loop = loop;
        this.setting = setting;
        this.text = new ExprText(setting.language());
        this.dependences = new Dependences(loop, setting.scope(), setting.guards());
    }

    public static Verdict judge(Loop loop, Setting setting) {
        return new Judge(loop, setting, false).verdict(List.of());
    }

    /** The verdict for users to read. */
    static Verdict judgeInFull(Loop loop, Setting setting, List<Verdict.Induction> inductions) {
        return new Judge(loop, setting, true).verdict(inductions);
    }

    private Verdict verdict(List<Verdict.Induction> inductions) {
        checkControl();
        if (obstacles.isEmpty()) {
            checkScalars();
            Access.toWrittenArrays(loop).forEach(this::checkArray);
        }
        String overlap = overlap();
        boolean parallel = obstacles.isEmpty();
        if (parallel && setting.guards() != null) {
            setting.guards().needed().addAll(dependences.conditions());
        }
        return new Verdict(
                loop.site(),
                parallel ? Verdict.Status.PARALLEL : Verdict.Status.SEQUENTIAL,
                parallel ? explain(inductions, overlap) : obstacles.getFirst(),
                privates,
                reductions,
                inductions,
                List.copyOf(dependences.conditions()));
    }

    private static String at(Site site) {
        return " (line " + site.line() + ")";
    }

    static String describe(Opaque obstacle) {
        return obstacle.what() + at(obstacle.site()) + " " + obstacle.obstacle();
    }

    private void checkControl() {
        for (Opaque opaque : Stmts.all(loop.body(), Opaque.class)) {
            if (opaque.obstacle() != null) {
                obstacles.add(describe(opaque));
            }
        }
        Goto jump = Stmts.escapingJump(loop.body());
        if (jump != null) {
            obstacles.add("a jump" + at(jump.site()) + " leaves the loop or goes back in it");
        }
        if (Stmts.written(loop.body()).contains(loop.index())) {
            obstacles.add("the body may change the index " + loop.index());
        }
    }

    private void checkScalars() {
        List<Variable> scalars =
                Stmts.written(loop.body()).stream().filter(Variable::isScalar).toList();
        Set<Variable> exposed = Liveness.exposed(loop.body());
        exposed.removeAll(loop.site().declared());
        Set<Variable> notAlwaysAssigned = Liveness.of(loop.body(), scalars).atEntry();
        Set<Variable> reduced = new HashSet<>();
        for (Variable scalar : scalars) {
            if (exposed.contains(scalar)) {
                reduced.add(scalar);
                Verdict.Reduction reduction = Reductions.find(loop, Ref.of(scalar));
                if (reduction == null) {
                    obstacles.add("flow dependence on the scalar " + scalar + ", which an iteration may read"
                            + at(firstUse(scalar)) + " as an earlier one left it");
                } else {
                    reductions.add(reduction);
                    reduced.addAll(reduction.companions());
                }
            }
        }
        Set<Variable> setByCalls = Stmts.written(Stmts.all(loop.body(), Opaque.class));
        for (Variable scalar : scalars) {
            if (reduced.contains(scalar)) {
                continue;
            }
            Verdict.Last last = Verdict.Last.UNUSED;
            if (isLive(scalar)) {
                last = notAlwaysAssigned.contains(scalar) ? Verdict.Last.LAST_ASSIGNMENT : Verdict.Last.FINAL_ITERATION;
            }
            if (last == Verdict.Last.LAST_ASSIGNMENT && setByCalls.contains(scalar)) {
                obstacles.add("output dependence on the scalar " + scalar + ", which a call may set");
            } else {
                privates.add(new Verdict.Private(scalar, false, last));
            }
        }
    }

    private Site firstUse(Variable scalar) {
        return Access.within(loop).stream()
                .filter(access -> !access.writes() && access.variable() == scalar)
                .findFirst()
                .orElseThrow()
                .statement()
                .site();
    }

    private boolean isLive(Variable variable) {
        return !loop.site().declared().contains(variable)
                && (variable.isOverlaid() || setting.live().contains(variable));
    }

    static boolean hasTooManyAccesses(Loop loop) {
        return Access.toWrittenArrays(loop).values().stream().anyMatch(accesses -> accesses.size() > MOST_ACCESSES);
    }

    private void checkArray(Variable array, List<Access> accesses) {
        if (!thorough && !obstacles.isEmpty()) {
            return;
        }
        if (loop.site().declared().contains(array)) {
            privates.add(new Verdict.Private(array, false, Verdict.Last.UNUSED));
            return;
        }
        if (accesses.size() > MOST_ACCESSES) {
            obstacles.add("it has more than the limit of " + MOST_ACCESSES + " references to " + array);
            return;
        }
        Dependence dependence = dependences.carried(accesses, thorough && obstacles.isEmpty());
        if (dependence == null || isReduced(accesses)) {
            return;
        }
        Verdict.Private copy = PrivateArrays.find(loop, setting.scope(), accesses, isLive(array));
        if (copy != null) {
            privates.add(copy);
        } else {
            obstacles.add(describe(dependence));
        }
    }

    /** Whether the only dependences that the loop carries are those of reductions on fixed elements. */
    private boolean isReduced(List<Access> accesses) {
        Predicate<Variable> changed = Stmts.changedBy(List.of(loop));
        List<Access> rest = new ArrayList<>(accesses);
        List<Verdict.Reduction> found = new ArrayList<>();
        for (Access update : accesses) {
            Verdict.Reduction reduction = update.writes()
                            && rest.contains(update)
                            && Exprs.operands(update.ref()).stream()
                                    .allMatch(subscript -> Exprs.isInvariant(subscript, changed))
                    ? Reductions.find(loop, update.ref())
                    : null;
            if (reduction != null && reduction.companions().isEmpty()) {
                rest.removeIf(access -> access.ref().equals(update.ref()));
                if (rest.stream().anyMatch(other -> dependences.mayMeet(update, other, List.of()))) {
                    return false;
                }
                found.add(reduction);
            }
        }
        return !found.isEmpty() && dependences.carried(rest, false) == null && reductions.addAll(found);
    }

    private String describe(Dependence dependence) {
        String directions =
                dependence.directions().stream().map(Object::toString).collect(Collectors.joining(", "));
        String doubt = Isl.instance() == null
                ? ", which no test rules out (isl is not installed)"
                : ", which no test rules out";
        return dependence.kind().name().toLowerCase(Locale.ROOT) + " dependence from " + text.of(dependence.from())
                + at(dependence.source()) + " to " + text.of(dependence.to()) + at(dependence.sink())
                + ", direction (" + directions + ")" + (dependence.exact() ? "" : doubt);
    }

    /** Looks for two names of one place. Returns the pair that a run-time check is left to tell apart, if any. */
    private @Nullable String overlap() {
        String guarded = null;
        Set<Variable> mentioned = Stmts.mentioned(loop.body());
        Set<Variable> changed = Stmts.written(List.of(loop));
        mentioned.removeAll(loop.site().declared());
        changed.removeAll(loop.site().declared());
        for (Variable written : changed) {
            for (Variable other : mentioned) {
                if (written.isOverlaidWith(other) || (written.mayPointInto(other) && setting.guards() == null)) {
                    obstacles.add(written + " may share storage with " + other);
                    return null;
                }
                if (guarded == null && written.mayPointInto(other)) {
                    guarded = written + " and " + other;
                }
            }
        }
        return guarded;
    }

    private String explain(List<Verdict.Induction> inductions, @Nullable String overlap) {
        List<String> clauses = new ArrayList<>();
        clauses.add(
                dependences.used().isEmpty()
                        ? "no shared array is written, so no dependence test is needed"
                        : "no dependence is carried, by " + join(dependences.used(), Object::toString, " and "));
        Set<Variable> indices =
                Stmts.all(loop.body(), Loop.class).stream().map(Loop::index).collect(Collectors.toSet());
        List<Verdict.Private> notable = privates.stream()
                .filter(copy -> copy.last() != Verdict.Last.UNUSED || !indices.contains(copy.variable()))
                .filter(copy -> inductions.stream().noneMatch(induction -> induction.variable() == copy.variable()))
                .toList();
        addClause(clauses, "private: ", notable, Judge::describe);
        addClause(clauses, "reduction: ", reductions, this::describe);
        addClause(
                clauses,
                "induction: ",
                inductions,
                induction -> induction.variable().name());
        addClause(clauses, "checked at run time: ", dependences.conditions(), text::of);
        if (overlap != null) {
            clauses.add("possible aliasing, as of " + overlap + ", is checked at run time");
        }
        return String.join("; ", clauses);
    }

    private static String describe(Verdict.Private copy) {
        boolean last = copy.last() != Verdict.Last.UNUSED;
        String values =
                copy.first() ? (last ? " (first and last values)" : " (first value)") : last ? " (last value)" : "";
        return copy.variable() + values;
    }

    private String describe(Verdict.Reduction reduction) {
        String companions =
                reduction.companions().isEmpty() ? "" : ", with " + join(reduction.companions(), Variable::name, ", ");
        return text.of(reduction.target()) + " (" + reduction.operator().symbol() + companions + ")";
    }

    private static <T> void addClause(
            List<String> clauses, String title, Collection<T> items, Function<T, String> words) {
        if (!items.isEmpty()) {
            clauses.add(title + join(items, words, ", "));
        }
    }

    private static <T> String join(Collection<T> items, Function<T, String> words, String separator) {
        return items.stream().map(words).collect(Collectors.joining(separator));
    }
}
