package dev.heterodyne.parallelizer.spmd;

import dev.heterodyne.parallelizer.Result;
import dev.heterodyne.parallelizer.analysis.Verdict;
import dev.heterodyne.parallelizer.fortran.flow.Exposure;
import dev.heterodyne.parallelizer.fortran.flow.LoopModel;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Directive;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.plan.Reduction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reports the verdicts on a program's loops, and writes them down as INDEPENDENT directives. */
final class Verdicts {
    private Verdicts() {}

    /** Where the loops are that the analysis could make partly parallel. */
    static Set<Place> restructurable(Program program) {
        Set<Place> places = new HashSet<>();
        program.units()
                .forEach(unit -> Stmt.walk(unit.body(), statement -> {
                    if (statement instanceof Stmt.Do
                            && program.loops(unit).verdict(statement).status() == Verdict.Status.RESTRUCTURED) {
                        places.add(statement.place());
                    }
                }));
        return places;
    }

    /**
     * @param split the program once its loops have been distributed
     * @param remarks how the node program runs the loop at a place
     */
    static List<Result.LoopReport> report(Program program, Program split, Map<Place, String> remarks) {
        List<Result.LoopReport> reports = new ArrayList<>();
        for (int i = 0; i < program.units().size(); i++) {
            Unit unit = program.units().get(i);
            Unit changed = split.units().get(i);
            Stmt.walk(unit.body(), statement -> {
                String remark = remarks.containsKey(statement.place()) ? "; " + remarks.get(statement.place()) : "";
                int line = statement.place().line();
                if (statement instanceof Stmt.Forall) {
                    reports.add(new Result.LoopReport(line, true, "a FORALL has no order" + remark));
                } else if (statement instanceof Stmt.Do || statement instanceof Stmt.DoWhile) {
                    Verdict verdict = program.loops(unit).verdict(statement);
                    boolean could = verdict.status() == Verdict.Status.RESTRUCTURED;
                    boolean did = could && hasParallelPart(split, changed, statement.place());
                    String reason = (could && !did ? "it would be parallel only " : "") + verdict.reason();
                    reports.add(new Result.LoopReport(line, verdict.isParallel() || did, reason + remark));
                }
            });
        }
        return reports;
    }

    private static boolean hasParallelPart(Program program, Unit unit, Place loop) {
        return Program.all(unit.body()).stream()
                .anyMatch(part -> part instanceof Stmt.Do
                        && part.place().equals(loop)
                        && program.loops(unit).verdict(part).isParallel());
    }

    /** The unit's body, with a directive on each loop that is independent in HPF's sense. */
    static List<Stmt> markIndependent(Program program, Unit unit, List<Stmt> block) {
        List<Stmt> marked = new ArrayList<>();
        for (Stmt statement : block) {
            Stmt inner = statement.mapBodies(body -> markIndependent(program, unit, body));
            marked.add(
                    statement instanceof Stmt.Do loop && loop.independent() == null
                            ? new Stmt.Do(
                                    loop.place(),
                                    loop.control(),
                                    inner.bodies().getFirst(),
                                    promise(program, unit, loop))
                            : inner);
        }
        return marked;
    }

    /** HPF has no words for first and last values, inductions, or the position of a maximum. */
    private static Directive.@Nullable Independent promise(Program program, Unit unit, Stmt.Do loop) {
        LoopModel model = program.loops(unit);
        Verdict verdict = model.verdict(loop);
        if (!verdict.isParallel() || !verdict.inductions().isEmpty()) {
            return null;
        }
        List<Symbol> privates = new ArrayList<>();
        List<Symbol> reductions = new ArrayList<>();
        for (Verdict.Reduction reduction : verdict.reductions()) {
            Symbol variable = model.symbol(unit, reduction.target().variable()).orElse(null);
            Reduction plain = variable == null ? null : Reduction.find(program, unit, loop, variable);
            if (variable == null || plain == null || plain.updates().stream().anyMatch(Stmt.If.class::isInstance)) {
                return null;
            }
            if (!reductions.contains(variable)) {
                reductions.add(variable);
            }
        }
        Set<Symbol> exposed = Exposure.of(program, unit, loop.body()).exposed();
        for (Symbol variable : program.written(unit, loop.body())) {
            Optional<Verdict.Private> copy = verdict.privates().stream()
                    .filter(own -> model.symbol(unit, own.variable())
                            .filter(variable::equals)
                            .isPresent())
                    .findFirst();
            if (reductions.contains(variable) || (variable.isArray() && copy.isEmpty())) {
                continue;
            }
            boolean needsOrder = variable.isArray()
                    ? copy.filter(own -> own.first() || own.last() != Verdict.Last.UNUSED)
                            .isPresent()
                    : exposed.contains(variable) || program.liveness(unit).isLiveAfter(loop, variable);
            if (needsOrder) {
                return null;
            }
            privates.add(variable);
        }
        return new Directive.Independent(Place.NOWHERE, privates, reductions);
    }
}
