package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmt.While;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One reference in a nest.
 *
 * @param path the loops and conditionals around it, from the nest's root inwards
 * @param order rises through the text; a statement's reads come before its writes
 */
record Access(Stmt statement, Ref ref, boolean writes, List<Frame> path, int order) {
    /** A statement around an access, and which of its blocks holds the access. */
    record Frame(Stmt statement, int block) {
        boolean isSame(Frame other) {
            return statement == other.statement && block == other.block;
        }
    }

    /** The accesses in a loop's body, to scalars too. */
    static List<Access> within(Loop root) {
        List<Access> found = new ArrayList<>();
        collect(root.body(), List.of(new Frame(root, 0)), found);
        return found;
    }

    private static void collect(List<Stmt> block, List<Frame> path, List<Access> found) {
        for (Stmt statement : block) {
            // The condition of a while loop is evaluated in each of its iterations.
            List<Frame> own = statement instanceof While ? extended(path, statement, 0) : path;
            Set<Ref> reads = new LinkedHashSet<>();
            Stmts.evaluated(statement).forEach(value -> Exprs.forEachRef(value, reads::add));
            reads.forEach(ref -> found.add(new Access(statement, ref, false, own, found.size())));
            Stmts.targets(statement).forEach(ref -> found.add(new Access(statement, ref, true, own, found.size())));
            List<List<Stmt>> blocks = Stmts.blocks(statement);
            for (int i = 0; i < blocks.size(); i++) {
                collect(blocks.get(i), extended(path, statement, i), found);
            }
        }
    }

    private static List<Frame> extended(List<Frame> path, Stmt statement, int block) {
        return Stream.concat(path.stream(), Stream.of(new Frame(statement, block)))
                .toList();
    }

    /** The accesses to each array that the loop writes. */
    static Map<Variable, List<Access>> toWrittenArrays(Loop root) {
        Set<Variable> written = Stmts.written(root.body());
        return within(root).stream()
                .filter(access -> !access.variable().isScalar() && written.contains(access.variable()))
                .collect(Collectors.groupingBy(Access::variable, LinkedHashMap::new, Collectors.toList()));
    }

    Variable variable() {
        return ref.variable();
    }

    List<Loop> loops() {
        return path.stream()
                .map(Frame::statement)
                .filter(Loop.class::isInstance)
                .map(Loop.class::cast)
                .toList();
    }

    /** Equal statements may stand in two places. */
    private static boolean isSame(Stmt one, Stmt other) {
        return one == other;
    }

    int commonLoops(Access other) {
        List<Loop> mine = loops();
        List<Loop> others = other.loops();
        int count = 0;
        while (count < Math.min(mine.size(), others.size()) && isSame(mine.get(count), others.get(count))) {
            count++;
        }
        return count;
    }
}
