package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.flow.Access;
import dev.heterodyne.parallelizer.fortran.flow.Effects;
import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.flow.Liveness;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Storage;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds the copies of distributed data that a statement needs if every node runs it. */
final class Copies {
    private final Planner planner;
    private final Program program;
    private final Unit unit;
    private final Stmt root;
    private final Map<Symbol, Layout> layouts;
    private final Set<Expr> fetched = new HashSet<>();
    private final Map<Symbol, Step.Copy> boxes = new LinkedHashMap<>();

    Copies(Planner planner, Unit unit, Stmt root, Map<Symbol, Layout> layouts) {
        this.planner = planner;
        this.program = planner.program();
        this.unit = unit;
        this.root = root;
        this.layouts = layouts;
    }

    /** What is known before a statement that changes some variables, and before any distributed data is fetched. */
    static Hull.Known known(Liveness liveness, Set<Symbol> changed, Predicate<Expr> isRemote) {
        return (term, certain) -> !Exprs.mentions(term, changed::contains)
                && !Exprs.contains(term, isRemote)
                && !Exprs.hasCall(term)
                && (certain || (Exprs.isHarmless(term) && !Exprs.mentions(term, liveness::mayBeUndefined)));
    }

    private Hull hull(Set<Symbol> changed) {
        return new Hull(known(
                program.liveness(unit),
                changed,
                part -> layouts.containsKey(part.variable()) && !fetched.contains(part)));
    }

    /** For the statement's own expressions, apart from the arrays that it hands to callees as they are. */
    List<Step.Copy> ofOwn(Set<Symbol> direct) {
        Effects effects = program.effects(unit, root);
        List<Access> accesses = effects.accesses().stream()
                .filter(access -> layouts.containsKey(access.symbol()))
                .filter(access -> access.single() || !direct.contains(access.symbol()))
                .filter(access -> !isThroughCommon(effects, access))
                .toList();
        Set<Symbol> changed = effects.accesses().stream()
                .filter(access -> !access.isRead())
                .map(Access::symbol)
                .collect(Collectors.toSet());
        Hull hull = hull(changed);
        List<Step.Copy> copies = new ArrayList<>();
        for (Access access : accesses) {
            Symbol array = access.symbol();
            Expr.Element element = access.element();
            Box box = hull.box(access, Objects.requireNonNull(layouts.get(array)));
            boolean elementwise = !changed.contains(array)
                    && accesses.stream()
                            .filter(other -> other.symbol().equals(array))
                            .allMatch(Access::single);
            if (element != null
                    && elementwise
                    && box.isPoint()
                    && access.impliedLoops().isEmpty()) {
                if (fetched.add(element)) {
                    copies.add(new Step.Copy(array, box, element, false));
                }
                continue;
            }
            boolean mustFinish = !(root instanceof Stmt.Io)
                    && (!root.bodies().isEmpty() || !root.targets().isEmpty());
            if (changed.contains(array) && (mustFinish || root instanceof Stmt.Return || direct.contains(array))) {
                throw planner.replicate(array, "a call in line " + root.place().line() + " changes part of it");
            }
            add(root, access, box);
        }
        copies.addAll(boxes.values());
        return copies;
    }

    private boolean isThroughCommon(Effects effects, Access access) {
        Storage.Slot slot = planner.commons().slot(access.symbol());
        if (access.reference() != null || slot == null) {
            return false;
        }
        if (effects.calls().stream().anyMatch(call -> call.procedure().isDummy())) {
            throw planner.replicate(access.symbol(), "a dummy procedure may use it");
        }
        return !hasStatementFunction(root)
                && (Program.overlaps(effects.commonReads(), slot) || Program.overlaps(effects.commonWrites(), slot));
    }

    private static boolean hasStatementFunction(Stmt statement) {
        return statement.expressions().stream()
                .anyMatch(expression -> Exprs.contains(
                        expression,
                        part -> part instanceof Expr.FunctionCall call
                                && call.function().kind() == Symbol.Kind.STATEMENT_FUNCTION));
    }

    /** For the statement and all inside it. */
    List<Step.Copy> ofAll() {
        Hull hull = hull(program.written(unit, root));
        visit(root, root instanceof Stmt.Do ? hull : hull.conditional());
        return List.copyOf(boxes.values());
    }

    private void visit(Stmt statement, Hull hull) {
        for (Access access : program.effects(unit, statement).accesses()) {
            Layout layout = layouts.get(access.symbol());
            if (layout != null) {
                add(statement, access, hull.box(access, layout));
            }
        }
        Hull inner = hull.inside(statement);
        statement.bodies().forEach(body -> body.forEach(child -> visit(child, inner)));
    }

    private void add(Stmt statement, Access access, Box box) {
        Symbol array = access.symbol();
        if (access.reference() == null) {
            throw planner.replicate(
                    array, "a statement function in line " + statement.place().line() + " uses it");
        }
        if (array.isDummy() && access.reference().rank() > 0) {
            Expr end = array.dimensions().getLast().upper();
            if (end != null && Exprs.mentions(end, program.written(unit, unit.body())::contains)) {
                throw planner.replicate(array, "the variable that gives it its size changes");
            }
        }
        Layout layout = Objects.requireNonNull(layouts.get(array));
        boxes.merge(
                array,
                new Step.Copy(array, box, null, !access.isRead()),
                (a, b) -> new Step.Copy(array, a.box().union(b.box(), layout), null, a.written() || b.written()));
    }
}
