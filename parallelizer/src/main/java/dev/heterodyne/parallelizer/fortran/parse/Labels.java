package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.function.Predicate;

/** The labels of the unit being read, and its open loops. */
final class Labels {
    /** A loop being read. The labels for CYCLE and EXIT are 0 until something needs them. */
    static final class Loop {
        final String name;
        final int end;
        /** Whether an inner loop that is still to come has the same last statement, a CONTINUE. */
        boolean sharesEnd;

        int cycle;
        int exit;

        Loop(String name, int end) {
            this.name = name;
            this.end = end;
        }
    }

    final Deque<Loop> loops = new ArrayDeque<>();
    private final Unit unit;
    private final IntSupplier fresh;
    private final Set<Integer> defined = new HashSet<>();
    private final Set<Integer> executable = new HashSet<>();
    private final Map<Integer, Place> jumps = new LinkedHashMap<>();
    private final Map<Integer, Place> formats = new LinkedHashMap<>();
    private final Map<Integer, Place> assigned = new LinkedHashMap<>();

    Labels(Unit unit, IntSupplier fresh) {
        this.unit = unit;
        this.fresh = fresh;
    }

    void define(Line line, boolean isExecutable) {
        if (line.label() != 0 && !defined.add(line.label())) {
            throw line.place().error("label " + line.label() + " is defined twice");
        }
        if (isExecutable) {
            executable.add(line.label());
        }
    }

    /** A jump from an outer loop to the end that it shares with an inner one means the outer loop's next turn. */
    int target(Cursor in) {
        int label = in.label();
        for (Loop loop : loops) {
            if (loop.end == label) {
                if (loop.sharesEnd) {
                    return cycle(loop);
                }
                break;
            }
        }
        jumps.putIfAbsent(label, in.place());
        return label;
    }

    /** A label in the list of an assigned GOTO, which must keep its number. */
    int listed(Cursor in) {
        int label = in.label();
        jumps.putIfAbsent(label, in.place());
        return label;
    }

    int format(Cursor in) {
        int label = in.label();
        formats.putIfAbsent(label, in.place());
        return label;
    }

    int assigned(Cursor in) {
        int label = in.label();
        assigned.putIfAbsent(label, in.place());
        return label;
    }

    /** The loop that an EXIT or CYCLE means. */
    Loop enclosing(Cursor in) {
        String name = in.atEnd() ? "" : in.name();
        return loops.stream()
                .filter(loop -> name.isEmpty() || loop.name.equals(name))
                .findFirst()
                .orElseThrow(() -> in.error("this is not inside a loop" + (name.isEmpty() ? "" : " named " + name)));
    }

    int cycle(Loop loop) {
        loop.cycle = loop.cycle == 0 ? madeUp() : loop.cycle;
        return loop.cycle;
    }

    int exit(Loop loop) {
        loop.exit = loop.exit == 0 ? madeUp() : loop.exit;
        return loop.exit;
    }

    private int madeUp() {
        int label = fresh.getAsInt();
        executable.add(label);
        jumps.put(label, Place.NOWHERE);
        return label;
    }

    /** Checks every reference, drops the labels that have none, and lists the targets of assigned GOTOs. */
    List<Stmt> resolve(List<Stmt> body) {
        require(jumps, executable::contains, "an executable statement");
        require(formats, unit.formats()::containsKey, "a FORMAT");
        require(assigned, label -> executable.contains(label) || unit.formats().containsKey(label), "a statement");
        return tidy(body);
    }

    private static void require(Map<Integer, Place> uses, Predicate<Integer> exists, String what) {
        uses.forEach((label, place) -> {
            if (!exists.test(label)) {
                throw place.error(label + " is not the label of " + what);
            }
        });
    }

    private List<Stmt> tidy(List<Stmt> body) {
        List<Stmt> kept = new ArrayList<>();
        for (Stmt statement : body) {
            if (statement instanceof Stmt.AssignedGoto jump && jump.targets().isEmpty()) {
                List<Integer> all =
                        assigned.keySet().stream().filter(executable::contains).toList();
                kept.add(new Stmt.AssignedGoto(jump.place(), jump.variable(), all));
            } else if (!(statement instanceof Stmt.Label(Place _, int label))
                    || jumps.containsKey(label)
                    || assigned.containsKey(label)) {
                kept.add(statement.mapBodies(this::tidy));
            }
        }
        return List.copyOf(kept);
    }
}
