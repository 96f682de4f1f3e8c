package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.FortranException;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The names of the unit being read, and the implicit typing rules. */
final class Scope {
    private static final int LETTERS = 26;

    final Unit unit;
    private final Set<String> functionsOfFile;
    private final Type[] implicit = new Type[LETTERS];
    private final Set<Symbol> typed = new HashSet<>();
    private final Set<Symbol> usedAsVariable = new HashSet<>();
    private Predicate<String> mentions = _ -> false;
    private int temporaries;
    private boolean none;

    /** What the unit already has is taken as declared. */
    Scope(Unit unit, Set<String> functionsOfFile) {
        this.unit = unit;
        this.functionsOfFile = functionsOfFile;
        Arrays.setAll(implicit, i -> i >= 'I' - 'A' && i <= 'N' - 'A' ? Type.INTEGER : Type.REAL);
        typed.addAll(unit.symbols().values());
    }

    @Nullable
    Symbol find(String name) {
        return unit.symbols().get(name);
    }

    Symbol get(String name, Place place) {
        return unit.symbols()
                .computeIfAbsent(
                        name, _ -> new Symbol(name, place, Symbol.Kind.VARIABLE, implicit[name.charAt(0) - 'A']));
    }

    /** A variable for a statement that is turned into others. Its name is nowhere in the unit, even further on. */
    Symbol temporary(String stem, Type type) {
        String name;
        do {
            name = stem + "_" + ++temporaries;
        } while (find(name) != null || mentions.test(name));
        Symbol symbol = unit.declare(name, Symbol.Kind.VARIABLE, type);
        typed.add(symbol);
        return symbol;
    }

    /** Gives the lines that are yet to be read. */
    void setSource(List<Line> lines) {
        List<String> texts = lines.stream()
                .map(Line::text)
                .filter(text -> text.contains("_"))
                .toList();
        mentions = name -> texts.stream().anyMatch(text -> text.contains(name));
    }

    boolean fileDefinesFunction(String name) {
        return functionsOfFile.contains(name);
    }

    /** The variable of that name, which can then no longer turn out to be a function. */
    Symbol variable(String name, Place place) {
        Symbol symbol = get(name, place);
        if (symbol.kind() != Symbol.Kind.VARIABLE) {
            throw place.error(name + " is not a variable");
        }
        usedAsVariable.add(symbol);
        return symbol;
    }

    /** Makes a name that has had at most a type into something other than a variable. */
    Symbol become(Symbol.Kind kind, String name, Place place) {
        Symbol symbol = get(name, place);
        if (symbol.kind() == kind) {
            return symbol;
        }
        boolean mayBeArray = kind == Symbol.Kind.CONSTANT;
        if (symbol.kind() != Symbol.Kind.VARIABLE
                || usedAsVariable.contains(symbol)
                || (symbol.isArray() && !mayBeArray)
                || (symbol.isDummy() && kind != Symbol.Kind.EXTERNAL)) {
            throw place.error(
                    name.equals(unit.name())
                            ? name + " is the name of this unit; recursion is not supported"
                            : name + " is already " + (symbol.isArray() ? "an array" : describe(symbol.kind()))
                                    + ", and cannot be " + describe(kind));
        }
        symbol.setKind(kind);
        return symbol;
    }

    private static String describe(Symbol.Kind kind) {
        return switch (kind) {
            case VARIABLE -> "a scalar variable";
            case CONSTANT -> "a constant";
            case EXTERNAL -> "a procedure";
            case INTRINSIC -> "an intrinsic function";
            case STATEMENT_FUNCTION -> "a statement function";
            case TEMPLATE -> "a template";
            case PROCESSORS -> "a processor arrangement";
        };
    }

    Symbol subroutine(String name, Place place) {
        Symbol symbol = become(Symbol.Kind.EXTERNAL, name, place);
        if (typed.contains(symbol) && !symbol.type().equals(Type.NONE)) {
            throw place.error(name + " has a type, so it cannot be a subroutine");
        }
        typed.add(symbol);
        symbol.setType(Type.NONE);
        return symbol;
    }

    Symbol function(String name, Place place) {
        Symbol symbol = become(Symbol.Kind.EXTERNAL, name, place);
        if (symbol.type().equals(Type.NONE)) {
            throw place.error(name + " is a subroutine, not a function");
        }
        if (typed.add(symbol) && none) {
            throw undeclared(symbol);
        }
        return symbol;
    }

    void declareType(Symbol symbol, Type type, Place place) {
        if (!typed.add(symbol) || (symbol.kind() == Symbol.Kind.CONSTANT && !type.equals(symbol.type()))) {
            throw place.error(symbol + " already has the type " + symbol.type());
        }
        symbol.setType(type);
    }

    void setImplicit(char first, char last, Type type) {
        Arrays.fill(implicit, first - 'A', last - 'A' + 1, type);
        for (Symbol symbol : unit.symbols().values()) {
            if (!typed.contains(symbol) && symbol.kind() != Symbol.Kind.CONSTANT) {
                symbol.setType(implicit[symbol.name().charAt(0) - 'A']);
            }
        }
    }

    void setImplicitNone() {
        none = true;
    }

    /** Settles the names that never got a type. */
    void finish() {
        for (Symbol symbol : unit.symbols().values()) {
            if (typed.contains(symbol)) {
                continue;
            }
            switch (symbol.kind()) {
                case EXTERNAL, INTRINSIC, TEMPLATE, PROCESSORS -> symbol.setType(Type.NONE);
                default -> {
                    if (none) {
                        throw undeclared(symbol);
                    }
                }
            }
        }
    }

    private static FortranException undeclared(Symbol symbol) {
        return symbol.place().error(symbol + " has no type, and IMPLICIT NONE gives it none");
    }
}
