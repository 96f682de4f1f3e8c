package dev.heterodyne.parallelizer.c;

import java.util.List;
import java.util.Set;

/**
 * The statements {@code t = a; a = b; b = t;} on pointers, with which a time loop exchanges its two buffers. The host
 * can run them between kernels, if it exchanges the buffers on the device too.
 */
public record PointerSwap(Root one, Root other, Root spare) {
    static final int STATEMENTS = 3;

    /** The ids of the declarations of t, a and b, if a row starts with such statements. Otherwise empty. */
    static List<String> match(List<Node> row) {
        if (row.size() < STATEMENTS) {
            return List.of();
        }
        List<String> first = copy(row.getFirst());
        List<String> second = copy(row.get(1));
        if (first.isEmpty()
                || second.isEmpty()
                || !second.getFirst().equals(first.getLast())
                || row.get(1).is("DeclStmt")) {
            return List.of();
        }
        List<String> ids = List.of(first.getFirst(), second.getFirst(), second.getLast());
        boolean closes = copy(row.get(2)).equals(List.of(ids.getLast(), ids.getFirst()));
        return closes && Set.copyOf(ids).size() == STATEMENTS ? ids : List.of();
    }

    /** The target and the source of a statement that copies one pointer variable to another. */
    private static List<String> copy(Node statement) {
        boolean declares = statement.is("DeclStmt") && statement.children.size() == 1;
        if (!declares && !statement.get("opcode").equals("=")) {
            return List.of();
        }
        Node target = statement.child(0).inner();
        Node value = declares ? target.initializer() : statement.child(1);
        if (value == null
                || !Types.isPointer(target.type())
                || !value.inner().get("castKind").equals("LValueToRValue")) {
            return List.of();
        }
        List<String> ids = List.of(
                target.get(declares ? "id" : "referencedDecl.id"),
                value.inner().child(0).inner().get("referencedDecl.id"));
        return ids.contains("") ? List.of() : ids;
    }
}
