package dev.heterodyne.parallelizer.fortran.flow;

import dev.heterodyne.parallelizer.analysis.Analysis;
import dev.heterodyne.parallelizer.analysis.Dependence;
import dev.heterodyne.parallelizer.analysis.Direction;
import dev.heterodyne.parallelizer.analysis.Verdict;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** The analysis of one unit's loops, asked and answered in Fortran's terms. */
public final class LoopModel {
    private final Analysis analysis;
    private final ValueTranslator values;
    private final IdentityHashMap<Stmt, Site> loops;
    private final IdentityHashMap<Stmt, Optional<List<Dependence>>> dependences = new IdentityHashMap<>();
    private final IdentityHashMap<Stmt, Verdict> verdicts = new IdentityHashMap<>();

    LoopModel(Program program, Unit unit) {
        LoopTranslator translator = new LoopTranslator(program, unit);
        analysis = Analysis.of(translator.translate());
        values = translator.values();
        loops = translator.loops();
    }

    /** For a DO or a DO WHILE. */
    public Verdict verdict(Stmt loop) {
        return verdicts.computeIfAbsent(loop, _ -> analysis.verdict(site(loop)));
    }

    /** The name that the unit has for a variable in a verdict. A callee's variables and made-up ones have none. */
    public Optional<Symbol> symbol(Unit unit, Variable variable) {
        return Optional.of(variable)
                .filter(values::knows)
                .map(values::symbol)
                .filter(symbol -> symbol.equals(unit.symbols().get(symbol.name())));
    }

    /** Whether each iteration could have a copy of the array, of which nothing is needed afterwards. */
    public boolean isPrivate(Stmt.Do loop, Symbol array) {
        Variable variable = values.variable(array);
        return verdict(loop).privates().stream()
                .anyMatch(own -> own.variable().equals(variable) && own.last() == Verdict.Last.UNUSED);
    }

    /** Whether a statement's read may see a value that was written in the same run of the loop. */
    @SuppressWarnings("ReferenceEquality")
    public boolean mayFlow(Stmt.Do loop, Stmt reader, Access read) {
        Variable variable = values.variable(read.symbol());

        return mayHave(loop, dependence -> {
            if (dependence.kind() != Dependence.Kind.FLOW
                    || !dependence.to().variable().equals(variable)
                    || dependence.sink().syntax() != reader) {
                return false;
            }
            Expr source = values.source(dependence.to());
            return source == null || reader instanceof Stmt.Call || source.equals(read.reference());
        });
    }

    /** Whether the loop's arrays allow it to change places with the loop that is its body. */
    public boolean mayInterchange(Stmt.Do loop) {
        return !mayHave(loop, dependence -> {
            List<Direction> directions = dependence.directions();
            return directions.size() < 2
                    || (directions.get(0) != Direction.SAME
                            && (directions.get(1) == Direction.AFTER || directions.get(1) == Direction.ANY));
        });
    }

    private boolean mayHave(Stmt.Do loop, Predicate<Dependence> wanted) {
        return dependences(loop).map(all -> all.stream().anyMatch(wanted)).orElse(true);
    }

    /** Those between array elements within one run of the loop, if they are known. Each site holds its statement. */
    public Optional<List<Dependence>> dependences(Stmt.Do loop) {
        return dependences.computeIfAbsent(loop, _ -> Optional.ofNullable(analysis.dependences(site(loop))));
    }

    private Site site(Stmt loop) {
        return Objects.requireNonNull(loops.get(loop));
    }
}
