package dev.heterodyne.parallelizer.fortran.print;

import dev.heterodyne.parallelizer.fortran.tree.Algebra;
import dev.heterodyne.parallelizer.fortran.tree.Data;
import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Writes a unit's tables as declarations, each name after those that it depends on. */
final class DeclarationPrinter {
    /** Long lists are split, since a statement may have only so many continuation lines. */
    private static final int NAMES_IN_A_STATEMENT = 40;

    private final Unit unit;
    private final Cards out;
    private final List<Symbol> own;

    DeclarationPrinter(Unit unit, Cards out) {
        this.unit = unit;
        this.out = out;
        this.own = unit.symbols().values().stream()
                .filter(symbol -> !symbol.isFromHeader())
                .toList();
    }

    void print() {
        out.statement("IMPLICIT NONE");
        unit.headers().forEach(name -> out.statement("INCLUDE '" + name + "'"));
        List<Symbol> constants = select(symbol -> symbol.kind() == Symbol.Kind.CONSTANT);
        types(constants.stream().filter(symbol -> !symbol.isArray()).toList());
        for (Symbol constant : constants) {
            if (constant.isArray()) {
                types(List.of(constant));
            }
            out.statement("PARAMETER (" + constant + " = " + ExpressionPrinter.print(constant.value()) + ")");
        }
        Set<Symbol.Kind> typed = EnumSet.of(Symbol.Kind.VARIABLE, Symbol.Kind.EXTERNAL, Symbol.Kind.STATEMENT_FUNCTION);
        types(select(symbol -> typed.contains(symbol.kind())
                && !symbol.isArray()
                && !symbol.type().equals(Type.NONE)));
        arrays(select(symbol -> symbol.kind() == Symbol.Kind.VARIABLE && symbol.isArray()));
        unit.commons()
                .forEach((name, members) -> list(
                        "COMMON " + (name.isEmpty() ? "" : "/" + name + "/ "),
                        members.stream()
                                .filter(member -> !member.isFromHeader())
                                .toList()));
        unit.equivalences().forEach(set -> out.statement("EQUIVALENCE (" + ExpressionPrinter.list(set) + ")"));
        list(
                "EXTERNAL ",
                select(symbol ->
                        symbol.kind() == Symbol.Kind.EXTERNAL && (symbol.isDeclaredExternal() || symbol.isDummy())));
        list("INTRINSIC ", select(symbol -> symbol.kind() == Symbol.Kind.INTRINSIC));
        list("ALLOCATABLE ", select(Symbol::isAllocatable));
        list("SAVE ", select(Symbol::isSaved));
        for (Symbol.Kind kind : List.of(Symbol.Kind.PROCESSORS, Symbol.Kind.TEMPLATE)) {
            select(symbol -> symbol.kind() == kind).forEach(symbol -> out.directive(kind + " " + declarator(symbol)));
        }
        unit.directives().forEach(directive -> out.directive(DirectivePrinter.print(directive)));
        unit.data().forEach(this::data);
        for (Symbol function : select(symbol -> symbol.kind() == Symbol.Kind.STATEMENT_FUNCTION)) {
            out.statement(function + "(" + joined(function.parameters()) + ") = "
                    + ExpressionPrinter.print(function.value()));
        }
    }

    private List<Symbol> select(Predicate<Symbol> wanted) {
        return own.stream().filter(wanted).toList();
    }

    /** An array whose elements bound another must be declared before it. */
    private void arrays(List<Symbol> arrays) {
        Set<Symbol> inBounds = new HashSet<>();
        for (Symbol array : arrays) {
            array.dimensions().stream()
                    .flatMap(Dimension::expressions)
                    .forEach(bound -> bound.walk(part -> inBounds.add(part.variable())));
        }
        types(arrays.stream().filter(inBounds::contains).toList());
        types(arrays.stream().filter(array -> !inBounds.contains(array)).toList());
    }

    private void types(List<Symbol> symbols) {
        Map<Type, List<String>> byType = new LinkedHashMap<>();
        symbols.forEach(symbol ->
                byType.computeIfAbsent(symbol.type(), _ -> new ArrayList<>()).add(declarator(symbol)));
        byType.forEach((type, declarators) -> list(type + " ", declarators));
    }

    private static String declarator(Symbol symbol) {
        if (symbol.isAllocatable()) {
            return symbol + "(:" + ",:".repeat(symbol.rank() - 1) + ")";
        }
        return symbol.isArray() ? declarator(symbol, symbol.dimensions()) : symbol.name();
    }

    static String declarator(Symbol symbol, List<Dimension> dimensions) {
        return dimensions.stream()
                .map(dimension ->
                        (Algebra.is(dimension.lower(), 1) ? "" : ExpressionPrinter.compact(dimension.lower()) + ":")
                                + (dimension.upper() == null ? "*" : ExpressionPrinter.compact(dimension.upper())))
                .collect(Collectors.joining(",", symbol + "(", ")"));
    }

    private void list(String keyword, List<?> items) {
        for (int first = 0; first < items.size(); first += NAMES_IN_A_STATEMENT) {
            out.statement(keyword + joined(items.subList(first, Math.min(items.size(), first + NAMES_IN_A_STATEMENT))));
        }
    }

    static String joined(List<?> items) {
        return items.stream().map(Object::toString).collect(Collectors.joining(", "));
    }

    private void data(Data data) {
        List<String> values = data.values().stream()
                .map(value ->
                        (value.repeat() == 1 ? "" : value.repeat() + "*") + ExpressionPrinter.print(value.constant()))
                .toList();
        out.statement("DATA " + ExpressionPrinter.list(data.targets()) + " /" + joined(values) + "/");
    }
}
