package dev.heterodyne.parallelizer.c;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Literal;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Assign;
import dev.heterodyne.parallelizer.loop.Stmt.Goto;
import dev.heterodyne.parallelizer.loop.Stmt.Label;
import dev.heterodyne.parallelizer.loop.Stmt.Opaque;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the lowering of one function's statements and expressions shares. */
final class Lowering {
    final Program program;
    final Variables variables = new Variables();
    /** The loops around the code that is being lowered. */
    final List<Site> loops = new ArrayList<>();

    Frame frame;
    Names names;
    List<Stmt> out = new ArrayList<>();
    /** The start and the line of the statement that is being lowered. The offset stays in the outermost function. */
    int offset;

    int line;
    int inlinedNodes;
    private int labelCount;
    private final Set<String> usedLabels = new HashSet<>();
    private final List<Named> named = new ArrayList<>();

    /** An opaque statement, the variables that its text names, and whether it may reach others. */
    private record Named(Opaque opaque, Set<Root> read, Set<Root> written, boolean farReaching) {}

    Lowering(Program program, Node function, Names globals) {
        this.program = program;
        frame = new Frame(function, program.uses(function), null);
        names = globals;
    }

    Site site() {
        return new Site(line, null);
    }

    /** The statements that an action emits. */
    List<Stmt> capture(Runnable action) {
        List<Stmt> outer = out;
        List<Stmt> captured = new ArrayList<>();
        out = captured;
        try {
            action.run();
        } finally {
            out = outer;
        }
        return captured;
    }

    void assign(Ref target, Expr value) {
        out.add(new Assign(site(), target, value));
    }

    Ref temporary(String name, Type type) {
        return variables.ref(new Place(new Root(name, Variable.Storage.LOCAL, true, offset, loops)), type);
    }

    /** The value that an expression has now, whatever is assigned later. */
    Expr frozen(String name, Expr value) {
        if (value instanceof Int || value instanceof Literal) {
            return value;
        }
        Ref copy = temporary(name, value.type());
        assign(copy, value);
        return copy;
    }

    Root declare(Node declaration) {
        String id = declaration.get("id");
        // A whole structure is copied and passed in ways that do not name its members.
        boolean shared = frame.uses.escapes(id)
                || (Types.scalar(declaration.type()) == null
                        && !declaration.type().contains("["));
        Root root = Set.of("static", "extern").contains(declaration.get("storageClass"))
                ? program.lasting(declaration)
                : new Root(
                        declaration.get("name"),
                        shared ? Variable.Storage.SHARED : Variable.Storage.LOCAL,
                        true,
                        offset,
                        loops);
        root.written = frame.caller == null;
        frame.roots.put(id, root);
        frame.pointers.remove(id);
        names = names.with(root);
        return root;
    }

    Root root(String id) {
        Root root = frame.roots.get(id);
        return root != null ? root : program.lasting(program.declaration(id));
    }

    void swap(String text, PointerSwap swap) {
        var site = new Site(line, new SourceStatement.Verbatim(text, swap));
        var opaque = new Opaque(site, "the statement", new ArrayList<>(), new ArrayList<>(), "swaps two pointers");
        Set<Root> roots = Set.of(swap.one(), swap.other(), swap.spare());
        named.add(new Named(opaque, roots, roots, false));
        out.add(opaque);
    }

    String newLabel(String purpose) {
        return purpose + "_" + ++labelCount;
    }

    Goto jump(String label) {
        usedLabels.add(label);
        return new Goto(site(), label);
    }

    void placeIfUsed(String label) {
        if (usedLabels.contains(label)) {
            out.add(new Label(site(), label));
        }
    }

    /** Emits code that may do anything to the variables that it names, and to all that are not local. */
    void opaque(Node code, String obstacle) {
        var uses = new Uses(code);
        var opaque = new Opaque(site(), "the statement", new ArrayList<>(), new ArrayList<>(), obstacle);
        Set<Root> read = roots(uses, _ -> true);
        // The lengths of a variable-length array are missing from the tree, and so is what they read.
        if (code.all().stream().anyMatch(part -> Types.hasVariableLength(part.type() + part.type("argType")))) {
            read.addAll(frame.roots.values());
        }
        named.add(new Named(opaque, read, roots(uses, uses::isAssigned), true));
        out.add(opaque);
    }

    private Set<Root> roots(Uses uses, Predicate<String> wanted) {
        Set<Root> found = new HashSet<>();
        for (String id : uses.mentioned()) {
            Root root = frame.roots.get(id);
            if (root != null && wanted.test(id)) {
                found.add(root);
            }
        }
        return found;
    }

    /** Fills in the effects of the opaque statements, now that all of the function's variables are known. */
    void finish() {
        for (Named effects : named) {
            for (Variable variable : variables.all()) {
                Root root = Objects.requireNonNull(variables.home(variable)).root();
                boolean reachable = effects.farReaching() && variable.storage() != Variable.Storage.LOCAL;
                if (reachable || effects.read().contains(root)) {
                    effects.opaque().reads().add(Ref.of(variable));
                }
                if (reachable || effects.written().contains(root)) {
                    effects.opaque().writes().add(Ref.of(variable));
                }
            }
        }
    }

    static @Nullable Opaque firstObstacle(List<Stmt> block) {
        return Stmts.all(block, Opaque.class).stream()
                .filter(opaque -> !(opaque.site().syntax() instanceof SourceStatement.Verbatim))
                .findFirst()
                .orElse(null);
    }
}
