package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Exposes parallel loops in one that is not parallel, by interchange, distribution and splitting. */
public final class Restructuring {
    private enum Kind {
        PARALLEL,
        HOISTED,
        REDUCED,
        SEQUENTIAL
    }

    /** Equivalent statements, and the name of what made them. */
    public record Outcome(List<Stmt> statements, String method) {}

    private final Setting setting;
    private final IdentityHashMap<Loop, Kind> kinds = new IdentityHashMap<>();

    private Restructuring(Loop loop, Setting setting) {
        this.setting = setting.ofPieces(loop);
    }

    /** Null if none of the statements gets a parallel loop where this one stands. */
    public static @Nullable Outcome of(Loop loop, Setting setting) {
        if (Judge.hasTooManyAccesses(loop)) {
            return null;
        }
        var search = new Restructuring(loop, setting);
        Loop hoisted = Interchange.hoist(loop, setting);
        if (hoisted != null) {
            return new Outcome(List.of(hoisted), "interchange");
        }
        List<Loop> pieces = search.distribute(loop);
        if (pieces.stream().anyMatch(piece -> search.kind(piece) != Kind.SEQUENTIAL) && pieces.size() > 1) {
            return new Outcome(pieces.stream().map(search::finished).toList(), "distribution");
        }
        List<Stmt> parts = Splitting.of(loop, setting);
        return parts.isEmpty() ? null : new Outcome(parts, "splitting its range");
    }

    private Stmt finished(Loop piece) {
        return kind(piece) == Kind.HOISTED ? Objects.requireNonNull(Interchange.hoist(piece, setting)) : piece;
    }

    private Kind kind(Loop piece) {
        return kinds.computeIfAbsent(piece, _ -> {
            Verdict verdict = Judge.judge(piece, setting);
            if (verdict.isParallel() && verdict.reductions().isEmpty()) {
                return Kind.PARALLEL;
            }
            if (Interchange.hoist(piece, setting) != null) {
                return Kind.HOISTED;
            }
            return verdict.isParallel() ? Kind.REDUCED : Kind.SEQUENTIAL;
        });
    }

    /** Inner loops are distributed too, but only where that frees some part of them. */
    private List<Loop> distribute(Loop loop) {
        List<Loop> pieces = new ArrayList<>();
        for (Loop piece : Distribution.of(loop, setting, this::kind)) {
            List<Loop> finer = List.of();
            if (kind(piece) == Kind.SEQUENTIAL) {
                Loop opened = withInnerLoopsDistributed(piece, setting);
                if (opened.body().size() > piece.body().size()) {
                    finer = Distribution.of(opened, setting, this::kind);
                }
            }
            pieces.addAll(finer.stream().anyMatch(part -> kind(part) != Kind.SEQUENTIAL) ? finer : List.of(piece));
        }
        return rejoined(pieces);
    }

    private static Loop withInnerLoopsDistributed(Loop loop, Setting setting) {
        Function<Stmt, Setting> settings = setting.within(loop);
        List<Stmt> body = new ArrayList<>();
        for (Stmt statement : loop.body()) {
            if (statement instanceof Loop inner) {
                Setting own = settings.apply(inner);
                body.addAll(Distribution.of(withInnerLoopsDistributed(inner, own), own));
            } else {
                body.add(statement);
            }
        }
        return loop.with(body);
    }

    private List<Loop> rejoined(List<Loop> pieces) {
        List<Loop> joined = new ArrayList<>();
        for (Loop piece : pieces) {
            Loop both = joined.isEmpty() ? null : Distribution.rejoin(joined.getLast(), piece);
            if (both != null && kind(joined.getLast()) == kind(piece) && kind(both) == kind(piece)) {
                joined.set(joined.size() - 1, both);
            } else {
                joined.add(piece);
            }
        }
        return joined;
    }
}
