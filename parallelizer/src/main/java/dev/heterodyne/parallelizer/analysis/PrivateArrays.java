package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Expr.Unknown;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Operator;
import dev.heterodyne.parallelizer.loop.Stmt.Assign;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Type;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds out whether each iteration of a loop can have its own copy of an array. */
final class PrivateArrays {
    private final Scope scope;
    private final Predicate<Variable> changed;
    private final List<Access> writes;

    private PrivateArrays(Loop root, Scope before, List<Access> accesses) {
        this.scope = before.across(List.of(root));
        this.changed = Stmts.changedBy(List.of(root));
        this.writes = accesses.stream().filter(Access::writes).toList();
    }

    /** @param live whether the array may be read after the loop */
    static Verdict.@Nullable Private find(Loop root, Scope before, List<Access> accesses, boolean live) {
        if (Stmts.hasJumps(root.body()) || accesses.stream().allMatch(Access::writes)) {
            return null;
        }
        var search = new PrivateArrays(root, before, accesses);
        if (live && !search.writes.stream().allMatch(search::isSameInEachIteration)) {
            return null;
        }
        boolean first = false;
        for (Access read : accesses) {
            if (!read.writes() && !search.isCovered(read, null)) {
                if (!search.writes.stream().allMatch(write -> search.isCovered(read, write))) {
                    return null;
                }
                first = true;
            }
        }
        return new Verdict.Private(
                accesses.getFirst().variable(), first, live ? Verdict.Last.FINAL_ITERATION : Verdict.Last.UNUSED);
    }

    private boolean isSameInEachIteration(Access write) {
        Instance instance = Instance.of(write, List.of(), changed);
        List<Expr> parts = new ArrayList<>(instance.domain(1));
        for (Expr subscript : write.ref().subscripts()) {
            parts.add(Objects.requireNonNullElse(instance.value(subscript), new Unknown(Type.I32)));
        }
        return write.statement() instanceof Assign
                && parts.stream()
                        .allMatch(part ->
                                Exprs.isInvariant(part, instance.indices().getFirst()::equals));
    }

    /**
     * Whether the executions of a read all take values that were written earlier in their own iteration.
     *
     * @param rival if not null, only executions whose element this write touches in any iteration count
     */
    private boolean isCovered(Access read, @Nullable Access rival) {
        Instance reader = Instance.of(read, List.of(), changed);
        var text = new IslText();
        String tuple = "{ [" + text.declare(reader.indices()) + "] : ";
        List<Expr> asked = new ArrayList<>(scope.facts());
        asked.addAll(reader.domain(0));
        List<Variable> hidden = List.of();
        if (rival != null) {
            Instance writer = Instance.of(rival, List.of(), changed);
            hidden = writer.indices();
            asked.addAll(writer.domain(0));
            asked.addAll(sameElement(writer, reader));
        }
        String executions = text.formula(asked, hidden);
        List<String> covers = new ArrayList<>();
        for (Access write : writes) {
            if (write.statement() instanceof Assign) {
                addCovers(write, reader, text, covers);
            }
        }
        String start = text.header() + tuple;
        return Boolean.TRUE.equals(Isl.isCovered(
                start + executions + " }",
                covers.stream().map(cover -> start + cover + " }").toList()));
    }

    /** One set for each loop in an earlier iteration of which the write may have run, and one for the same iteration. */
    private void addCovers(Access write, Instance reader, IslText text, List<String> covers) {
        Access read = reader.access();
        int depth = 1;
        for (int frame = 1; ; frame++) {
            boolean common = frame < Math.min(write.path().size(), read.path().size())
                    && write.path().get(frame).isSame(read.path().get(frame));
            Loop loop = common && write.path().get(frame).statement() instanceof Loop shared ? shared : null;
            if (loop != null || (!common && write.order() < read.order())) {
                Instance writer = Instance.of(write, reader.indices().subList(0, depth), changed);
                List<Expr> conditions = new ArrayList<>(writer.domain(frame));
                conditions.addAll(sameElement(writer, reader));
                if (loop != null) {
                    conditions.add(Exprs.binary(
                            Exprs.sign(loop.step()) > 0 ? Operator.LESS : Operator.GREATER,
                            Ref.of(writer.indices().get(depth)),
                            Ref.of(reader.indices().get(depth))));
                }
                String cover = text.formula(
                        conditions,
                        writer.indices().subList(depth, writer.indices().size()));
                if (text.wasExact()) {
                    covers.add(cover);
                }
            }
            if (!common) {
                return;
            }
            depth += loop == null ? 0 : 1;
        }
    }

    private static List<Expr> sameElement(Instance one, Instance other) {
        List<Expr> equations = new ArrayList<>();
        for (int i = 0; i < one.access().ref().subscripts().size(); i++) {
            Expr left = one.value(one.access().ref().subscripts().get(i));
            Expr right = other.value(other.access().ref().subscripts().get(i));
            equations.add(
                    left == null || right == null
                            ? new Unknown(Type.BOOL)
                            : Exprs.binary(Operator.EQUAL, Exprs.subtract(left, right), Exprs.ZERO));
        }
        return equations;
    }
}
