package dev.heterodyne.parallelizer.c;

import dev.heterodyne.parallelizer.loop.Procedure;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A translation unit: its functions in the loop representation, and what they share. */
public final class Program {
    /** A function of the file. */
    public record Definition(Node node, Procedure procedure, List<SourceStatement> body, Variables variables) {}

    private static final Pattern LIBRARY = Pattern.compile(
            "s?rand(om)?|[dls]rand48|l?div|l?abs|select|system|remove|rename|getline|ato[ifl]|bsearch|u(int|long|short)");

    private final SourceFile source;
    private final Node unit;
    private final Map<String, Node> declarations = new HashMap<>();
    private final Map<String, Node> functions = new HashMap<>();
    private final Map<String, String> typedefs = new HashMap<>();
    private final Map<String, Root> lasting = new HashMap<>();
    private final Map<String, Long> enumerators = new HashMap<>();
    private final IdentityHashMap<Node, Uses> uses = new IdentityHashMap<>();
    private final Set<String> globalNames = new HashSet<>();
    private final List<Definition> definitions = new ArrayList<>();

    public Program(SourceFile source) {
        this.source = source;
        unit = source.parse();
        for (Node node : unit.all()) {
            if (node.kind().endsWith("Decl")) {
                declarations.put(node.get("id"), node);
            }
            if (node.is("FunctionDecl") && node.body() != null) {
                functions.put(node.get("name"), node);
            } else if (node.is("TypedefDecl")) {
                // A name with two meanings gets none.
                typedefs.merge(
                        node.get("name"), node.type(), (one, other) -> one.equals(other) ? one : node.get("name"));
            } else if (node.is("EnumDecl")) {
                number(node);
            }
        }
        Names names = Names.NONE;
        for (Node node : unit.children) {
            Node body = node.is("FunctionDecl") ? node.body() : null;
            globalNames.add(node.get("name"));
            if (node.is("VarDecl")) {
                names = names.with(lasting(node));
            } else if (body != null
                    && body.begin.inSource()
                    && body.all().stream().anyMatch(Node::isLoop)
                    && isTame(body)) {
                definitions.add(StatementLowering.lower(this, node, names));
            }
        }
    }

    /** Whether all of a function's jumps can be followed. */
    static boolean isTame(Node body) {
        Set<String> jumps = Set.of("GotoStmt", "LabelStmt", "BreakStmt", "ContinueStmt", "ReturnStmt");
        return body.all().stream()
                .noneMatch(node -> node.is("AddrLabelExpr")
                        || (node.is("StmtExpr")
                                && node.all().stream().anyMatch(inner -> jumps.contains(inner.kind()))));
    }

    private void number(Node enumeration) {
        long next = 0;
        for (Node enumerator : enumeration.children) {
            if (enumerator.is("EnumConstantDecl")) {
                Optional<Node> given = enumerator.all().stream()
                        .filter(part -> part.is("ConstantExpr"))
                        .findFirst();
                if (given.isEmpty()
                        && enumerator.children.stream()
                                .anyMatch(child -> !child.type().isEmpty())) {
                    return;
                }
                next = given.map(constant -> new BigInteger(constant.get("value")).longValue())
                        .orElse(next);
                enumerators.put(enumerator.get("id"), next++);
            }
        }
    }

    public SourceFile source() {
        return source;
    }

    /** The functions of the file that have loops. */
    public List<Definition> definitions() {
        return definitions;
    }

    /** Every loop that is written in the file, in the order of the text. */
    public List<Node> loops() {
        return unit.all().stream()
                .filter(node -> node.isLoop() && node.begin.inSource())
                .filter(node -> !(node.begin.fromMacro() && runsOnce(node)))
                .toList();
    }

    /** Matches {@code do ... while (0)}. */
    static boolean runsOnce(Node loop) {
        return loop.is("DoStmt")
                && loop.child(1).inner().is("IntegerLiteral")
                && loop.child(1).inner().get("value").equals("0");
    }

    public boolean declaresGlobal(String name) {
        return globalNames.contains(name);
    }

    /** The names of the C library that the file uses for things of its own, since it does not include their headers. */
    public Set<String> takenLibraryNames() {
        Set<String> taken = new TreeSet<>();
        for (Node node : unit.children) {
            if (node.begin.inSource()
                    && (!node.is("FunctionDecl") || node.body() != null)
                    && LIBRARY.matcher(node.get("name")).matches()) {
                taken.add(node.get("name"));
            }
        }
        unit.children.stream()
                .filter(node -> !node.begin.inSource() && node.get("isImplicit").isEmpty())
                .forEach(node -> taken.remove(node.get("name")));
        return taken;
    }

    Map<String, String> typedefs() {
        return typedefs;
    }

    Node unit() {
        return unit;
    }

    Node declaration(String id) {
        Node declaration = declarations.get(id);
        if (declaration == null) {
            throw new Unsupported("uses a name that has no declaration");
        }
        return declaration;
    }

    @Nullable
    Node function(String name) {
        return functions.get(name);
    }

    @Nullable
    Long enumerator(String id) {
        return enumerators.get(id);
    }

    Uses uses(Node function) {
        return uses.computeIfAbsent(function, Uses::new);
    }

    /** A static or global variable. All declarations of a global are the same one. */
    Root lasting(Node declaration) {
        boolean global =
                declaration.parent == unit || declaration.get("storageClass").equals("extern");
        return lasting.computeIfAbsent(
                declaration.get(global ? "name" : "id"), _ -> Root.lasting(declaration.get("name")));
    }
}
