package dev.heterodyne.core.jvm;

import java.util.List;

/** Gives variables their local slots. Slots are reused, because C2 copies all of them at every call that it parses. */
final class Slots {
    private final int[] first;
    private final int[] last;
    private final int[] slots;
    private int position = 1;

    Slots(Code code, List<Node> nodes, Flow flow) {
        first = new int[code.variables.size()];
        last = new int[first.length];
        slots = new int[first.length];
        for (Node node : nodes) {
            touch(flow.liveIn(node));
            for (Statement statement : node.statements) {
                touch(statement.operands);
                position++;
                if (statement.result != null) {
                    touch(statement.result.id());
                }
                position++;
            }
            touch(node.exitOperands());
            for (Node successor : node.successors) {
                touch(flow.liveIn(successor));
            }
            position++;
        }
        assign(code);
    }

    int of(Value variable) {
        return slots[variable.id()];
    }

    private void touch(Value[] operands) {
        for (Value operand : operands) {
            if (operand.isVariable()) {
                touch(operand.id());
            }
        }
    }

    private void touch(int[] variables) {
        for (int id : variables) {
            touch(id);
        }
    }

    private void touch(int id) {
        if (first[id] == 0) {
            first[id] = position;
        }
        last[id] = position;
    }

    /** A linear scan. The variables that start at a position are a linked list, and so are those that end there. */
    private void assign(Code code) {
        int[] starting = new int[position];
        int[] ending = new int[position];
        int[] nextStarting = new int[first.length];
        int[] nextEnding = new int[first.length];
        for (int id = 0; id < first.length; id++) {
            nextStarting[id] = starting[first[id]];
            starting[first[id]] = id + 1;
            nextEnding[id] = ending[last[id]];
            ending[last[id]] = id + 1;
        }
        // By width, the slots that are free.
        int[][] free = {{}, new int[first.length], new int[first.length]};
        int[] freeCount = new int[free.length];
        int next = Value.FIRST_FREE_SLOT;
        for (int at = 1; at < position; at++) {
            for (int id = starting[at] - 1; id >= 0; id = nextStarting[id] - 1) {
                int width = code.variables.get(id).kind().slotSize();
                if (freeCount[width] == 0) {
                    slots[id] = next;
                    next += width;
                } else {
                    slots[id] = free[width][--freeCount[width]];
                }
            }
            for (int id = ending[at] - 1; id >= 0; id = nextEnding[id] - 1) {
                int width = code.variables.get(id).kind().slotSize();
                free[width][freeCount[width]++] = slots[id];
            }
        }
    }
}
