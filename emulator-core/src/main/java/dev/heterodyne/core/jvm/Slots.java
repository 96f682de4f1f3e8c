package dev.heterodyne.core.jvm;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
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

    private void touch(int... variables) {
        for (int id : variables) {
            if (first[id] == 0) {
                first[id] = position;
            }
            last[id] = position;
        }
    }

    /** A linear scan. Each event is a position, then whether a range ends there, then the variable. */
    private void assign(Code code) {
        long[] events = new long[2 * first.length];
        int count = 0;
        for (int id = 0; id < first.length; id++) {
            if (first[id] != 0) {
                events[count++] = ((long) first[id] << 33) | id;
                events[count++] = ((long) last[id] << 33) | (1L << 32) | id;
            }
        }
        Arrays.sort(events, 0, count);
        Deque<Integer> freeSingles = new ArrayDeque<>();
        Deque<Integer> freePairs = new ArrayDeque<>();
        int next = Value.FIRST_FREE_SLOT;
        for (int i = 0; i < count; i++) {
            int id = (int) events[i];
            int width = code.variables.get(id).kind().slotSize();
            Deque<Integer> free = width == 1 ? freeSingles : freePairs;
            if ((events[i] & (1L << 32)) != 0) {
                free.push(slots[id]);
            } else if (free.isEmpty()) {
                slots[id] = next;
                next += width;
            } else {
                slots[id] = free.pop();
            }
        }
    }
}
