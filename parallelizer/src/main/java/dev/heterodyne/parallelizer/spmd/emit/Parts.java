package dev.heterodyne.parallelizer.spmd.emit;

import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.mapping.Axis;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import dev.heterodyne.parallelizer.spmd.plan.Instance;
import dev.heterodyne.parallelizer.spmd.plan.Step;
import dev.heterodyne.parallelizer.spmd.plan.Support;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This node's parts of a unit's distributed arrays. An array has one part for each layout that it is used in, and a flag
 * says whether that part is up to date. Data moves only when a stale part is needed, so any control flow is right.
 */
final class Parts {
    private record Part(
            Layout layout, Symbol storage, @Nullable Expr fresh) {}

    private final NodeUnit out;
    private final Instance instance;
    private final Map<Symbol, List<Part>> parts = new LinkedHashMap<>();

    Parts(NodeUnit out, Instance instance) {
        this.out = out;
        this.instance = instance;
        Map<Symbol, Set<Layout>> layouts = new LinkedHashMap<>();
        Stream.concat(
                        Stream.of(instance.inherited(), instance.owned()),
                        Step.all(instance.steps()).map(Step::layouts))
                .forEach(used ->
                        used.forEach((array, layout) -> layouts.computeIfAbsent(array, _ -> new LinkedHashSet<>())
                                .add(layout)));
        layouts.forEach((array, all) -> {
            List<Part> own = new ArrayList<>();
            all.forEach(layout -> own.add(declare(array, layout, own.isEmpty(), all.size() > 1)));
            parts.put(array, own);
        });
    }

    private Part declare(Symbol array, Layout layout, boolean first, boolean dynamic) {
        Symbol storage = first && array.equals(instance.unit().symbols().get(array.name()))
                ? out.redeclare(array.name(), array.type())
                : out.declare(first ? array.name() : array.name() + "_AS", array.type());
        if (first && instance.inherited().containsKey(array)) {
            storage.setDummy(true);
            storage.setDimensions(bounds(layout));
        } else {
            out.allocatable(storage, layout.rank(), true);
        }
        return new Part(layout, storage, dynamic ? out.flag(storage.name() + "_FRESH") : null);
    }

    private List<Dimension> bounds(Layout layout) {
        List<Dimension> bounds = new ArrayList<>();
        for (Layout.Extent extent : layout.dimensions()) {
            Expr d = Expr.of(bounds.size() + 1L);
            Expr number = out.tables().number(layout);
            bounds.add(
                    extent.axis() == null
                            ? new Dimension(Expr.of(extent.lower()), Expr.of(extent.upper()))
                            : new Dimension(Code.state("LOW", d, number), Code.state("HIGH", d, number)));
        }
        return bounds;
    }

    private List<Part> of(Symbol array) {
        return Objects.requireNonNull(parts.get(array));
    }

    private Part of(Symbol array, Layout layout) {
        return of(array).stream()
                .filter(part -> part.layout().equals(layout))
                .findFirst()
                .orElseThrow();
    }

    Symbol storage(Symbol array, Layout layout) {
        return of(array, layout).storage();
    }

    /** The statements that the unit starts with. */
    List<Stmt> enter() {
        Set<Axis> defined = new HashSet<>();
        instance.inherited().values().forEach(layout -> defined.addAll(layout.axes()));
        Step.all(instance.steps())
                .filter(Step.Define.class::isInstance)
                .forEach(step -> defined.addAll(((Step.Define) step).axes()));
        List<Stmt> once = new ArrayList<>();
        List<Stmt> always = new ArrayList<>();
        parts.values().stream()
                .flatMap(List::stream)
                .flatMap(part -> part.layout().axes().stream())
                .filter(axis -> axis.vector() != null && defined.add(axis))
                .forEachOrdered(axis -> once.addAll(define(axis)));
        parts.forEach((array, own) -> {
            boolean inherited = instance.inherited().containsKey(array);
            own.stream().skip(inherited ? 1 : 0).forEach(part -> {
                once.add(Code.comment(part.storage() + " is this node's part of " + array + part.layout()));
                once.add(NodeUnit.allocate(part.storage(), bounds(part.layout())));
            });
            Part start = inherited ? own.getFirst() : smallest(own);
            if (!inherited) {
                // Many programs count on static storage being cleared, although the standard does not promise it.
                once.add(Code.assign(Code.name(start.storage()), array.type().isLogical() ? Code.FALSE : Expr.of(0)));
            }
            for (Part part : own) {
                Expr fresh = part.fresh();
                if (fresh != null) {
                    (inherited ? always : once).add(Code.assign(fresh, part.equals(start) ? Code.TRUE : Code.FALSE));
                }
            }
        });
        if (once.isEmpty() || instance.unit().kind() == Unit.Kind.PROGRAM) {
            always.addAll(0, once);
        } else {
            Expr made = out.flag("ARRAYS_MADE");
            once.add(Code.assign(made, Code.TRUE));
            always.addFirst(Code.when(Code.not(made), once));
        }
        return always;
    }

    private static Part smallest(List<Part> parts) {
        Layout first = parts.getFirst().layout();
        return parts.stream()
                .filter(part -> first.axes().isEmpty()
                        && !part.layout().axes().isEmpty()
                        && !part.layout().isIrregular())
                .findFirst()
                .orElse(parts.getFirst());
    }

    /** The caller gets its arrays back in the layouts that they came in. */
    List<Stmt> leave() {
        List<Stmt> code = new ArrayList<>();
        instance.inherited().forEach((array, layout) -> code.addAll(refresh(array, of(array, layout))));
        return code;
    }

    /** Brings up to date the parts that a step uses, and marks the other parts of what it changes as stale. */
    List<Stmt> use(Map<Symbol, Layout> layouts, Predicate<Symbol> changed) {
        List<Stmt> code = new ArrayList<>();
        layouts.forEach((array, layout) -> {
            code.addAll(refresh(array, of(array, layout)));
            if (changed.test(array)) {
                of(array).stream().filter(part -> !part.layout().equals(layout)).forEach(part -> code.add(stale(part)));
            }
        });
        return code;
    }

    private static Stmt stale(Part part) {
        return Code.assign(Objects.requireNonNull(part.fresh()), Code.FALSE);
    }

    private List<Stmt> refresh(Symbol array, Part wanted) {
        Expr fresh = wanted.fresh();
        if (fresh == null) {
            return List.of();
        }
        List<Stmt> move = new ArrayList<>();
        for (Part other : of(array)) {
            if (!other.equals(wanted)) {
                List<Stmt> remap = List.of(Code.typed(
                        "REMAP",
                        Code.name(other.storage()),
                        out.tables().number(other.layout()),
                        Code.name(wanted.storage()),
                        out.tables().number(wanted.layout())));
                move = new ArrayList<>(
                        move.isEmpty()
                                ? remap
                                : List.of(new Stmt.If(
                                        Place.NOWHERE, Objects.requireNonNull(other.fresh()), remap, move)));
            }
        }
        move.add(Code.assign(fresh, Code.TRUE));
        return List.of(Code.when(Code.not(fresh), move));
    }

    /** The parts along the axes are given up, since their bounds change. */
    List<Stmt> redefine(List<Axis> axes) {
        List<Stmt> code = new ArrayList<>();
        List<Stmt> after = new ArrayList<>();
        parts.forEach((array, own) -> own.stream()
                .filter(part -> !Collections.disjoint(part.layout().axes(), axes))
                .forEach(part -> {
                    code.addAll(refresh(array, own.getFirst()));
                    after.add(stale(part));
                    after.add(NodeUnit.deallocate(part.storage()));
                    after.add(NodeUnit.allocate(part.storage(), bounds(part.layout())));
                }));
        if (!after.isEmpty()) {
            axes.forEach(axis -> code.addAll(define(axis)));
            code.addAll(after);
        }
        return code;
    }

    private List<Stmt> define(Axis axis) {
        Expr vector = Objects.requireNonNull(axis.vector()).values();
        return List.of(Support.call("DEFINE", out.tables().number(axis), vector));
    }
}
