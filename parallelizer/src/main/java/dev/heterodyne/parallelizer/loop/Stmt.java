package dev.heterodyne.parallelizer.loop;

import dev.heterodyne.parallelizer.loop.Expr.Ref;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. Each that a front end makes has a site of its own. */
public sealed interface Stmt {
    Site site();

    record Assign(Site site, Ref target, Expr value) implements Stmt {}

    record If(Site site, Expr condition, List<Stmt> then, List<Stmt> otherwise) implements Stmt {}

    /**
     * A counted loop, as Fortran's DO: {@code last} is inclusive, the bounds and the step are evaluated once, and the
     * index is left at the first value that it did not take.
     */
    record Loop(Site site, Variable index, Expr first, Expr last, Expr step, List<Stmt> body) implements Stmt {
        public Loop with(List<Stmt> newBody) {
            return new Loop(site, index, first, last, step, newBody);
        }
    }

    record While(Site site, Expr condition, List<Stmt> body) implements Stmt {}

    /** A jump. One to a label that the procedure lacks is a return. A computed jump is a row of conditional ones. */
    record Goto(Site site, String label) implements Stmt {}

    record Label(Site site, String name) implements Stmt {}

    /**
     * A statement that is known only by its effects: a call, I/O, or what a front end does not translate. It may read
     * each of {@code reads} and then may write each of {@code writes}. The front end lists the globals too.
     *
     * @param what such as "the call of f"
     * @param obstacle why a loop around it must keep its order, such as "does I/O"; null if only its accesses matter
     */
    record Opaque(
            Site site,
            String what,
            List<Ref> reads,
            List<Ref> writes,
            @Nullable String obstacle) implements Stmt {}
}
