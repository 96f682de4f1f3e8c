package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Int;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Splits a loop's range around the one iteration that writes what the others read, as the pivot's row in a solver. */
final class Splitting {
    private Splitting() {}

    /** The loop before that iteration, in it and after it, with the first and last parallel. Empty if there is none. */
    static List<Stmt> of(Loop loop, Setting setting) {
        if (!Exprs.isConstant(loop.step(), 1)
                || loop.index().type().isUnsigned()
                || !Distribution.hasFixedBounds(loop)
                || Stmts.hasJumps(loop.body())
                || setting.live().contains(loop.index())) {
            return List.of();
        }
        for (Expr point : points(loop)) {
            Loop before = part(loop, loop.first(), Exprs.min(loop.last(), Exprs.add(point, -1)));
            Loop after = part(loop, Exprs.max(loop.first(), Exprs.add(point, 1)), loop.last());
            Setting followed = setting.ofPieces(loop);
            if (Judge.judge(before, followed).isParallel()
                    && Judge.judge(after, followed).isParallel()) {
                Expr reached = Exprs.and(Exprs.lessEqual(loop.first(), point), Exprs.lessEqual(point, loop.last()));
                List<Stmt> pivot = Stmts.substitute(loop.body(), Map.of(loop.index(), point));
                Stream<Stmt> parts =
                        Stream.of(before, new If(new Site(loop.site().line(), null), reached, pivot, List.of()), after);
                return parts.filter(part -> !isNeverRun(part)).toList();
            }
        }
        return List.of();
    }

    private static boolean isNeverRun(Stmt part) {
        return part instanceof Loop loop
                ? Exprs.trips(loop) instanceof Int trips && trips.value() <= 0
                : Exprs.isConstant(((If) part).condition(), 0);
    }

    private static Loop part(Loop loop, Expr first, Expr last) {
        // The parts must share no statement object, since the analyses tell statements apart by identity.
        return new Loop(loop.site(), loop.index(), first, last, loop.step(), Stmts.substitute(loop.body(), Map.of()));
    }

    /** The values of the index at which a write that moves with it meets a reference that does not. */
    private static Set<Expr> points(Loop loop) {
        Predicate<Variable> changed = Stmts.changedBy(List.of(loop));
        Set<Expr> points = new LinkedHashSet<>();
        for (List<Access> accesses : Access.toWrittenArrays(loop).values()) {
            for (Access write : accesses.stream().filter(Access::writes).toList()) {
                for (Access other : accesses) {
                    for (int i = 0; i < write.ref().subscripts().size(); i++) {
                        Expr moving = write.ref().subscripts().get(i);
                        Expr fixed = other.ref().subscripts().get(i);
                        Expr point = Exprs.subtract(fixed, Exprs.subtract(moving, Ref.of(loop.index())));
                        if (Exprs.isInvariant(fixed, changed)
                                && Exprs.isInvariant(point, changed)
                                && !Exprs.mayFault(point)) {
                            points.add(point);
                        }
                    }
                }
            }
        }
        return points;
    }
}
