package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.Result;
import dev.heterodyne.parallelizer.analysis.Analysis;
import dev.heterodyne.parallelizer.analysis.Verdict;
import dev.heterodyne.parallelizer.c.Node;
import dev.heterodyne.parallelizer.c.Program;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Words the verdict on each loop, with what became of the loop. */
final class Reports {
    private final Map<Node, Verdict> verdicts = new HashMap<>();
    private final Map<Node, Set<String>> dimensions = new HashMap<>();
    private final Set<Node> rescheduled = new HashSet<>();
    private final Set<Node> inKernels = new HashSet<>();
    private final Map<Node, String> declined = new HashMap<>();

    void add(Program.Definition function, Analysis analysis, RegionFinder finder) {
        for (Stmt statement : Stmts.all(function.procedure().body())) {
            // The loops of a function that it calls have their verdicts where they are written.
            if (statement.site().syntax() instanceof Node loop && loop.isInside(function.node())) {
                verdicts.put(loop, analysis.verdict(statement.site()));
                String cause = finder.cause(loop);
                if (cause != null) {
                    declined.put(loop, cause);
                }
            }
        }
    }

    void add(Region region, Kernel kernel, String name) {
        for (Kernel.Level level : kernel.levels()) {
            Set<Site> spread = region.wavefronts().get(level.loop().index());
            for (Site site : spread != null ? spread : Set.of(level.loop().site())) {
                if (site.syntax() instanceof Node loop && level.axis() >= 0) {
                    dimensions
                            .computeIfAbsent(loop, _ -> new TreeSet<>())
                            .add("dimension " + level.axis() + " of " + name);
                    if (spread != null) {
                        rescheduled.add(loop);
                    }
                }
            }
        }
        Set<Site> moved = Stmts.all(kernel.nest()).stream().map(Stmt::site).collect(Collectors.toSet());
        for (Loop loop : Stmts.all(region.row(), Loop.class)) {
            if (loop.site().syntax() instanceof Node node
                    && Stmts.all(loop.body()).stream().anyMatch(inner -> moved.contains(inner.site()))) {
                inKernels.add(node);
            }
        }
    }

    Result.LoopReport report(Node loop) {
        Verdict verdict = verdicts.get(loop);
        if (verdict == null) {
            return new Result.LoopReport(
                    loop.line(), false, "it runs only once, or is in code whose jumps are not followed");
        }
        String reason = verdict.reason();
        int blocked = reason.indexOf(Verdict.AS_IT_STANDS);
        String plain = blocked < 0 ? reason : reason.substring(blocked + Verdict.AS_IT_STANDS.length());
        Set<String> mapped = dimensions.get(loop);
        if (mapped != null) {
            if (!verdict.isParallel() && (rescheduled.contains(loop) || blocked < 0)) {
                String method =
                        rescheduled.contains(loop) ? "isl reorders or skews its nest" : "its nest is restructured";
                reason = "after " + method + Verdict.AS_IT_STANDS + plain;
            }
            return new Result.LoopReport(loop.line(), true, reason + "; it is " + String.join(" and ", mapped));
        }
        if (!verdict.isParallel()) {
            return new Result.LoopReport(loop.line(), false, plain);
        }
        if (inKernels.contains(loop)) {
            return new Result.LoopReport(
                    loop.line(),
                    true,
                    reason + "; it is fused with a neighbour, or runs in order within a kernel or around it");
        }
        String cause = declined.get(loop);
        return cause == null
                ? new Result.LoopReport(
                        loop.line(), true, reason + "; it runs in order on the host, since a launch would cost more")
                : new Result.LoopReport(
                        loop.line(), false, "it stays on the host, since " + cause + "; otherwise " + reason);
    }
}
