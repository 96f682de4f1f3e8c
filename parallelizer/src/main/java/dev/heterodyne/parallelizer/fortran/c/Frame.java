package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Data;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Storage;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Where one unit's variables live. Scalars are C locals unless they are saved. Arrays and strings of constant size are
 * static, since nothing recurses and a node's stack is small; the others are on the heap.
 */
final class Frame {
    static final String RESULT = "result";
    static final String RESULT_LENGTH = "result_length";

    private final Unit unit;
    private final Linkage linkage;
    private final Storage storage;
    private final Set<String> indirectResults = new HashSet<>();
    private final Map<Symbol, String> addresses = new HashMap<>();
    private final StringBuilder locals = new StringBuilder();
    private int temporaries;

    Frame(Unit unit, Linkage linkage) {
        this.unit = unit;
        this.linkage = linkage;
        this.storage = new Storage(unit);
        if (unit.kind() == Unit.Kind.FUNCTION
                && (unit.signatures().size() > 1
                        || unit.symbol(unit.name()).type().isCharacter())) {
            unit.signatures().forEach(signature -> indirectResults.add(signature.name()));
        }
        // The size of a block must count the members that this unit does not use.
        storage.slots().keySet().forEach(this::address);
    }

    static String parameter(Symbol dummy) {
        return "v" + dummy;
    }

    static String lengthParameter(Symbol dummy) {
        return "n" + dummy;
    }

    /** Whether it is an automatic or an allocatable array. */
    static boolean isOnHeap(Symbol symbol) {
        return symbol.kind() == Symbol.Kind.VARIABLE
                && !symbol.isDummy()
                && (symbol.isAllocatable() || symbol.elements().isEmpty());
    }

    boolean overlap(Symbol a, Symbol b) {
        return storage.overlap(a, b);
    }

    /** A typed pointer to the variable's start. */
    String address(Symbol symbol) {
        String known = addresses.get(symbol);
        if (known == null) {
            known = allocate(symbol);
            addresses.put(symbol, known);
            if (symbol.kind() == Symbol.Kind.CONSTANT
                    && Constants.fold(new Expr.Name(symbol)) instanceof Expr.ArrayConstructor(List<Expr> items)) {
                List<Data.Value> values =
                        items.stream().map(item -> new Data.Value(1, item)).toList();
                linkage.initialValues.add(new Data(symbol.place(), List.of(new Expr.Name(symbol)), values), this);
            }
        }
        return known;
    }

    private String allocate(Symbol symbol) {
        String pointer = "(" + CText.type(symbol.type()) + " *)";
        Storage.Slot slot = storage.slots().get(symbol);
        if (slot != null) {
            String block = (slot.block().common() ? "common_" : "shared_" + unit.name() + "_0")
                    + slot.block().name();
            return "(" + pointer + "(" + linkage.block(block, slot, symbol) + " + " + slot.offset() + "))";
        }
        if (symbol.isDummy() || indirectResults.contains(symbol.name())) {
            return "(" + pointer + (symbol.isDummy() ? parameter(symbol) : RESULT) + ")";
        }
        if (isOnHeap(symbol)) {
            return local(CText.type(symbol.type()) + " *");
        }
        if (symbol.isSaved() || symbol.isArray() || symbol.type().isCharacter()) {
            return linkage.variable(symbol);
        }
        locals.append(CText.type(symbol.type()))
                .append(' ')
                .append(parameter(symbol))
                .append(" = 0; ");
        return "&" + parameter(symbol);
    }

    /** A scalar that is not a string, as a C lvalue. */
    String scalar(Symbol symbol) {
        String address = address(symbol);
        return address.startsWith("&") ? address.substring(1) : "(*" + address + ")";
    }

    /** The length of a character variable, or of its elements. */
    String length(Symbol symbol) {
        int declared = symbol.type().bytes();
        return declared >= 0 ? Integer.toString(declared) : symbol.isDummy() ? lengthParameter(symbol) : RESULT_LENGTH;
    }

    /** The name of a new C local, which starts as zero. */
    String local(String type) {
        String name = "t" + ++temporaries;
        locals.append(type).append(' ').append(name).append(" = {0}; ");
        return name;
    }

    /** The name of a new buffer that grows, and is kept from one run of its statement to the next. */
    String buffer() {
        return local("static f_buffer");
    }

    /** A new variable that Fortran expressions can use. */
    Symbol temporary(Type type) {
        return new Symbol("_" + ++temporaries, unit.place(), Symbol.Kind.VARIABLE, type);
    }

    /** A variable that lies wherever the C expression points when it is used. */
    Symbol view(Type type, String pointer) {
        Symbol symbol = temporary(type);
        addresses.put(symbol, "((" + CText.type(type) + " *)" + pointer + ")");
        return symbol;
    }

    String declarations() {
        return locals.toString();
    }
}
