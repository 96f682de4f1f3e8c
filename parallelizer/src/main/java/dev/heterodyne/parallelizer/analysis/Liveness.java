package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Assign;
import dev.heterodyne.parallelizer.loop.Stmt.Goto;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Stmt.Label;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmt.Opaque;
import dev.heterodyne.parallelizer.loop.Stmt.While;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Which variables may be read before they are next assigned. An array is never assigned as a whole. */
public final class Liveness {
    private final List<Variable> variables = new ArrayList<>();
    private final Map<Variable, Integer> numbers = new HashMap<>();
    private final IdentityHashMap<Stmt, BitSet> after = new IdentityHashMap<>();
    private final IdentityHashMap<Stmt, BitSet> heads = new IdentityHashMap<>();
    private final Map<String, BitSet> labels = new HashMap<>();
    private final BitSet atExit = new BitSet();
    private BitSet atEntry = new BitSet();
    private boolean changed = true;

    private Liveness(List<? extends Stmt> block, Collection<Variable> liveAtEnd) {
        liveAtEnd.forEach(variable -> atExit.set(number(variable)));
        Stmts.all(block, Label.class).forEach(label -> labels.put(label.name(), new BitSet()));
        while (changed) {
            changed = false;
            atEntry = before(block, atExit);
        }
    }

    /** A jump out of the block is taken to lead to its end. */
    public static Liveness of(List<? extends Stmt> block, Collection<Variable> liveAtEnd) {
        return new Liveness(block, liveAtEnd);
    }

    /** The variables whose values from before a block it may read. */
    public static Set<Variable> exposed(List<? extends Stmt> block) {
        return of(block, List.of()).atEntry();
    }

    public Set<Variable> atEntry() {
        return toSet(atEntry);
    }

    /** For a statement of the block, by identity. */
    public Set<Variable> after(Stmt statement) {
        return toSet(Objects.requireNonNull(after.get(statement)));
    }

    boolean isLiveAfter(Stmt statement, Variable variable) {
        return Objects.requireNonNull(after.get(statement)).get(number(variable));
    }

    private Set<Variable> toSet(BitSet bits) {
        return bits.stream().mapToObj(variables::get).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private int number(Variable variable) {
        return numbers.computeIfAbsent(variable, _ -> {
            variables.add(variable);
            return variables.size() - 1;
        });
    }

    private BitSet before(List<? extends Stmt> block, BitSet atEnd) {
        BitSet live = atEnd;
        for (Stmt statement : block.reversed()) {
            after.computeIfAbsent(statement, _ -> new BitSet()).or(live);
            live = before(statement, live);
        }
        return live;
    }

    private BitSet before(Stmt statement, BitSet out) {
        BitSet live = (BitSet) out.clone();
        switch (statement) {
            case Assign assign -> kill(live, assign.target().variable());
            case If choice -> {
                live = (BitSet) before(choice.then(), out).clone();
                live.or(before(choice.otherwise(), out));
            }
            case Loop loop -> {
                BitSet entering = iteration(loop, loop.body(), out);
                if (Exprs.trips(loop) instanceof Int trips && trips.value() > 0) {
                    live.clear();
                }
                live.or(entering);
                kill(live, loop.index());
            }
            case While loop -> {
                addReads(loop, live);
                live.or(iteration(loop, loop.body(), live));
            }
            case Goto jump ->
                live = (BitSet) labels.getOrDefault(jump.label(), atExit).clone();
            case Label label -> grow(Objects.requireNonNull(labels.get(label.name())), out);
            case Opaque _ -> {}
        }
        addReads(statement, live);
        return live;
    }

    private BitSet iteration(Stmt loop, List<Stmt> body, BitSet out) {
        BitSet head = heads.computeIfAbsent(loop, _ -> new BitSet());
        head.or(out);
        BitSet entering = (BitSet) before(body, (BitSet) head.clone()).clone();
        loop.site().declared().forEach(variable -> entering.clear(number(variable)));
        grow(head, entering);
        return entering;
    }

    private void addReads(Stmt statement, BitSet live) {
        Stmts.evaluated(statement).forEach(value -> Exprs.forEachRef(value, ref -> live.set(number(ref.variable()))));
    }

    private void kill(BitSet live, Variable variable) {
        if (variable.isScalar()) {
            live.clear(number(variable));
        }
    }

    private void grow(BitSet set, BitSet more) {
        int size = set.cardinality();
        set.or(more);
        changed |= set.cardinality() != size;
    }
}
