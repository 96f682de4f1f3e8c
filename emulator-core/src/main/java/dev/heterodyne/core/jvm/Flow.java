package dev.heterodyne.core.jvm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/** Which variables are live where. */
final class Flow {
    private final int[][] liveIn;
    private final int[] liveInCount;

    /**
     * Walks back from each use, so the work is proportional to the live ranges and not to nodes times variables.
     *
     * @param acrossYields whether a variable stays live back through a yield
     */
    Flow(Code code, List<Node> nodes, boolean acrossYields) {
        int limit = code.nodeLimit();
        liveIn = new int[limit][];
        liveInCount = new int[limit];
        List<List<Node>> predecessors = emptyLists(limit);
        List<List<Node>> exposedIn = emptyLists(code.variables.size());
        List<List<Node>> setIn = emptyLists(code.variables.size());
        for (Node node : nodes) {
            if (acrossYields || node.exit != Node.Exit.YIELD) {
                for (Node successor : node.successors) {
                    append(predecessors, successor.id, node);
                }
            }
            for (Statement statement : node.statements) {
                noteUses(statement.operands, node, exposedIn, setIn);
                if (statement.result != null) {
                    append(setIn, statement.result.id(), node);
                }
            }
            noteUses(node.exitOperands(), node, exposedIn, setIn);
        }
        int[] setter = new int[limit];
        int[] reached = new int[limit];
        Deque<Node> work = new ArrayDeque<>();
        for (int variable = 0; variable < exposedIn.size(); variable++) {
            if (exposedIn.get(variable).isEmpty()) {
                continue;
            }
            int mark = variable + 1;
            for (Node node : setIn.get(variable)) {
                setter[node.id] = mark;
            }
            for (Node node : exposedIn.get(variable)) {
                work.push(node);
            }
            while (!work.isEmpty()) {
                Node node = work.pop();
                if (reached[node.id] != mark) {
                    reached[node.id] = mark;
                    addLiveIn(node.id, variable);
                    for (Node predecessor : predecessors.get(node.id)) {
                        if (setter[predecessor.id] != mark) {
                            work.push(predecessor);
                        }
                    }
                }
            }
        }
    }

    private static <T> List<List<T>> emptyLists(int count) {
        return new ArrayList<>(Collections.nCopies(count, List.of()));
    }

    private static void append(List<List<Node>> lists, int index, Node node) {
        List<Node> list = lists.get(index);
        if (list.isEmpty()) {
            list = new ArrayList<>(2);
            lists.set(index, list);
        } else if (list.getLast() == node) {
            return;
        }
        list.add(node);
    }

    private static void noteUses(Value[] operands, Node node, List<List<Node>> exposedIn, List<List<Node>> setIn) {
        for (Value operand : operands) {
            if (operand.isVariable()) {
                List<Node> setters = setIn.get(operand.id());
                if (setters.isEmpty() || setters.getLast() != node) {
                    append(exposedIn, operand.id(), node);
                }
            }
        }
    }

    private void addLiveIn(int node, int variable) {
        if (liveIn[node] == null) {
            liveIn[node] = new int[8];
        } else if (liveInCount[node] == liveIn[node].length) {
            liveIn[node] = Arrays.copyOf(liveIn[node], 2 * liveInCount[node]);
        }
        liveIn[node][liveInCount[node]++] = variable;
    }

    /** The numbers of the variables that are live where a node starts. */
    int[] liveIn(Node node) {
        return liveIn[node.id] == null ? new int[0] : Arrays.copyOf(liveIn[node.id], liveInCount[node.id]);
    }

    void addLiveIn(Node node, BitSet into) {
        for (int i = 0; i < liveInCount[node.id]; i++) {
            into.set(liveIn[node.id][i]);
        }
    }
}
