package dev.heterodyne.core.jvm;

import java.lang.classfile.TypeKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Shows C2 that vectors are not null. It keeps one in a register only if it knows that, and it forgets wherever paths
 * meet. A check of what it knows costs nothing.
 */
final class NullChecks {
    private NullChecks() {}

    static void insert(Code code) {
        int[] predecessors = new int[code.nodeLimit()];
        for (Node node : code.nodes) {
            for (Node successor : node.successors) {
                predecessors[successor.id]++;
            }
        }
        BitSet known = new BitSet();
        Node previous = null;
        boolean inHead = false;
        for (Node node : code.nodes) {
            if (previous == null || predecessors[node.id] > 1 || !previous.successors.contains(node)) {
                known.clear();
                inHead = true;
            } else if (inHead && previous.exit == Node.Exit.BRANCH) {
                // C2 copies a loop's head if that ends in a way out, and then the paths meet here.
                known.clear();
                inHead = false;
            }
            node.statements = checked(node.statements, known);
            previous = node;
        }
    }

    private static List<Statement> checked(List<Statement> statements, BitSet known) {
        List<Statement> result = new ArrayList<>();
        for (Statement statement : statements) {
            for (Value operand : statement.operands) {
                if (operand.isVariable() && operand.kind() == TypeKind.REFERENCE && !known.get(operand.id())) {
                    known.set(operand.id());
                    result.add(new Statement(Action.REQUIRE_OBJECT, null, operand));
                }
            }
            result.add(statement);
            if (statement.result != null) {
                known.set(statement.result.id());
            }
        }
        return result;
    }
}
