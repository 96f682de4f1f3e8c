package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Signature;
import dev.heterodyne.parallelizer.fortran.tree.Storage;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What can be judged of a unit's declarations only once all are read. */
final class DeclarationChecks {
    private DeclarationChecks() {}

    static void settle(Unit unit, boolean savesAll) {
        unit.equivalences().forEach(set -> set.forEach(part -> part.walk(DeclarationChecks::checkEquivalenced)));
        Set<String> results = unit.signatures().stream().map(Signature::name).collect(Collectors.toSet());
        Storage storage = new Storage(unit);
        for (Symbol symbol : unit.symbols().values()) {
            symbol.setDimensions(symbol.dimensions().stream()
                    .map(dimension -> dimension.map(bound -> bound(symbol, bound)))
                    .toList());
            boolean deferred = symbol.isArray() && symbol.dimensions().equals(symbol.deferredDimensions(symbol.rank()));
            if (symbol.isAllocatable() != deferred || (symbol.isAllocatable() && symbol.isDummy())) {
                throw symbol.place()
                        .error(symbol + ": only a local ALLOCATABLE array may have colons for bounds, and it must");
            }
            if (symbol.kind() != Symbol.Kind.VARIABLE) {
                continue;
            }
            boolean result = unit.kind() == Unit.Kind.FUNCTION && results.contains(symbol.name());
            if (result && symbol.isArray()) {
                throw symbol.place().error("functions that return arrays are not supported");
            }
            if (!symbol.isDummy()
                    && !result
                    && (symbol.type().bytes() < 0
                            || (symbol.isArray()
                                    && symbol.dimensions().getLast().upper() == null))) {
                throw symbol.place().error(symbol + " is not a dummy argument, so its size cannot be *");
            }
            if (symbol.isAllocatable()) {
                symbol.setSaved(symbol.isSaved() || savesAll);
                continue;
            }
            if (symbol.isSaved()) {
                Storage.bytes(symbol);
            } else if (unit.kind() == Unit.Kind.PROGRAM && symbol.elements().isEmpty()) {
                throw symbol.place().error("the bounds of " + symbol + " must be constants in a main program");
            }
            Storage.Slot slot = storage.slots().get(symbol);
            boolean local = !symbol.isDummy()
                    && !result
                    && (slot == null || !slot.block().common());
            symbol.setSaved(
                    local && (symbol.isSaved() || (savesAll && symbol.elements().isPresent())));
        }
    }

    /** Rebuilt, because a name in it may have been given its type only later. */
    private static Expr bound(Symbol array, Expr bound) {
        Expr typed = bound.rewrite(part -> part);
        if (!typed.type().isInteger() || typed.rank() > 0) {
            throw array.place().error("the bounds of " + array + " must be integers");
        }
        return typed;
    }

    private static void checkEquivalenced(Expr part) {
        if (part instanceof Expr.Element(Symbol array, List<Expr> subscripts) && subscripts.size() != array.rank()) {
            throw array.place()
                    .error(array + " has " + array.rank() + " dimension(s), but " + subscripts.size()
                            + " subscript(s) in EQUIVALENCE");
        }
    }
}
