package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Signature;
import dev.heterodyne.parallelizer.fortran.tree.Storage;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the units of a program share: procedures, COMMON blocks, static variables and their initial values. */
final class Linkage {
    private static final long LARGEST_VARIABLE = 1L << 30;

    /** A procedure's C type. */
    record Prototype(String result, List<String> parameters) {
        /**
         * Arguments go by reference, and the lengths of strings follow them all. A character function first gets the
         * place and length of its result. A subroutine with alternate returns gives the number of the one taken.
         */
        static Prototype of(Type result, boolean alternates, int references, int lengths) {
            List<String> parameters = new ArrayList<>(result.isCharacter() ? List.of("void *", "int") : List.of());
            parameters.addAll(Collections.nCopies(references, "void *"));
            parameters.addAll(Collections.nCopies(lengths, "int"));
            return new Prototype(alternates ? "int" : result.isCharacter() ? "void" : CText.type(result), parameters);
        }

        String declare(String name) {
            return result + " " + name + "(" + (parameters.isEmpty() ? "void" : String.join(", ", parameters)) + ")";
        }
    }

    private record Definition(Place place, Type result, int arguments, Prototype prototype) {}

    final InitialValues initialValues = new InitialValues();
    private final Predicate<String> libraryHas;
    private final Map<String, Definition> definitions = new HashMap<>();
    private final Map<String, Prototype> prototypes = new LinkedHashMap<>();
    private final Set<String> defined = new HashSet<>();
    private final Map<String, Long> blocks = new LinkedHashMap<>();
    private final Set<String> libraryBlocks = new LinkedHashSet<>();
    private final List<String> variables = new ArrayList<>();
    private final Deque<Unit> pending = new ArrayDeque<>();

    Linkage(Predicate<String> libraryHas) {
        this.libraryHas = libraryHas;
    }

    /** Makes the unit known to calls, and queues it to be translated. */
    void define(Unit unit) {
        pending.add(unit);
        if (unit.kind() == Unit.Kind.PROGRAM || unit.name().isEmpty()) {
            return;
        }
        for (Signature signature : unit.signatures()) {
            Prototype prototype = prototype(unit, signature);
            definitions.put(
                    signature.name(),
                    new Definition(
                            unit.place(),
                            result(unit, signature),
                            signature.dummies().size(),
                            prototype));
            prototypes.put(CText.external(signature.name()), prototype);
            defined.add(CText.external(signature.name()));
        }
    }

    @Nullable
    Unit nextUnit() {
        return pending.poll();
    }

    static Type result(Unit unit, Signature signature) {
        return unit.kind() == Unit.Kind.FUNCTION ? unit.symbol(signature.name()).type() : Type.NONE;
    }

    static boolean isAlternateReturn(Symbol dummy) {
        return dummy.name().equals(Signature.ALTERNATE_RETURN);
    }

    static boolean hasLength(Symbol dummy) {
        return dummy.kind() == Symbol.Kind.VARIABLE && dummy.type().isCharacter();
    }

    static Prototype prototype(Unit unit, Signature signature) {
        List<Symbol> dummies = signature.dummies();
        int alternates =
                (int) dummies.stream().filter(Linkage::isAlternateReturn).count();
        return Prototype.of(result(unit, signature), alternates > 0, dummies.size() - alternates, (int)
                dummies.stream().filter(Linkage::hasLength).count());
    }

    boolean defines(String name) {
        return definitions.containsKey(name);
    }

    /** The C function to call, cast if it was declared with another type. */
    String callee(Symbol procedure, int arguments, Prototype used, Place place) {
        Definition definition = definitions.get(procedure.name());
        if (definition != null) {
            Type result = definition.result;
            if (!result.equals(procedure.type())
                    && !(result.isCharacter() && procedure.type().isCharacter())) {
                throw place.error(procedure + " is " + describe(procedure.type()) + " here, but " + describe(result)
                        + " at " + definition.place);
            }
            if (definition.arguments != arguments) {
                throw place.error(procedure + " is given " + arguments + " argument(s), but takes "
                        + definition.arguments + " at " + definition.place);
            }
        }
        String name = reference(procedure, used, place);
        return used.equals(prototypes.get(name)) ? name : "((" + used.declare("(*)") + ")" + name + ")";
    }

    private static String describe(Type result) {
        return result.equals(Type.NONE) ? "a subroutine" : "a function of type " + result;
    }

    /** The C name of a procedure, which must exist. */
    String reference(Symbol procedure, Prototype assumed, Place place) {
        String name = CText.external(procedure.name());
        if (!prototypes.containsKey(name) && !libraryHas.test(name)) {
            throw place.error(procedure + " is "
                    + (procedure.type().equals(Type.NONE) ? "no subroutine" : "no array, and no function")
                    + " of the program or of the nodes' libraries");
        }
        prototypes.putIfAbsent(name, assumed);
        return name;
    }

    /** The C name of an array of bytes that reaches at least to the end of the variable. */
    String block(String name, Storage.Slot slot, Symbol member) {
        if (member.isFromHeader()) {
            libraryBlocks.add(CText.external(slot.block().name()));
            return CText.external(slot.block().name());
        }
        blocks.merge(name, checked(slot.offset() + slot.bytes(), member), Math::max);
        return name;
    }

    /** Declares a static variable, and gives its C name. */
    String variable(Symbol symbol) {
        String name = "s" + variables.size() + "_" + symbol;
        long count = checked(Storage.bytes(symbol), symbol)
                / (symbol.type().isCharacter() ? 1 : symbol.type().bytes());
        variables.add("static " + CText.type(symbol.type()) + " " + name + "[" + Math.max(1, count) + "];\n");
        return name;
    }

    private static long checked(long bytes, Symbol symbol) {
        if (bytes > LARGEST_VARIABLE) {
            throw symbol.place().error(symbol + " is too large: a variable or COMMON block may have at most 1 GiB");
        }
        return bytes;
    }

    String declarations() {
        StringBuilder text = new StringBuilder();
        // What is static and never called costs no time to compile.
        prototypes.forEach((name, prototype) -> text.append(defined.contains(name) ? "static " : "")
                .append(prototype.declare(name))
                .append(";\n"));
        libraryBlocks.forEach(name -> text.append("extern char ").append(name).append("[];\n"));
        blocks.forEach((name, bytes) -> text.append("static _Alignas(8) char ")
                .append(name)
                .append("[")
                .append(bytes)
                .append("];\n"));
        variables.forEach(text::append);
        return text.toString();
    }
}
