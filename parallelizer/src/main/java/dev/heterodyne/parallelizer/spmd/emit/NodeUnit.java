package dev.heterodyne.parallelizer.spmd.emit;

import dev.heterodyne.parallelizer.fortran.tree.Data;
import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Signature;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import dev.heterodyne.parallelizer.spmd.plan.Box;
import dev.heterodyne.parallelizer.spmd.plan.Support;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A unit of the node program while it is written: the source's declarations, and those that we add. */
final class NodeUnit {
    private final Unit source;
    private final Unit unit;
    private final Tables tables;
    private final Set<String> globalNames;

    /** @param dropped the source's variables that the unit is not to declare */
    NodeUnit(Unit source, String name, Predicate<Symbol> dropped, Tables tables, Set<String> globalNames) {
        this.source = source;
        this.tables = tables;
        this.globalNames = globalNames;
        unit = new Unit(source.place(), source.kind(), name);
        unit.setSignature(new Signature(name, source.signature().dummies()));
        source.symbols().values().stream()
                .filter(symbol -> symbol.kind() != Symbol.Kind.TEMPLATE && symbol.kind() != Symbol.Kind.PROCESSORS)
                .filter(dropped.negate())
                .forEach(symbol -> unit.symbols().put(symbol.name(), symbol));
        source.commons()
                .forEach((block, members) -> unit.commons()
                        .put(block, members.stream().filter(dropped.negate()).toList()));
        unit.equivalences().addAll(source.equivalences());
        unit.data().addAll(source.data());
        unit.formats().putAll(source.formats());
        unit.comments().addAll(source.comments());
        unit.headers().addAll(source.headers());
    }

    Unit unit() {
        return unit;
    }

    Tables tables() {
        return tables;
    }

    int freshLabel() {
        return source.freshLabel();
    }

    /** A new variable, whose name no unit, block or other variable has. */
    Symbol declare(String wished, Type type) {
        String stem = wished.substring(0, Math.min(wished.length(), 27));
        String name = stem;
        for (int number = 2; isTaken(name); number++) {
            name = stem + number;
        }
        return redeclare(name, type);
    }

    private boolean isTaken(String name) {
        return unit.symbols().containsKey(name) || source.symbols().containsKey(name) || globalNames.contains(name);
    }

    Symbol redeclare(String name, Type type) {
        Symbol symbol = new Symbol(name, Place.NOWHERE, Symbol.Kind.VARIABLE, type);
        unit.symbols().put(name, symbol);
        return symbol;
    }

    Expr integer(String wished) {
        return Code.name(declare(wished, Type.INTEGER));
    }

    /** A logical that starts false and keeps its value between calls. */
    Expr flag(String wished) {
        Symbol flag = declare(wished, Type.LOGICAL);
        flag.setSaved(true);
        unit.data().add(new Data(Place.NOWHERE, List.of(Code.name(flag)), List.of(new Data.Value(1, Code.FALSE))));
        return Code.name(flag);
    }

    /** Makes the variable an allocatable array. A saved one stays allocated between calls. */
    Symbol allocatable(Symbol array, int rank, boolean saved) {
        array.makeAllocatable(rank);
        array.setSaved(saved && unit.kind() != Unit.Kind.PROGRAM);
        return array;
    }

    static Stmt allocate(Symbol array, List<Dimension> bounds) {
        return new Stmt.Allocate(
                Place.NOWHERE,
                array,
                bounds.stream()
                        .flatMap(bound -> Stream.of(bound.lower(), Objects.requireNonNull(bound.upper())))
                        .toList());
    }

    static Stmt deallocate(Symbol array) {
        return new Stmt.Deallocate(Place.NOWHERE, array);
    }

    /** Tells the support routines which section the next transfer is about. */
    Stmt select(Layout layout, Box box, UnaryOperator<Expr> values) {
        List<Expr> arguments = new ArrayList<>(List.of(tables.number(layout)));
        for (int d = 0; d < layout.rank(); d++) {
            arguments.add(values.apply(Support.argument(box.lower().get(d))));
            arguments.add(values.apply(Support.argument(box.upper().get(d))));
        }
        return Support.call("BOX" + layout.rank(), arguments);
    }

    /**
     * An array with the bounds of the section that was just selected.
     *
     * @param left whether control may jump away before the statements in {@code after}
     */
    Symbol copyOf(Symbol array, boolean left, List<Stmt> before, List<Stmt> after) {
        Symbol copy = allocatable(declare(array.name() + "_COPY", array.type()), array.rank(), left);
        if (left) {
            Expr held = flag(copy.name() + "_HELD");
            before.add(Code.when(held, deallocate(copy)));
            before.add(Code.assign(held, Code.TRUE));
        } else {
            after.add(deallocate(copy));
        }
        before.add(allocate(
                copy,
                IntStream.rangeClosed(1, array.rank())
                        .mapToObj(d -> new Dimension(Code.state("LO", Expr.of(d)), Code.state("HI", Expr.of(d))))
                        .toList()));
        return copy;
    }

    /** Declares what the body uses of the support routines. All tables must have their final sizes. */
    Unit finish() {
        Set<String> used = new HashSet<>();
        Consumer<Expr> note = part -> {
            if (part instanceof Expr.FunctionCall call) {
                unit.symbols().putIfAbsent(call.function().name(), call.function());
            }
            Stream.ofNullable(part.variable()).map(Symbol::name).forEach(used::add);
        };
        Stmt.walk(unit.body(), statement -> statement.expressions().forEach(value -> value.walk(note)));
        unit.symbols().values().stream()
                .flatMap(symbol -> symbol.dimensions().stream())
                .toList()
                .forEach(dimension -> dimension.lower().walk(note));
        if (used.stream().anyMatch(name -> name.startsWith(Support.PREFIX))) {
            Dimension rank = Dimension.upTo(Expr.of(7));
            Dimension layouts = new Dimension(Expr.of(0), Expr.of(tables.layouts()));
            unit.commons()
                    .put(
                            Support.PREFIX + "NODE",
                            List.of(
                                    state("ME"),
                                    state("NODES"),
                                    state("LO", rank),
                                    state("HI", rank),
                                    state("LOW", rank, layouts),
                                    state("HIGH", rank, layouts)));
            // The printer declares first the arrays that it finds in bounds.
            UnaryOperator<Expr> declared = bound -> bound instanceof Expr.Element element
                    ? new Expr.Element(unit.symbol(element.array().name()), element.subscripts())
                    : bound;
            unit.symbols().values().stream()
                    .filter(symbol -> symbol.isDummy() && !source.symbols().containsValue(symbol))
                    .forEach(part -> part.setDimensions(part.dimensions().stream()
                            .map(d -> new Dimension(
                                    declared.apply(d.lower()), declared.apply(Objects.requireNonNull(d.upper()))))
                            .toList()));
        }
        if (used.contains(Support.PREFIX + "READY")) {
            Symbol ready = state("READY", Dimension.upTo(Expr.of(tables.schedules())));
            ready.setType(Type.LOGICAL);
            unit.commons().put(Support.PREFIX + "SCHEDULES", List.of(ready));
        }
        return unit;
    }

    private Symbol state(String name, Dimension... dimensions) {
        Symbol symbol = redeclare(Support.PREFIX + name, Type.INTEGER);
        symbol.setDimensions(List.of(dimensions));
        return symbol;
    }
}
