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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The verdicts on a program's loops as they were written, for the report and for INDEPENDENT directives. */
final class Verdicts {
    /** A FORALL has no verdict. */
    private record Loop(Unit unit, Place place, @Nullable Verdict verdict) {
        boolean isRestructurable() {
            return verdict != null && verdict.status() == Verdict.Status.RESTRUCTURED;
        }
    }

    private final Program program;
    private final List<Loop> loops = new ArrayList<>();

    Verdicts(Program program) {
        this.program = program;
        for (Unit unit : program.units()) {
            Stmt.walk(unit.body(), statement -> {
                if (statement instanceof Stmt.Forall) {
                    loops.add(new Loop(unit, statement.place(), null));
                } else if (statement instanceof Stmt.Do || statement instanceof Stmt.DoWhile) {
                    loops.add(new Loop(
                            unit, statement.place(), program.loops(unit).verdict(statement)));
                }
            });
        }
    }

    /** Where the loops are that the analysis could make partly parallel. */
    Set<Place> restructurable() {
        return loops.stream().filter(Loop::isRestructurable).map(Loop::place).collect(Collectors.toSet());
    }

    /** The report, once the program's loops have been distributed, with remarks on how each is run. */
    List<Result.LoopReport> report(Map<Place, String> remarks) {
        List<Result.LoopReport> reports = new ArrayList<>();
        for (Loop loop : loops) {
            Verdict verdict = loop.verdict();
            boolean split = loop.isRestructurable() && hasParallelPart(program, loop.unit(), loop.place());
            String reason = verdict == null
                    ? "a FORALL has no order"
                    : (loop.isRestructurable() && !split ? "it would be parallel only " : "") + verdict.reason();
            String remark = remarks.containsKey(loop.place()) ? "; " + remarks.get(loop.place()) : "";
            reports.add(new Result.LoopReport(
                    loop.place().line(), verdict == null || verdict.isParallel() || split, reason + remark));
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
