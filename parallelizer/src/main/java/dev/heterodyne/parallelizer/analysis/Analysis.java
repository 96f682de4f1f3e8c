package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Jumps;
import dev.heterodyne.parallelizer.loop.Procedure;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Goto;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmt.Opaque;
import dev.heterodyne.parallelizer.loop.Stmt.While;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The verdicts on the loops of one procedure. */
public final class Analysis {
    /** The search for a transformation grows quickly with the depth. */
    private static final int DEEPEST = 10;

    private final Procedure procedure;
    private final boolean guarded;
    private final Map<Site, Stmt> statements = new HashMap<>();
    private final Map<Site, Verdict> verdicts = new HashMap<>();
    private final List<Goto> jumps;
    private final Liveness liveness;
    private final Set<Variable> visibleOutside = new HashSet<>();
    private final Function<Site, Scope> scopes;

    private Analysis(Procedure procedure, boolean guarded) {
        this.procedure = procedure;
        this.guarded = guarded;
        List<Stmt> all = Stmts.all(procedure.body());
        all.forEach(statement -> statements.put(statement.site(), statement));
        jumps = Stmts.all(procedure.body(), Goto.class);
        Stmts.mentioned(procedure.body()).stream()
                .filter(variable -> variable.storage() != Variable.Storage.LOCAL || variable.isOverlaid())
                .forEach(visibleOutside::add);
        liveness = Liveness.of(procedure.body(), visibleOutside);
        boolean tangled = all.stream().anyMatch(statement -> isLoop(statement) && isEntered(List.of(statement)));
        scopes = tangled ? _ -> Scope.EMPTY : Normalizer.scopes(procedure.body());
    }

    /** An analysis whose verdicts hold without any check at run time. */
    public static Analysis of(Procedure procedure) {
        return new Analysis(procedure, false);
    }

    /** One whose user checks that pointers do not overlap, and that each verdict's conditions hold. */
    public static Analysis guarded(Procedure procedure) {
        return new Analysis(procedure, true);
    }

    private static boolean isLoop(Stmt statement) {
        return statement instanceof Loop || statement instanceof While;
    }

    public static boolean isTooDeep(Stmt nest) {
        return Stmts.depth(nest) > DEEPEST;
    }

    /** Whether the rest of the procedure jumps into some statements. */
    public boolean isEntered(List<Stmt> block) {
        return Jumps.isEntered(block, jumps);
    }

    /** The setting of a row of the procedure's own statements. */
    public Setting setting(List<Stmt> row) {
        Set<Variable> live = liveness.after(row.getLast());
        // Another name may reach these before this one is assigned again.
        boolean aliased = procedure.language() == Procedure.Language.C;
        visibleOutside.stream()
                .filter(variable -> aliased || variable.isOverlaid())
                .forEach(live::add);
        return new Setting(
                scopes.apply(row.getFirst().site()),
                live,
                procedure.language(),
                guarded ? new Guards(_ -> true) : null);
    }

    /** One for each counted or while loop, in the order of the text. */
    public List<Verdict> verdicts() {
        return Stmts.all(procedure.body()).stream()
                .filter(Analysis::isLoop)
                .map(loop -> verdict(loop.site()))
                .toList();
    }

    public Verdict verdict(Site loop) {
        return verdicts.computeIfAbsent(loop, this::judge);
    }

    private Verdict judge(Site site) {
        if (!(statements.get(site) instanceof Loop written)) {
            String obstacle = Stmts.all(List.of(Objects.requireNonNull(statements.get(site))), Opaque.class).stream()
                    .filter(opaque -> opaque.obstacle() != null)
                    .map(opaque -> ", and " + Judge.describe(opaque))
                    .findFirst()
                    .orElse("");
            return Verdict.sequential(site, "the number of its iterations is not known when it starts" + obstacle);
        }
        if (isTooDeep(written)) {
            return Verdict.sequential(site, "its nest is deeper than the limit of " + DEEPEST + " loops");
        }
        if (isEntered(List.of(written))) {
            return Verdict.sequential(site, "a jump from outside enters the loop");
        }
        Setting outside = setting(List.of(written));
        Normalizer.Normalized normal = Normalizer.normalize(List.of(written), outside.scope(), outside.live());
        Loop loop = Stmts.all(normal.block(), Loop.class).getFirst();
        Setting setting = outside.along(normal.block()).apply(loop);
        Verdict verdict = withSubstituted(
                Judge.judgeInFull(loop, setting, normal.inductions().getOrDefault(site, List.of())), written);
        Restructuring.Outcome outcome = verdict.isParallel() ? null : Restructuring.of(loop, setting);
        if (outcome == null || !hasParallelPart(outcome.statements(), site, setting)) {
            return verdict;
        }
        return new Verdict(
                site,
                Verdict.Status.RESTRUCTURED,
                "after " + outcome.method() + Verdict.AS_IT_STANDS + verdict.reason(),
                verdict.privates(),
                verdict.reductions(),
                verdict.inductions(),
                verdict.conditions());
    }

    /** Adds the scalars whose assignments went when their values were substituted. */
    private static Verdict withSubstituted(Verdict verdict, Loop written) {
        if (!verdict.isParallel()) {
            return verdict;
        }
        Set<Variable> gone = Stmts.written(written.body());
        verdict.privates().forEach(copy -> gone.remove(copy.variable()));
        verdict.inductions().forEach(induction -> gone.remove(induction.variable()));
        for (Verdict.Reduction reduction : verdict.reductions()) {
            gone.remove(reduction.target().variable());
            reduction.companions().forEach(gone::remove);
        }
        List<Verdict.Private> privates = new ArrayList<>(verdict.privates());
        gone.stream()
                .filter(Variable::isScalar)
                .forEach(scalar -> privates.add(new Verdict.Private(scalar, false, Verdict.Last.UNUSED)));
        return new Verdict(
                verdict.site(),
                verdict.status(),
                verdict.reason(),
                privates,
                verdict.reductions(),
                verdict.inductions(),
                verdict.conditions());
    }

    private static boolean hasParallelPart(List<Stmt> parts, Site site, Setting setting) {
        Function<Stmt, Setting> settings = setting.along(parts);
        return parts.stream()
                .anyMatch(part -> part instanceof Loop loop
                        && loop.site() == site
                        && Judge.judge(loop, settings.apply(loop)).isParallel());
    }

    /**
     * The dependences between array elements within one run of a loop, as its statements are written. Null for a loop that
     * is not counted, or that is past a limit of the analysis.
     */
    public @Nullable List<Dependence> dependences(Site site) {
        return statements.get(site) instanceof Loop loop && !isTooDeep(loop) && !Judge.hasTooManyAccesses(loop)
                ? new Dependences(loop, scopes.apply(site), null).all()
                : null;
    }
}
