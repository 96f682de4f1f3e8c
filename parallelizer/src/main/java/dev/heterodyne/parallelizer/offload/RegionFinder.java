package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.analysis.Analysis;
import dev.heterodyne.parallelizer.c.Node;
import dev.heterodyne.parallelizer.c.Program;
import dev.heterodyne.parallelizer.c.SourceFile;
import dev.heterodyne.parallelizer.c.SourceStatement;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a function's regions: each is as far out and as long as it can be. */
final class RegionFinder {
    private final SourceFile file;
    private final Program.Definition function;
    private final Analysis analysis;
    private final List<Region> regions = new ArrayList<>();
    private final Map<Node, String> declined = new HashMap<>();

    RegionFinder(SourceFile file, Program.Definition function, Analysis analysis) {
        this.file = file;
        this.function = function;
        this.analysis = analysis;
        search(function.body());
    }

    List<Region> regions() {
        return regions;
    }

    /** Why a loop that has parallel work in it starts no region. */
    @Nullable
    String cause(Node loop) {
        return declined.get(loop);
    }

    private void search(List<SourceStatement> row) {
        List<@Nullable Region> singles = new ArrayList<>();
        row.forEach(statement -> singles.add(statement.isLoop() ? attempt(List.of(statement)) : null));
        for (int at = 0; at < row.size(); at++) {
            Region region = singles.get(at);
            if (region == null) {
                row.get(at).blocks().forEach(this::search);
                continue;
            }
            List<Integer> ends = new ArrayList<>();
            for (int next = at + 1;
                    next < row.size() && (singles.get(next) != null || mayJoin(row, at, next));
                    next++) {
                if (singles.get(next) != null) {
                    ends.add(next);
                }
            }
            // Halving keeps the work linear when a long row cannot be one region.
            for (int count = ends.size(); count > 0; count /= 2) {
                Region longer = attempt(row.subList(at, ends.get(count - 1) + 1));
                if (longer != null) {
                    region = longer;
                    break;
                }
            }
            regions.add(region);
            at += region.source().size() - 1;
        }
    }

    /** Whether a statement between two parallel loops is small enough to go with them. */
    private boolean mayJoin(List<SourceStatement> row, int start, int at) {
        SourceStatement statement = row.get(at);
        List<Stmt> lowered = statement.lowered();
        if (statement.isDeclaration()) {
            // It will stand before the region, where it must hide no name.
            boolean hides = file.words(row.get(start).start(), statement.start()).stream()
                            .anyMatch(word -> statement.declaredNames().contains(word.text()))
                    || statement.declaredNames().stream()
                            .anyMatch(row.get(start).names()::has);
            return statement.replaceable() && statement.isPlainDeclaration() && !hides;
        }
        return statement.replaceable()
                && Region.hasOnlyKnownEffects(lowered)
                && Stmts.escapingJump(lowered) == null
                && lowered.stream().allMatch(part -> Stmts.depth(part) == 0);
    }

    private @Nullable Region attempt(List<SourceStatement> statements) {
        try {
            if (!statements.getFirst().replaceable()
                    || !file.isSelfContained(
                            statements.getFirst().start(), statements.getLast().end())) {
                throw new Declined("a macro or a directive ties its text to the text around it");
            }
            Region region =
                    statements.getFirst().lowered().isEmpty() ? null : Region.of(statements, function, analysis);
            if (region != null) {
                HostNames.check(region);
            }
            return region;
        } catch (Declined e) {
            if (statements.size() == 1) {
                declined.put(statements.getFirst().node(), String.valueOf(e.getMessage()));
            }
            return null;
        }
    }
}
