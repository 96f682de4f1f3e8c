package dev.heterodyne.core.jvm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/** Removes unreachable nodes and unused results, so that translators may compute a value in every form it may need. */
final class Pruner {
    private final BitSet needed = new BitSet();
    private final Deque<Value> work = new ArrayDeque<>();

    private Pruner() {}

    static void run(Code code, Value... alsoNeeded) {
        code.nodes = reachable(code.nodes);
        Pruner pruner = new Pruner();
        pruner.need(alsoNeeded);
        pruner.dropUnused(code);
    }

    private static List<Node> reachable(List<Node> nodes) {
        BitSet seen = new BitSet();
        Deque<Node> pending = new ArrayDeque<>(List.of(nodes.getFirst()));
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (!seen.get(node.id)) {
                seen.set(node.id);
                pending.addAll(node.successors);
            }
        }
        List<Node> kept = new ArrayList<>();
        for (Node node : nodes) {
            if (seen.get(node.id)) {
                kept.add(node);
            }
        }
        return kept;
    }

    private void dropUnused(Code code) {
        // The statements that set each variable, as linked lists in two arrays.
        List<Statement> setters = new ArrayList<>();
        List<Integer> earlier = new ArrayList<>();
        int[] latest = new int[code.variables.size()];
        for (Node node : code.nodes) {
            need(node.exitOperands());
            for (Statement statement : node.statements) {
                if (statement.action.hasEffect) {
                    need(statement.operands);
                } else if (statement.result != null) {
                    setters.add(statement);
                    earlier.add(latest[statement.result.id()]);
                    latest[statement.result.id()] = setters.size();
                }
            }
        }
        while (!work.isEmpty()) {
            for (int link = latest[work.pop().id()]; link != 0; link = earlier.get(link - 1)) {
                need(setters.get(link - 1).operands);
            }
        }
        for (Node node : code.nodes) {
            List<Statement> kept = new ArrayList<>();
            for (Statement statement : node.statements) {
                if (statement.action.hasEffect || (statement.result != null && needed.get(statement.result.id()))) {
                    kept.add(statement);
                }
            }
            node.statements = kept;
        }
    }

    private void need(Value[] operands) {
        for (Value operand : operands) {
            if (operand.isVariable() && !needed.get(operand.id())) {
                needed.set(operand.id());
                work.push(operand);
            }
        }
    }
}
