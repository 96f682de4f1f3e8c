package dev.heterodyne.parallelizer.loop;

import dev.heterodyne.parallelizer.loop.Stmt.Goto;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Stmt.Label;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns forward jumps into conditional statements where that takes no copying. */
public final class Jumps {
    private final Map<String, Integer> uses = new HashMap<>();

    private Jumps(List<Stmt> block) {
        Stmts.all(block, Goto.class).forEach(jump -> uses.merge(jump.label(), 1, Integer::sum));
    }

    /** The block must have no label that is reached from outside it. */
    public static List<Stmt> structure(List<Stmt> block) {
        if (!Stmts.hasJumps(block)) {
            return block;
        }
        var jumps = new Jumps(block);
        return jumps.withoutUnusedLabels(jumps.structure(block, Set.of()));
    }

    /** Whether any of a procedure's jumps enters a block from outside. */
    public static boolean isEntered(List<? extends Stmt> block, List<Goto> allJumps) {
        Set<String> labels =
                Stmts.all(block, Label.class).stream().map(Label::name).collect(Collectors.toSet());
        return !labels.isEmpty() && count(allJumps, labels) > count(Stmts.all(block, Goto.class), labels);
    }

    private static long count(List<Goto> jumps, Set<String> labels) {
        return jumps.stream().filter(jump -> labels.contains(jump.label())).count();
    }

    /** @param following the labels that stand where the block ends */
    private List<Stmt> structure(List<Stmt> block, Set<String> following) {
        List<Stmt> rest = new ArrayList<>(block);
        for (int at = 0; at < rest.size(); at++) {
            if (rest.get(at) instanceof If) {
                absorb(rest, at, following);
            }
            Stmt statement = rest.get(at);
            Set<String> next = labelsAt(rest, at + 1, following);
            if (statement instanceof Goto jump && next.contains(jump.label())) {
                uses.merge(jump.label(), -1, Integer::sum);
                rest.remove(at--);
            } else if (statement instanceof Label label && uses.getOrDefault(label.name(), 0) == 0) {
                rest.remove(at--);
            } else {
                Set<String> inner = statement instanceof If ? next : Set.of();
                rest.set(at, Stmts.mapBlocks(statement, body -> structure(body, inner)));
            }
        }
        return rest;
    }

    /** Where one branch ends in a jump, moves what the jump skips into the other branch. */
    private void absorb(List<Stmt> block, int at, Set<String> following) {
        while (block.get(at) instanceof If choice) {
            boolean inThen = endsInJump(choice.then());
            List<Stmt> jumping = inThen ? choice.then() : choice.otherwise();
            if (!endsInJump(jumping)) {
                return;
            }
            String target = ((Goto) jumping.getLast()).label();
            int end = at + 1;
            while (end < block.size()
                    && !(block.get(end) instanceof Label label && label.name().equals(target))) {
                end++;
            }
            List<Stmt> skipped = block.subList(at + 1, end);
            List<Stmt> other = new ArrayList<>(inThen ? choice.otherwise() : choice.then());
            other.addAll(skipped);
            if ((end == block.size() && !following.contains(target)) || !isClosed(other)) {
                return;
            }
            skipped.clear();
            uses.merge(target, -1, Integer::sum);
            List<Stmt> shortened = jumping.subList(0, jumping.size() - 1);
            block.set(
                    at,
                    new If(choice.site(), choice.condition(), inThen ? shortened : other, inThen ? other : shortened));
            if (at + 1 < block.size() && uses.getOrDefault(target, 0) == 0) {
                block.remove(at + 1);
            }
        }
    }

    private boolean isClosed(List<Stmt> block) {
        List<Goto> jumps = Stmts.all(block, Goto.class);
        return Stmts.all(block, Label.class).stream()
                .allMatch(label -> count(jumps, Set.of(label.name())) == uses.getOrDefault(label.name(), 0));
    }

    private static boolean endsInJump(List<Stmt> block) {
        return !block.isEmpty() && block.getLast() instanceof Goto;
    }

    private static Set<String> labelsAt(List<Stmt> block, int start, Set<String> following) {
        Set<String> labels = new HashSet<>();
        int at = start;
        while (at < block.size() && block.get(at) instanceof Label label) {
            labels.add(label.name());
            at++;
        }
        if (at == block.size()) {
            labels.addAll(following);
        }
        return labels;
    }

    private List<Stmt> withoutUnusedLabels(List<Stmt> block) {
        return block.stream()
                .filter(statement -> !(statement instanceof Label label && uses.getOrDefault(label.name(), 0) == 0))
                .map(statement -> Stmts.mapBlocks(statement, this::withoutUnusedLabels))
                .toList();
    }
}
