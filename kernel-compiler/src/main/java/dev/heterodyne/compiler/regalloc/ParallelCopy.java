package dev.heterodyne.compiler.regalloc;

import dev.heterodyne.core.ir.Instr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Orders copies that are meant to happen at once, so that none overwrites what another has yet to read. */
final class ParallelCopy {
    /** The copies between homes that are still to be made, by destination. */
    private final Map<Home, Move> pending = new LinkedHashMap<>();

    private final Map<Home, Integer> readers = new HashMap<>();
    private final List<Move> inline = new ArrayList<>();
    private final List<Move> ordered = new ArrayList<>();

    /** A null source is an inline value, which must have no operand that needs a home. */
    void add(Home to, @Nullable Home from, Instr value) {
        if (from == null) {
            inline.add(new Move(to, null, value));
        } else if (from != to) {
            pending.put(to, new Move(to, from, value));
            readers.put(from, readers.getOrDefault(from, 0) + 1);
        }
    }

    List<Move> order() {
        List<Home> destinations = new ArrayList<>(pending.keySet());
        for (Home destination : destinations) {
            copyChainFrom(destination);
        }
        for (Home destination : destinations) {
            Move last = pending.remove(destination);
            if (last != null) {
                copyCycle(last);
            }
        }
        ordered.addAll(inline);
        inline.clear();
        return ordered;
    }

    /** Writes a home that nothing reads, which may free its source to be written in turn. */
    private void copyChainFrom(Home first) {
        for (Home home = first; readers.getOrDefault(home, 0) == 0; ) {
            Move move = pending.remove(home);
            if (move == null) {
                return;
            }
            ordered.add(move);
            home = Objects.requireNonNull(move.from());
            readers.put(home, readers.getOrDefault(home, 0) - 1);
        }
    }

    private void copyCycle(Move last) {
        ordered.add(new Move(null, last.from(), last.value()));
        for (Move move = pending.remove(last.from()); move != null; move = pending.remove(move.from())) {
            ordered.add(move);
        }
        ordered.add(new Move(last.to(), null, last.value()));
    }
}
