package dev.heterodyne.parallelizer.fortran.flow;

import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Storage;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The units of a file, with what each does. Answers are remembered, so the units must not change afterwards. */
public final class Program {
    private final List<Unit> units;
    private final Map<String, Unit> byName = new HashMap<>();
    private final Map<Unit, Storage> storage = new HashMap<>();
    private final Map<Unit, Summary> summaries = new HashMap<>();
    private final Set<Unit> summarizing = new HashSet<>();
    private final IdentityHashMap<Stmt, Effects> effects = new IdentityHashMap<>();
    private final IdentityHashMap<Stmt, Set<Symbol>> written = new IdentityHashMap<>();
    private final Map<Unit, Liveness> liveness = new HashMap<>();
    private final Map<Unit, LoopModel> loops = new HashMap<>();

    public Program(List<Unit> units) {
        this.units = List.copyOf(units);
        for (Unit unit : units) {
            if (unit.kind() == Unit.Kind.SUBROUTINE || unit.kind() == Unit.Kind.FUNCTION) {
                unit.signatures().forEach(signature -> byName.put(signature.name(), unit));
            }
        }
    }

    public List<Unit> units() {
        return units;
    }

    public Optional<Unit> main() {
        return units.stream().filter(unit -> unit.kind() == Unit.Kind.PROGRAM).findFirst();
    }

    /** The unit that a call enters, unless the procedure is a dummy or is defined elsewhere. */
    public @Nullable Unit callee(Symbol procedure) {
        return procedure.isDummy() ? null : byName.get(procedure.name());
    }

    public Storage storage(Unit unit) {
        return storage.computeIfAbsent(unit, Storage::new);
    }

    public Liveness liveness(Unit unit) {
        return liveness.computeIfAbsent(unit, _ -> new Liveness(this, unit));
    }

    public LoopModel loops(Unit unit) {
        return loops.computeIfAbsent(unit, _ -> new LoopModel(this, unit));
    }

    /** Gives the unit a body that does the same as its old one. */
    public void replaceBody(Unit unit, List<Stmt> body) {
        unit.setBody(body);
        liveness.remove(unit);
        loops.remove(unit);
    }

    public Effects effects(Unit unit, Stmt statement) {
        Effects known = effects.get(statement);
        if (known == null) {
            known = new EffectFinder(this, unit).of(statement);
            effects.put(statement, known);
        }
        return known;
    }

    /** The variables that a statement, or any inside it, may change. */
    public Set<Symbol> written(Unit unit, Stmt statement) {
        Set<Symbol> known = written.get(statement);
        if (known == null) {
            known = new LinkedHashSet<>();
            for (Access access : effects(unit, statement).accesses()) {
                if (!access.isRead()) {
                    known.add(access.symbol());
                }
            }
            for (List<Stmt> body : statement.bodies()) {
                known.addAll(written(unit, body));
            }
            written.put(statement, known);
        }
        return known;
    }

    public Set<Symbol> written(Unit unit, List<Stmt> block) {
        Set<Symbol> all = new LinkedHashSet<>();
        block.forEach(statement -> all.addAll(written(unit, statement)));
        return all;
    }

    /** Null while the unit's own summary is being made, which means that it calls itself. */
    public @Nullable Summary summary(Unit unit) {
        if (!summaries.containsKey(unit) && summarizing.add(unit)) {
            summaries.put(unit, summarize(unit));
        }
        return summaries.get(unit);
    }

    private Summary summarize(Unit unit) {
        Set<Storage.Slot> commonReads = new LinkedHashSet<>();
        Set<Storage.Slot> commonWrites = new LinkedHashSet<>();
        String obstacle = null;
        for (Stmt statement : all(unit.body())) {
            Effects own = effects(unit, statement);
            commonReads.addAll(own.commonReads());
            commonWrites.addAll(own.commonWrites());
            obstacle = obstacle == null ? own.obstacle() : obstacle;
            for (Access access : own.accesses()) {
                Storage.Slot slot = commonSlot(unit, access.symbol());
                if (slot != null) {
                    (access.isRead() ? commonReads : commonWrites).add(slot);
                }
            }
        }
        Set<Symbol> changed = written(unit, unit.body());
        Exposure exposure = Exposure.of(this, unit, unit.body());
        boolean stateful = changed.stream()
                .anyMatch(symbol -> symbol.isSaved() && exposure.exposed().contains(symbol));
        if (stateful && obstacle == null) {
            obstacle = "keeps values between calls";
        }

        return new Summary(
                exposure.exposed(), changed, exposure.defined(), commonReads, commonWrites, obstacle, stateful);
    }

    public Storage.@Nullable Slot commonSlot(Unit unit, Symbol symbol) {
        Storage.Slot slot = storage(unit).slots().get(symbol);
        return slot != null && slot.block().common() ? slot : null;
    }

    /** Whether its value can be seen after the unit returns. */
    public boolean outlives(Unit unit, Symbol symbol) {
        return unit.kind() != Unit.Kind.PROGRAM
                && (symbol.isDummy()
                        || (symbol.isSaved() && mayReadOnEntry(unit, symbol))
                        || storage(unit).slots().containsKey(symbol)
                        || unit.signatures().stream()
                                .anyMatch(entry -> entry.name().equals(symbol.name())));
    }

    /** Many programs SAVE everything, though no call reads what the last one left. */
    private boolean mayReadOnEntry(Unit unit, Symbol symbol) {
        Summary summary = summary(unit);
        return summary == null || summary.read().contains(symbol);
    }

    public static boolean overlaps(Collection<Storage.Slot> slots, Storage.Slot slot) {
        return slots.stream()
                .anyMatch(other -> other.block().equals(slot.block())
                        && other.offset() < slot.offset() + slot.bytes()
                        && slot.offset() < other.offset() + other.bytes());
    }

    /** The statements and all inside them, in source order. */
    public static List<Stmt> all(List<Stmt> block) {
        List<Stmt> all = new ArrayList<>();
        Stmt.walk(block, all::add);
        return all;
    }

    /** Whether control can leave the statement other than at its end. */
    public static boolean escapes(Stmt statement) {
        Set<Integer> targets = new HashSet<>();
        List<Stmt> all = all(List.of(statement));
        all.forEach(inner -> targets.addAll(inner.targets()));
        for (Stmt inner : all) {
            if (inner instanceof Stmt.Label label) {
                targets.remove(label.label());
            } else if (inner instanceof Stmt.Return) {
                return true;
            }
        }
        return !targets.isEmpty();
    }

    /** Whether control can go on to the next statement. */
    static boolean fallsThrough(Stmt statement) {
        return switch (statement) {
            case Stmt.Goto _, Stmt.AssignedGoto _, Stmt.ArithmeticIf _, Stmt.Return _ -> false;
            case Stmt.Stop stop -> stop.pause();
            default -> true;
        };
    }
}
