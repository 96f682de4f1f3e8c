package dev.heterodyne.parallelizer.c;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node of clang's syntax tree. */
public final class Node {
    /**
     * A token. For one that a macro made, this is the macro's name where it is used.
     *
     * @param inSource whether it is in the file that is being parallelized
     */
    record Token(int offset, int length, int line, boolean inSource, boolean fromMacro) {
        static final Token NONE = new Token(0, 0, 0, false, false);
    }

    private final Map<String, String> attributes = new HashMap<>();
    final List<Node> children = new ArrayList<>();
    Token begin = Token.NONE;
    Token end = Token.NONE;

    @Nullable
    Node parent;

    /** An attribute, or the empty string. One of a nested object goes by its path, such as "type.qualType". */
    String get(String name) {
        return attributes.getOrDefault(name, "");
    }

    void put(String name, String value) {
        attributes.put(name, value);
    }

    String kind() {
        return get("kind");
    }

    boolean is(String kind) {
        return kind().equals(kind);
    }

    boolean isLoop() {
        return is("ForStmt") || is("WhileStmt") || is("DoStmt");
    }

    Node child(int index) {
        return children.get(index);
    }

    public int line() {
        return begin.line();
    }

    /** The type of a value or a declaration, with its outermost typedefs resolved. */
    String type() {
        return type("type");
    }

    String type(String attribute) {
        String resolved = get(attribute + ".desugaredQualType");
        return resolved.isEmpty() ? get(attribute + ".qualType") : resolved;
    }

    /** The expression inside parentheses and casts that change nothing. */
    Node inner() {
        boolean wraps = is("ParenExpr")
                || is("ConstantExpr")
                || get("castKind").equals("NoOp")
                || get("opcode").equals("__extension__");
        return wraps ? child(0).inner() : this;
    }

    public boolean isInside(Node other) {
        return parent != null && (parent == other || parent.isInside(other));
    }

    /** This node and all below it. */
    List<Node> all() {
        List<Node> found = new ArrayList<>();
        Deque<Node> waiting = new ArrayDeque<>(List.of(this));
        while (!waiting.isEmpty()) {
            found.add(waiting.pop());
            found.getLast().children.reversed().forEach(waiting::push);
        }
        return found;
    }

    /** For a function, its body if it has one. */
    @Nullable
    Node body() {
        return children.stream()
                .filter(child -> child.is("CompoundStmt"))
                .findFirst()
                .orElse(null);
    }

    List<Node> parameters() {
        return children.stream().filter(child -> child.is("ParmVarDecl")).toList();
    }

    /** For a variable, its initial value if it has one. */
    @Nullable
    Node initializer() {
        return get("init").isEmpty()
                ? null
                : children.stream()
                        .filter(child -> !child.get("valueCategory").isEmpty())
                        .findFirst()
                        .orElse(null);
    }
}
