package dev.heterodyne.ncube.cube;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets a node go on at a cycle.
 *
 * @param result of the trap that it waits in, or null if it needs none
 * @param writes what has come for its memory
 */
public record Resume(int node, long cycle, @Nullable Integer result, List<Write> writes) implements Comparable<Resume> {
    @SuppressWarnings("ArrayRecordComponent")
    public record Write(int address, byte[] data) {}

    public Resume(int node, long cycle) {
        this(node, cycle, null, List.of());
    }

    @Override
    public int compareTo(Resume other) {
        return Long.compare(cycle, other.cycle);
    }
}
