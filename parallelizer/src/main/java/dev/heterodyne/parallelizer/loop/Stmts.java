package dev.heterodyne.parallelizer.loop;

import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Stmt.Assign;
import dev.heterodyne.parallelizer.loop.Stmt.Goto;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Stmt.Label;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmt.Opaque;
import dev.heterodyne.parallelizer.loop.Stmt.While;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Searches and rewrites statements. */
public final class Stmts {
    private Stmts() {}

    /** The lists of statements directly inside one. */
    public static List<List<Stmt>> blocks(Stmt statement) {
        return switch (statement) {
            case If choice -> List.of(choice.then(), choice.otherwise());
            case Loop loop -> List.of(loop.body());
            case While loop -> List.of(loop.body());
            case Assign _, Goto _, Label _, Opaque _ -> List.of();
        };
    }

    public static Stmt mapBlocks(Stmt statement, UnaryOperator<List<Stmt>> change) {
        return switch (statement) {
            case If choice ->
                new If(
                        choice.site(),
                        choice.condition(),
                        change.apply(choice.then()),
                        change.apply(choice.otherwise()));
            case Loop loop -> loop.with(change.apply(loop.body()));
            case While loop -> new While(loop.site(), loop.condition(), change.apply(loop.body()));
            case Assign _, Goto _, Label _, Opaque _ -> statement;
        };
    }

    /** Every statement at any depth, in the order of the text. */
    public static List<Stmt> all(List<? extends Stmt> block) {
        List<Stmt> found = new ArrayList<>();
        collect(block, found);
        return found;
    }

    private static void collect(List<? extends Stmt> block, List<Stmt> found) {
        for (Stmt statement : block) {
            found.add(statement);
            blocks(statement).forEach(inner -> collect(inner, found));
        }
    }

    public static <T extends Stmt> List<T> all(List<? extends Stmt> block, Class<T> kind) {
        return all(block).stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** What a statement evaluates itself, leaving out the statements inside it. */
    public static List<Expr> evaluated(Stmt statement) {
        List<Expr> values = new ArrayList<>();
        switch (statement) {
            case Assign assign -> values.add(assign.value());
            case If choice -> values.add(choice.condition());
            case Loop loop -> values.addAll(List.of(loop.first(), loop.last(), loop.step()));
            case While loop -> values.add(loop.condition());
            case Opaque opaque -> values.addAll(opaque.reads());
            case Goto _, Label _ -> {}
        }
        targets(statement).forEach(target -> values.addAll(target.subscripts()));
        return values;
    }

    /** What a statement may write itself. */
    public static List<Ref> targets(Stmt statement) {
        return switch (statement) {
            case Assign assign -> List.of(assign.target());
            case Loop loop -> List.of(Ref.of(loop.index()));
            case Opaque opaque -> opaque.writes();
            case If _, While _, Goto _, Label _ -> List.of();
        };
    }

    public static Set<Variable> written(List<? extends Stmt> block) {
        Set<Variable> found = new LinkedHashSet<>();
        all(block).forEach(statement -> targets(statement).forEach(target -> found.add(target.variable())));
        return found;
    }

    public static Set<Variable> read(List<? extends Stmt> block) {
        Set<Variable> found = new LinkedHashSet<>();
        for (Stmt statement : all(block)) {
            evaluated(statement).forEach(value -> Exprs.forEachRef(value, ref -> found.add(ref.variable())));
        }
        return found;
    }

    public static Set<Variable> mentioned(List<? extends Stmt> block) {
        Set<Variable> found = written(block);
        found.addAll(read(block));
        return found;
    }

    /** Which variables a block may change, under any name that is declared to share their storage. */
    public static Predicate<Variable> changedBy(List<? extends Stmt> block) {
        Set<Variable> written = written(block);
        return variable -> written.contains(variable)
                || (variable.isOverlaid() && written.stream().anyMatch(variable::isOverlaidWith));
    }

    /** Changes the expressions of one statement. A target's subscripts go through {@code targets}. */
    public static Stmt mapOwn(Stmt statement, UnaryOperator<Expr> values, UnaryOperator<Ref> targets) {
        return switch (statement) {
            case Assign assign ->
                new Assign(assign.site(), targets.apply(assign.target()), values.apply(assign.value()));
            case If choice ->
                new If(choice.site(), values.apply(choice.condition()), choice.then(), choice.otherwise());
            case Loop(Site site, Variable index, Expr first, Expr last, Expr step, List<Stmt> body) ->
                new Loop(site, index, values.apply(first), values.apply(last), values.apply(step), body);
            case While loop -> new While(loop.site(), values.apply(loop.condition()), loop.body());
            case Opaque opaque ->
                new Opaque(
                        opaque.site(),
                        opaque.what(),
                        opaque.reads().stream().map(targets).toList(),
                        opaque.writes().stream().map(targets).toList(),
                        opaque.obstacle());
            case Goto _, Label _ -> statement;
        };
    }

    /** The same at any depth. */
    public static List<Stmt> map(List<Stmt> block, UnaryOperator<Expr> values, UnaryOperator<Ref> targets) {
        return block.stream()
                .map(statement -> mapBlocks(mapOwn(statement, values, targets), inner -> map(inner, values, targets)))
                .toList();
    }

    /** Replaces the reads of scalars that the block does not write. */
    public static List<Stmt> substitute(List<Stmt> block, Map<Variable, ? extends Expr> values) {
        return map(
                block,
                value -> Exprs.substitute(value, values),
                target -> Exprs.mapSubscripts(target, subscript -> Exprs.tidy(Exprs.substitute(subscript, values))));
    }

    /** The first jump whose label is not further on in the block. */
    public static @Nullable Goto escapingJump(List<? extends Stmt> block) {
        Set<String> ahead = new HashSet<>();
        Goto escaping = null;
        for (Stmt statement : all(block).reversed()) {
            if (statement instanceof Label label) {
                ahead.add(label.name());
            } else if (statement instanceof Goto jump && !ahead.contains(jump.label())) {
                escaping = jump;
            }
        }
        return escaping;
    }

    /** The number of loops around the innermost statement. */
    public static int depth(Stmt statement) {
        int inner = blocks(statement).stream()
                .flatMap(List::stream)
                .mapToInt(Stmts::depth)
                .max()
                .orElse(0);
        return statement instanceof Loop || statement instanceof While ? inner + 1 : inner;
    }

    /** Every reference at any depth, the targets too. */
    public static List<Ref> refs(List<? extends Stmt> block) {
        List<Ref> refs = new ArrayList<>();
        for (Stmt statement : all(block)) {
            refs.addAll(targets(statement));
            evaluated(statement).forEach(value -> Exprs.forEachRef(value, refs::add));
        }
        return refs;
    }

    public static boolean hasJumps(List<? extends Stmt> block) {
        return all(block).stream().anyMatch(statement -> statement instanceof Goto || statement instanceof Label);
    }
}
