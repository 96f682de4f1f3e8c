package dev.heterodyne.pacdsp.compiler.backend;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Registers that have been coalesced. Asking about a small one, or adding it, costs only the small one's size. */
final class Web {
    final Reg reg;

    /** The end of each range in which it is live, by its start. */
    private final NavigableMap<Integer, Integer> ranges = new TreeMap<>();

    private final NavigableMap<Integer, MachineOp> writes = new TreeMap<>();

    Web(Life life) {
        reg = life.reg;
        for (int i = 0; i < life.boundCount; i += 2) {
            ranges.put(life.bounds[i], life.bounds[i + 1]);
        }
        for (Life.Site site : life.sites) {
            if (site.mention().role.isWritten()) {
                writes.put(2 * site.number() + 1, site.op());
            }
        }
    }

    int size() {
        return ranges.size() + writes.size();
    }

    /** Whether either is written while the other is live, other than by a copy between them. */
    boolean interferesWith(Web small, UnaryOperator<Reg> names) {
        for (Map.Entry<Integer, MachineOp> write : small.writes.entrySet()) {
            Map.Entry<Integer, Integer> range = ranges.floorEntry(write.getKey());
            if (range != null && range.getValue() > write.getKey() && !isCopiedBy(write.getValue(), names)) {
                return true;
            }
        }
        for (Map.Entry<Integer, Integer> range : small.ranges.entrySet()) {
            for (MachineOp write :
                    writes.subMap(range.getKey(), range.getValue()).values()) {
                if (!small.isCopiedBy(write, names)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean isCopiedBy(MachineOp op, UnaryOperator<Reg> names) {
        return op.isCopy() && names.apply(op.reg(1)) == reg;
    }

    void absorb(Web small) {
        writes.putAll(small.writes);
        small.ranges.forEach(this::add);
    }

    private void add(int start, int end) {
        int from = start;
        int to = end;
        for (var met = ranges.floorEntry(to); met != null && met.getValue() >= from; met = ranges.floorEntry(to)) {
            ranges.remove(met.getKey());
            from = Math.min(from, met.getKey());
            to = Math.max(to, met.getValue());
        }
        ranges.put(from, to);
    }
}
