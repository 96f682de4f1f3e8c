package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmt.Opaque;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Distributes a loop over the statements of its body. */
public final class Distribution {
    private static final int MOST_STATEMENTS = 64;

    private final Loop loop;
    private final int count;
    /** Bit j of entry i says that statement i must not be in a later loop than statement j. */
    private final long[] precedes;

    private Distribution(Loop loop) {
        this.loop = loop;
        count = loop.body().size();
        precedes = new long[count];
    }

    /** The most pieces that there can be, with those that have inner loops together. */
    public static List<Loop> byDepth(Loop loop, Setting setting) {
        return of(
                loop,
                setting.ofPieces(loop),
                piece -> Stmts.all(piece.body(), Loop.class).isEmpty());
    }

    /** Copies of the loop, as many as can be, that do its work when run one after another. */
    static List<Loop> of(Loop loop, Setting setting) {
        return of(loop, setting, _ -> "");
    }

    /** @param kind of a piece: where the order is free, pieces of one kind come together */
    static List<Loop> of(Loop loop, Setting setting, Function<Loop, Object> kind) {
        if (!isDistributable(loop)) {
            return List.of(loop);
        }
        var graph = new Distribution(loop);
        graph.addScalarEdges(setting);
        graph.addArrayEdges(setting);
        return graph.pieces(kind);
    }

    private static boolean isDistributable(Loop loop) {
        Set<Variable> mentioned = Stmts.mentioned(loop.body());
        return loop.body().size() > 1
                && loop.body().size() <= MOST_STATEMENTS
                && hasFixedBounds(loop)
                && loop.body().stream().allMatch(statement -> Stmts.escapingJump(List.of(statement)) == null)
                && Stmts.all(loop.body(), Opaque.class).stream().allMatch(opaque -> opaque.obstacle() == null)
                && Stmts.written(loop.body()).stream()
                        .noneMatch(written ->
                                written.isOverlaid() && mentioned.stream().anyMatch(written::isOverlaidWith));
    }

    /** Whether the loop's header means the same wherever in the loop it is evaluated. */
    public static boolean hasFixedBounds(Loop loop) {
        Predicate<Variable> changed = Stmts.changedBy(List.of(loop));
        return !Stmts.written(loop.body()).contains(loop.index())
                && Stmts.evaluated(loop).stream().allMatch(bound -> Exprs.isInvariant(bound, changed));
    }

    /** Statements stay together if a value passes between them in a scalar, or in an array that the body declares. */
    private void addScalarEdges(Setting setting) {
        List<Set<Variable>> mentioned =
                loop.body().stream().map(s -> Stmts.mentioned(List.of(s))).toList();
        Set<Variable> passed = new HashSet<>(setting.live());
        loop.body().forEach(statement -> passed.addAll(Liveness.exposed(List.of(statement))));
        for (Variable variable : Stmts.written(loop.body())) {
            if (variable.isScalar()
                    ? passed.contains(variable)
                    : loop.site().declared().contains(variable)) {
                int[] users = IntStream.range(0, count)
                        .filter(i -> mentioned.get(i).contains(variable))
                        .toArray();
                for (int i = 0; i < users.length; i++) {
                    precedes[users[i]] |= 1L << users[(i + 1) % users.length];
                }
            }
        }
    }

    private void addArrayEdges(Setting setting) {
        IdentityHashMap<Stmt, Integer> owners = new IdentityHashMap<>();
        for (int i = 0; i < count; i++) {
            for (Stmt part : Stmts.all(List.of(loop.body().get(i)))) {
                owners.put(part, i);
            }
        }
        var dependences = new Dependences(loop, setting.scope(), null);
        for (List<Access> accesses : Access.toWrittenArrays(loop).values()) {
            for (Access source : accesses) {
                for (Access sink : accesses) {
                    int from = Objects.requireNonNull(owners.get(source.statement()));
                    int to = Objects.requireNonNull(owners.get(sink.statement()));
                    if (from != to
                            && !precedes(from, to)
                            && Dependences.kind(source, sink) != null
                            && ((from < to && dependences.mayMeet(source, sink, List.of(Direction.SAME)))
                                    || dependences.mayMeet(source, sink, List.of(Direction.BEFORE)))) {
                        precedes[from] |= 1L << to;
                    }
                }
            }
        }
    }

    private boolean precedes(int from, int to) {
        return (precedes[from] >>> to & 1) != 0;
    }

    /** One loop for each cycle of the graph, in topological order. */
    private List<Loop> pieces(Function<Loop, Object> kind) {
        for (int via = 0; via < count; via++) {
            precedes[via] |= 1L << via;
            for (int from = 0; from < count; from++) {
                precedes[from] |= precedes(from, via) ? precedes[via] : 0;
            }
        }
        // A cycle goes by the number of its first statement.
        Map<Integer, Loop> waiting = new TreeMap<>();
        for (int i = 0; i < count; i++) {
            int member = i;
            int[] cycle = IntStream.range(0, count)
                    .filter(j -> precedes(member, j) && precedes(j, member))
                    .toArray();
            waiting.putIfAbsent(
                    cycle[0],
                    loop.with(Arrays.stream(cycle).mapToObj(loop.body()::get).toList()));
        }
        Map<Integer, Object> kinds = new HashMap<>();
        waiting.forEach((first, piece) -> kinds.put(first, waiting.size() == 1 ? "" : kind.apply(piece)));
        List<Loop> pieces = new ArrayList<>();
        for (int previous = -1; !waiting.isEmpty(); ) {
            Object wanted = kinds.get(previous);
            List<Integer> ready = waiting.keySet().stream()
                    .filter(i -> waiting.keySet().stream().noneMatch(j -> !j.equals(i) && precedes(j, i)))
                    .toList();
            previous = ready.stream()
                    .filter(i -> Objects.equals(kinds.get(i), wanted))
                    .findFirst()
                    .orElse(ready.getFirst());
            pieces.add(Objects.requireNonNull(waiting.remove(previous)));
        }
        return pieces;
    }

    /** Joins neighbouring pieces again, which is always legal. */
    public static Loop rejoin(Loop first, Loop second) {
        List<Stmt> body = new ArrayList<>(first.body());
        body.addAll(second.body());
        return first.with(body);
    }
}
