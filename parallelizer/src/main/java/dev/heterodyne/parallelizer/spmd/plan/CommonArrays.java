package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Storage;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The arrays in COMMON, each of which has a name in many units and is known to all by its slot. */
public final class CommonArrays {
    private final Program program;
    private final Map<Storage.Slot, Symbol> first = new LinkedHashMap<>();
    private final Map<Unit, Map<Storage.Slot, Symbol>> names = new HashMap<>();
    private final Map<Symbol, Storage.Slot> slots = new HashMap<>();
    private final Set<String> unlike = new HashSet<>();

    public CommonArrays(Program program) {
        this.program = program;
        Map<String, List<Symbol>> longest = new HashMap<>();
        for (Unit unit : program.units()) {
            unit.commons().forEach((block, members) -> {
                longest.merge(block, members, (a, b) -> a.size() >= b.size() ? a : b);
                for (Symbol member : members) {
                    Storage.Slot slot = Objects.requireNonNull(program.commonSlot(unit, member));
                    first.putIfAbsent(slot, member);
                    slots.put(member, slot);
                    names.computeIfAbsent(unit, _ -> new HashMap<>()).put(slot, member);
                }
            });
        }
        for (Unit unit : program.units()) {
            unit.commons().forEach((block, members) -> {
                List<Symbol> model = Objects.requireNonNull(longest.get(block));
                if (!IntStream.range(0, members.size()).allMatch(i -> alike(members.get(i), model.get(i)))
                        || members.stream().anyMatch(member -> isEquivalenced(unit, member))) {
                    unlike.add(block);
                }
            });
        }
    }

    private static boolean alike(Symbol a, Symbol b) {
        return a.type().equals(b.type())
                && Objects.equals(Layout.whole(a, Constants::integer), Layout.whole(b, Constants::integer));
    }

    static boolean isEquivalenced(Unit unit, Symbol variable) {
        return unit.equivalences().stream().flatMap(List::stream).anyMatch(part -> variable.equals(part.variable()));
    }

    /** Null for a variable that is not in COMMON. */
    public Storage.@Nullable Slot slot(Symbol variable) {
        return slots.get(variable);
    }

    /** One symbol for all the names of a COMMON array, and any other variable itself. */
    public Symbol identity(Symbol variable) {
        Storage.Slot slot = slots.get(variable);
        return slot == null ? variable : Objects.requireNonNull(first.get(slot));
    }

    /** Whether every unit divides the block into the same variables. */
    boolean isDeclaredAlike(Storage.Slot slot) {
        return !unlike.contains(slot.block().name());
    }

    /** The unit's name for an array. One that does not declare it may still have to pass it on, and is given a name. */
    public Symbol in(Unit unit, Symbol array) {
        Storage.Slot slot = Objects.requireNonNull(slots.get(array));
        return names.computeIfAbsent(unit, _ -> new HashMap<>()).computeIfAbsent(slot, _ -> {
            Symbol name = new Symbol(array.name(), array.place(), Symbol.Kind.VARIABLE, array.type());
            name.setDimensions(Objects.requireNonNull(Layout.whole(array, Constants::integer)).dimensions().stream()
                    .map(extent -> new Dimension(Expr.of(extent.lower()), Expr.of(extent.upper())))
                    .toList());
            slots.put(name, slot);
            return name;
        });
    }

    /** Why the array cannot be distributed, whatever is done with it; null if it can. */
    public @Nullable String obstacle(Unit unit, Symbol array) {
        Storage.Slot slot = slots.get(array);
        if (array.type().isCharacter()) {
            return "it holds characters";
        }
        if (isEquivalenced(unit, array)) {
            return "it is in an EQUIVALENCE";
        }
        if (slot != null && !isDeclaredAlike(slot)) {
            return "units divide its COMMON block in different ways";
        }
        boolean initialized = (slot == null ? List.of(unit) : program.units())
                .stream()
                        .flatMap(any -> any.data().stream())
                        .flatMap(data -> data.targets().stream())
                        .anyMatch(target ->
                                Exprs.mentions(target, name -> identity(name).equals(identity(array))));
        if (initialized) {
            return "DATA gives it values";
        }
        Layout whole = Layout.whole(array, Constants::integer);
        return whole != null && whole.elements() * array.type().bytes() > Integer.MAX_VALUE ? "it is over 2 GiB" : null;
    }
}
