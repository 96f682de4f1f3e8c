package dev.heterodyne.parallelizer.c;

import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** How a piece of a function uses its variables, each known by the id of its declaration. */
final class Uses {
    private final Set<String> mentioned = new HashSet<>();
    private final Set<String> assigned = new HashSet<>();
    private final Set<String> escaping = new HashSet<>();

    Uses(Node code) {
        for (Node node : code.all()) {
            if (node.is("DeclRefExpr")) {
                classify(node.get("referencedDecl.id"), node);
            } else if (node.is("VarDecl")) {
                mentioned.add(node.get("id"));
                if (node.parent == code) {
                    assigned.add(node.get("id"));
                }
            }
        }
    }

    private void classify(String id, Node reference) {
        mentioned.add(id);
        Node use = Objects.requireNonNull(reference.parent);
        while (use.parent != null && selectsPart(use)) {
            use = use.parent;
        }
        if (use.get("castKind").equals("LValueToRValue") || use.is("UnaryExprOrTypeTraitExpr")) {
            return;
        }
        assigned.add(id);
        if (!use.is("CompoundAssignOperator") && !Set.of("=", "++", "--").contains(use.get("opcode"))) {
            escaping.add(id);
        }
    }

    private static boolean selectsPart(Node use) {
        boolean subscripted = use.get("castKind").equals("ArrayToPointerDecay")
                && Objects.requireNonNull(use.parent).is("ArraySubscriptExpr");
        return subscripted || use.is("ParenExpr") || use.is("ArraySubscriptExpr") || use.is("MemberExpr");
    }

    Set<String> mentioned() {
        return mentioned;
    }

    /** Whether the variable or a part of it may be changed. */
    boolean isAssigned(String id) {
        return assigned.contains(id);
    }

    /** Whether its address is taken. */
    boolean escapes(String id) {
        return escaping.contains(id);
    }
}
