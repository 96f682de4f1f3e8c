package dev.heterodyne.parallelizer.fortran.tree;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * A main program, subprogram or BLOCK DATA. Declarations are kept as tables and not as statements, and the printer
 * writes them afresh. Every collection returned is the unit's own, for a transformation to change in place.
 */
public final class Unit {
    public enum Kind {
        PROGRAM,
        SUBROUTINE,
        FUNCTION,
        BLOCK_DATA
    }

    private final Place place;
    private final Kind kind;
    private Signature signature;
    private final Map<String, Symbol> symbols = new LinkedHashMap<>();
    private final Map<String, List<Symbol>> commons = new LinkedHashMap<>();
    private final List<List<Expr>> equivalences = new ArrayList<>();
    private final List<Data> data = new ArrayList<>();
    private final List<Directive> directives = new ArrayList<>();
    private final Map<Integer, String> formats = new TreeMap<>();
    private final List<String> headers = new ArrayList<>();
    private final List<String> comments = new ArrayList<>();
    private final List<Stmt> body = new ArrayList<>();
    private final Set<Integer> freshLabels = new HashSet<>();

    /** A main program or BLOCK DATA may have an empty name. */
    public Unit(Place place, Kind kind, String name) {
        this.place = place;
        this.kind = kind;
        this.signature = new Signature(name, List.of());
    }

    public Place place() {
        return place;
    }

    public Kind kind() {
        return kind;
    }

    public String name() {
        return signature.name();
    }

    public Signature signature() {
        return signature;
    }

    public void setSignature(Signature signature) {
        this.signature = signature;
    }

    /** Its own signature, then those of its ENTRY statements. */
    public List<Signature> signatures() {
        List<Signature> all = new ArrayList<>(List.of(signature));
        for (Stmt statement : body) {
            if (statement instanceof Stmt.Entry entry) {
                all.add(entry.signature());
            }
        }
        return all;
    }

    /** By name. A constant or statement function comes after those that it uses. */
    public Map<String, Symbol> symbols() {
        return symbols;
    }

    /** The symbol of a name that is known to exist. */
    public Symbol symbol(String name) {
        return Objects.requireNonNull(symbols.get(name), name);
    }

    /** Adds a symbol named as wished, or with a number appended if the name is taken. */
    public Symbol declare(String wished, Symbol.Kind kind, Type type) {
        String name = wished;
        for (int number = 1; symbols.containsKey(name) || name.equals(name()); number++) {
            name = wished + number;
        }
        Symbol symbol = new Symbol(name, Place.NOWHERE, kind, type);
        symbols.put(name, symbol);
        return symbol;
    }

    /** A label that no statement or format has, and that was not handed out before. */
    public int freshLabel() {
        Set<Integer> taken = new HashSet<>(formats.keySet());
        Stmt.walk(body, statement -> {
            if (statement instanceof Stmt.Label label) {
                taken.add(label.label());
            }
        });
        int label = 9000;
        while (taken.contains(label) || !freshLabels.add(label)) {
            label++;
        }
        return label;
    }

    /** The members of each COMMON block, in order. Blank COMMON's name is empty. */
    public Map<String, List<Symbol>> commons() {
        return commons;
    }

    /** Each list of variables, elements and substrings that start at one address. {@link Storage} resolves them. */
    public List<List<Expr>> equivalences() {
        return equivalences;
    }

    public List<Data> data() {
        return data;
    }

    /** ALIGN, DISTRIBUTE and DYNAMIC among the declarations. */
    public List<Directive> directives() {
        return directives;
    }

    /** The text of each FORMAT by its label, with its parentheses. */
    public Map<Integer, String> formats() {
        return formats;
    }

    /** The libraries' files, such as mpif.h, that stay INCLUDE lines. The user's own are read in. */
    public List<String> headers() {
        return headers;
    }

    /** The comment lines from before the first executable statement, without their first column. */
    public List<String> comments() {
        return comments;
    }

    public List<Stmt> body() {
        return body;
    }

    public void setBody(List<Stmt> statements) {
        List<Stmt> copy = List.copyOf(statements);
        body.clear();
        body.addAll(copy);
    }
}
