package dev.heterodyne.parallelizer.fortran.flow;

import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Which variables may be read, before they are assigned again, from each point of a unit on. */
public final class Liveness {
    private final Program program;
    private final Unit unit;
    private final Map<Symbol, Integer> numbers = new HashMap<>();
    private final IdentityHashMap<Stmt, BitSet> before = new IdentityHashMap<>();
    private final IdentityHashMap<Stmt, BitSet> after = new IdentityHashMap<>();
    private final IdentityHashMap<Stmt, BitSet> atLoopHeads = new IdentityHashMap<>();
    private final Map<Integer, BitSet> atLabels = new HashMap<>();
    private final BitSet atExit = new BitSet();
    private final BitSet atEntry;
    private boolean grown;

    Liveness(Program program, Unit unit) {
        this.program = program;
        this.unit = unit;
        for (Symbol symbol : unit.symbols().values()) {
            atExit.set(number(symbol), program.outlives(unit, symbol));
        }
        BitSet entry;
        do {
            grown = false;
            entry = block(unit.body(), atExit);
        } while (grown);
        atEntry = entry;
    }

    public boolean isLiveBefore(Stmt statement, Symbol symbol) {
        return Objects.requireNonNull(before.get(statement)).get(number(symbol));
    }

    public boolean isLiveAfter(Stmt statement, Symbol symbol) {
        return Objects.requireNonNull(after.get(statement)).get(number(symbol));
    }

    /** Whether a variable of the unit's own may be read before anything has given it a value. */
    public boolean mayBeUndefined(Symbol symbol) {
        return atEntry.get(number(symbol))
                && !symbol.isDummy()
                && !symbol.isSaved()
                && program.commonSlot(unit, symbol) == null;
    }

    private int number(Symbol symbol) {
        int next = numbers.size();
        return numbers.computeIfAbsent(symbol, _ -> next);
    }

    private BitSet block(List<Stmt> block, BitSet following) {
        BitSet live = following;
        for (Stmt statement : block.reversed()) {
            after.put(statement, live);
            live = statement(statement, live);
            before.put(statement, live);
        }
        return live;
    }

    private BitSet statement(Stmt statement, BitSet following) {
        BitSet live = new BitSet();
        List<Access> accesses = program.effects(unit, statement).accesses();
        switch (statement) {
            case Stmt.Label label -> {
                grow(atLabels.computeIfAbsent(label.label(), _ -> new BitSet()), following);
                return following;
            }
            case Stmt.If choice -> {
                live.or(block(choice.then(), following));
                live.or(block(choice.otherwise(), following));
            }
            case Stmt.Do _, Stmt.DoWhile _, Stmt.Forall _ -> {
                BitSet head = atLoopHeads.computeIfAbsent(statement, _ -> new BitSet());
                head.or(following);
                if (statement instanceof Stmt.DoWhile) {
                    accesses.stream().filter(Access::isRead).forEach(access -> head.set(number(access.symbol())));
                }
                grow(head, block(statement.bodies().getFirst(), (BitSet) head.clone()));
                live.or(head);
            }
            case Stmt.Return _ -> live.or(atExit);
            default -> {
                if (Program.fallsThrough(statement)) {
                    live.or(following);
                }
            }
        }
        accesses.stream().filter(Access::kills).forEach(access -> live.clear(number(access.symbol())));
        statement.targets().forEach(label -> live.or(atLabels.getOrDefault(label, new BitSet())));
        accesses.stream().filter(Access::isRead).forEach(access -> live.set(number(access.symbol())));
        return live;
    }

    private void grow(BitSet set, BitSet more) {
        int size = set.cardinality();
        set.or(more);
        grown |= set.cardinality() != size;
    }
}
