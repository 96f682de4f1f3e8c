package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.analysis.Analysis;
import dev.heterodyne.parallelizer.analysis.Guards;
import dev.heterodyne.parallelizer.analysis.Normalizer;
import dev.heterodyne.parallelizer.analysis.Scope;
import dev.heterodyne.parallelizer.analysis.Setting;
import dev.heterodyne.parallelizer.c.Home;
import dev.heterodyne.parallelizer.c.Program;
import dev.heterodyne.parallelizer.c.SourceStatement;
import dev.heterodyne.parallelizer.c.Variables;
import dev.heterodyne.parallelizer.loop.Affine;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Opaque;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Neighbouring statements of the source that run with their arrays on the device.
 *
 * @param row what they do, normalized
 * @param plan the same as the host's statements and launches
 * @param conditions what has to hold for the plan to be right
 * @param locals the variables that the generated code declares itself
 * @param wavefronts see {@link Planner#wavefronts}
 */
record Region(
        List<SourceStatement> source,
        Variables variables,
        List<Stmt> row,
        List<Stmt> plan,
        List<Touch> touches,
        Swaps swaps,
        Set<Expr> conditions,
        Set<Variable> locals,
        Map<Variable, Set<Site>> wavefronts) {
    /** OpenCL promises room for 1,024 bytes of arguments. */
    private static final int MOST_ARGUMENTS = 100;

    /** Null if nothing in the statements is worth a kernel. */
    static @Nullable Region of(List<SourceStatement> source, Program.Definition function, Analysis analysis) {
        List<Stmt> lowered = source.stream()
                .flatMap(statement -> statement.lowered().stream())
                .toList();
        Variables variables = function.variables();
        if (lowered.stream().anyMatch(Analysis::isTooDeep)
                || Stmts.escapingJump(lowered) != null
                || analysis.isEntered(lowered)
                || !hasOnlyKnownEffects(lowered)) {
            return null;
        }
        Predicate<Variable> local = variable -> isLocal(variable, source, variables);
        Setting setting = analysis.setting(lowered);
        setting.live().removeIf(local);
        // Values from before the region are no use if they are in terms of variables that it cannot name.
        Scope scope = setting.scope().withoutValuesOf(variable -> !isVisible(variable, source, variables));
        List<Stmt> row = Normalizer.normalize(lowered, scope, setting.live()).block();
        Predicate<Variable> changed = Stmts.changedBy(row);
        var guards = new Guards(condition -> !Exprs.mayDivideByZero(condition)
                && Exprs.isInvariant(condition, changed.or(v -> !isVisible(v, source, variables))));
        var planner = new Planner(row, variables);
        List<Stmt> plan = planner.plan(row, setting.with(guards));
        if (plan.isEmpty()) {
            return null;
        }
        Set<Variable> mentioned = Stmts.mentioned(plan);
        mentioned.addAll(Stmts.mentioned(row));
        Set<Variable> locals = mentioned.stream().filter(local).collect(Collectors.toCollection(LinkedHashSet::new));
        for (Variable variable : mentioned) {
            check(variable, locals.contains(variable), source, variables);
        }
        if (Kernel.all(plan).stream().anyMatch(kernel -> kernel.launch().reads().size() > MOST_ARGUMENTS)) {
            throw new Declined("its kernel would have more than the limit of " + MOST_ARGUMENTS + " arguments");
        }
        var swaps = new Swaps(row, variables);
        List<Touch> touches = swaps.mirrored(Footprints.of(row, planner.promoted(), variables));
        return new Region(source, variables, row, plan, touches, swaps, guards.needed(), locals, planner.wavefronts());
    }

    static boolean hasOnlyKnownEffects(List<Stmt> block) {
        return Stmts.all(block, Opaque.class).stream()
                .allMatch(opaque -> opaque.site().syntax() instanceof SourceStatement.Verbatim);
    }

    private static boolean isLocal(Variable variable, List<SourceStatement> source, Variables variables) {
        Home home = variables.home(variable);
        return home == null
                || (home.root()
                                .isLocalTo(
                                        source.getFirst().start(),
                                        source.getLast().end())
                        && !isHoisted(home, source));
    }

    private static boolean isHoisted(Home home, List<SourceStatement> source) {
        return source.stream()
                .anyMatch(statement ->
                        statement.isDeclaration() && home.root().isLocalTo(statement.start(), statement.end()));
    }

    private static boolean isVisible(Variable variable, List<SourceStatement> source, Variables variables) {
        Home home = variables.home(variable);
        return home != null && (source.getFirst().names().shows(home.root()) || isHoisted(home, source));
    }

    private static void check(Variable variable, boolean local, List<SourceStatement> source, Variables variables) {
        Home home = variables.home(variable);
        if (local ? home != null && !variable.isScalar() && !home.sized() : !isVisible(variable, source, variables)) {
            throw new Declined("code in its place could not name " + variable);
        }
        if (home != null && home.layout() == Home.Layout.SCATTERED) {
            throw new Declined(variable + " is reached through more than two levels of pointers or structures");
        }
    }

    Home home(Variable variable) {
        return Objects.requireNonNull(variables.home(variable));
    }

    /** The arrays that go to the device. */
    List<Variable> arrays() {
        Set<Variable> shared = new HashSet<>();
        Kernel.all(plan).forEach(kernel -> shared.addAll(kernel.arrays()));
        return Stmts.mentioned(row).stream()
                .filter(variable -> touches.stream().anyMatch(touch -> touch.array() == variable))
                .filter(variable -> shared.contains(variable) || !locals.contains(variable))
                .toList();
    }

    /** Whether a pointer is used with negative subscripts, as for a halo, so that the buffer starts before it. */
    boolean isShifted(Variable array) {
        return array.dimensions().size() == 1
                && Kernel.all(plan).stream()
                        .flatMap(kernel -> kernel.copied().stream())
                        .noneMatch(copy -> copy.variable() == array || swaps.has(array))
                && touches.stream()
                        .filter(touch -> touch.array() == array && !home(array).sized())
                        .flatMap(touch -> touch.lows().stream())
                        .map(low -> Affine.of(low.subscripts().getFirst()))
                        .anyMatch(low -> low.constant() < 0
                                || low.terms().values().stream().anyMatch(factor -> factor < 0));
    }
}
