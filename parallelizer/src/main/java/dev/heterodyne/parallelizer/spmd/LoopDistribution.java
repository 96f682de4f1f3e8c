package dev.heterodyne.parallelizer.spmd;

import dev.heterodyne.parallelizer.analysis.Dependence;
import dev.heterodyne.parallelizer.fortran.flow.Effects;
import dev.heterodyne.parallelizer.fortran.flow.Exposure;
import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Splits a sequential loop into one for each cycle of dependences, where that makes some of them parallel. */
final class LoopDistribution {
    private static final int MOST_STATEMENTS = 64;

    private final Program program;
    private final Unit unit;
    private final Set<Place> wanted;

    private LoopDistribution(Program program, Unit unit, Set<Place> wanted) {
        this.wanted = wanted;
        this.program = program;
        this.unit = unit;
    }

    /** Splits the wanted loops in place. */
    static void apply(Program program, Set<Place> wanted) {
        for (Unit unit : program.units()) {
            if (Program.all(unit.body()).stream().anyMatch(statement -> wanted.contains(statement.place()))) {
                program.replaceBody(unit, new LoopDistribution(program, unit, wanted).block(unit.body()));
            }
        }
    }

    private List<Stmt> block(List<Stmt> statements) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt statement : statements) {
            if (statement instanceof Stmt.Do loop && maySplit(loop)) {
                parts(loop).forEach(part -> out.add(new Stmt.Do(loop.place(), loop.control(), block(part))));
            } else {
                out.add(statement.mapBodies(this::block));
            }
        }
        return out;
    }

    private boolean maySplit(Stmt.Do loop) {
        Set<Symbol> written = program.written(unit, loop);
        return wanted.contains(loop.place())
                && loop.body().size() > 1
                && loop.body().size() <= MOST_STATEMENTS
                && loop.independent() == null
                && loop.expressions().stream()
                        .noneMatch(bound -> Exprs.hasCall(bound) || Exprs.mentions(bound, written::contains))
                && Program.all(loop.body()).stream().allMatch(this::isPlain)
                && program.loops(unit).dependences(loop).isPresent();
    }

    private boolean isPlain(Stmt statement) {
        Effects effects = program.effects(unit, statement);
        return (statement instanceof Stmt.Assignment
                        || statement instanceof Stmt.If
                        || statement instanceof Stmt.Do
                        || statement instanceof Stmt.Comment)
                && effects.calls().isEmpty()
                && effects.accesses().stream().allMatch(access -> access.single() && access.reference() != null);
    }

    private List<List<Stmt>> parts(Stmt.Do loop) {
        List<Stmt> body = loop.body();
        BitSet[] leadsTo = order(loop);
        List<List<Stmt>> parts = new ArrayList<>();
        BitSet left = new BitSet();
        left.set(0, body.size());
        while (!left.isEmpty()) {
            int first = left.stream()
                    .filter(a -> left.stream().allMatch(b -> !leadsTo[b].get(a) || leadsTo[a].get(b)))
                    .findFirst()
                    .orElseThrow();
            int[] cycle = left.stream().filter(b -> leadsTo[b].get(first)).toArray();
            parts.add(Arrays.stream(cycle).mapToObj(body::get).toList());
            Arrays.stream(cycle).forEach(left::clear);
        }
        return parts;
    }

    /** For each statement of the body, all that must not run wholly before it. */
    private BitSet[] order(Stmt.Do loop) {
        List<Stmt> body = loop.body();
        BitSet[] leadsTo = new BitSet[body.size()];
        IdentityHashMap<Object, Integer> tops = new IdentityHashMap<>();
        List<Set<Symbol>> exposed = new ArrayList<>();
        for (int a = 0; a < body.size(); a++) {
            leadsTo[a] = new BitSet();
            leadsTo[a].set(a);
            for (Stmt inner : Program.all(List.of(body.get(a)))) {
                tops.put(inner, a);
            }
            exposed.add(Exposure.of(program, unit, List.of(body.get(a))).exposed());
        }
        for (Dependence dependence : program.loops(unit).dependences(loop).orElseThrow()) {
            leadsTo[Objects.requireNonNull(tops.get(dependence.source().syntax()))].set(
                    Objects.requireNonNull(tops.get(dependence.sink().syntax())));
        }
        for (Symbol scalar : program.written(unit, body)) {
            boolean shared = program.liveness(unit).isLiveAfter(loop, scalar)
                    || exposed.stream().anyMatch(reads -> reads.contains(scalar));
            BitSet users = new BitSet();
            for (int a = 0; a < body.size() && shared && !scalar.isArray(); a++) {
                users.set(
                        a,
                        exposed.get(a).contains(scalar)
                                || program.written(unit, body.get(a)).contains(scalar));
            }
            users.stream().forEach(a -> leadsTo[a].or(users));
        }
        for (int a = 0; a < body.size(); a++) {
            // A comment stays with its neighbour.

            if (body.get(a) instanceof Stmt.Comment) {
                boolean trailing = body.subList(a, body.size()).stream().allMatch(Stmt.Comment.class::isInstance);
                int neighbour = trailing && a > 0 ? a - 1 : a + 1;
                leadsTo[a].set(neighbour);
                leadsTo[neighbour].set(a);
            }
        }
        for (int via = 0; via < body.size(); via++) {
            for (BitSet from : leadsTo) {
                if (from.get(via)) {
                    from.or(leadsTo[via]);
                }
            }
        }
        return leadsTo;
    }
}
