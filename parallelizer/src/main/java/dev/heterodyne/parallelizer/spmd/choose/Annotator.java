package dev.heterodyne.parallelizer.spmd.choose;

import dev.heterodyne.parallelizer.fortran.print.Printer;
import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Directive;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.mapping.Axis;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import dev.heterodyne.parallelizer.spmd.plan.CommonArrays;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a choice into a unit as HPF directives. The choice was made on another copy of the source. */
public final class Annotator {
    private final Unit unit;
    private final Map<List<Axis>, Symbol> templates = new HashMap<>();

    /** What the last directive said of each array or template. */
    private final Map<Symbol, String> said = new HashMap<>();

    private Annotator(Unit unit) {
        this.unit = unit;
    }

    /** Adds to the unit the directives that were chosen for its copy. */
    public static void annotate(Unit unit, Unit copy, CommonArrays commons, Choice choice) {
        Annotator annotator = new Annotator(unit);
        List<Map<Symbol, Layout>> groups = choice.groups().stream()
                .map(group -> annotator.own(Choice.in(copy, commons, group)))
                .toList();
        groups.forEach(group -> unit.directives().addAll(annotator.directives(group)));
        Choice.Phase phase = choice.phase();
        if (phase != null && unit.kind() == Unit.Kind.PROGRAM) {
            Map<Symbol, Layout> during = annotator.own(Choice.in(copy, commons, phase.layouts()));
            List<Directive> enter = annotator.directives(during);
            List<Directive> leave = groups.stream()
                    .flatMap(group -> annotator.directives(group).stream())
                    .toList();
            Stream.concat(enter.stream(), leave.stream())
                    .map(directive -> directive instanceof Directive.Align align
                            ? align.array()
                            : ((Directive.Distribute) directive).target())
                    .distinct()
                    .forEach(target -> unit.directives().add(new Directive.Dynamic(Place.NOWHERE, target)));
            unit.setBody(insert(unit.body(), phase, enter, leave));
        }
    }

    private Map<Symbol, Layout> own(Map<Symbol, Layout> group) {
        Map<Symbol, Layout> own = new LinkedHashMap<>();
        group.forEach((array, layout) -> {
            Symbol same = unit.symbols().get(array.name());
            if (same != null) {
                own.put(same, layout);
            }
        });
        return own;
    }

    private static List<Stmt> insert(
            List<Stmt> block, Choice.Phase phase, List<Directive> enter, List<Directive> leave) {
        List<Stmt> changed = new ArrayList<>();
        for (Stmt statement : block) {
            if (isAt(statement, phase.first())) {
                enter.forEach(directive -> changed.add(new Stmt.Remap(Place.NOWHERE, directive)));
            }
            boolean end = isAt(statement, phase.last());
            changed.add(
                    end || isAt(statement, phase.first())
                            ? statement
                            : statement.mapBodies(body -> insert(body, phase, enter, leave)));
            if (end) {
                leave.forEach(directive -> changed.add(new Stmt.Remap(Place.NOWHERE, directive)));
            }
        }
        return changed;
    }

    private static boolean isAt(Stmt statement, Stmt inCopy) {
        return !(statement instanceof Stmt.Label) && statement.place().equals(inCopy.place());
    }

    /** Those that are needed to give the arrays these layouts, after the directives so far. */
    private List<Directive> directives(Map<Symbol, Layout> group) {
        List<Axis> axes = group.values().stream()
                .flatMap(layout -> layout.axes().stream())
                .distinct()
                .sorted(Comparator.comparingInt(Axis::dimension))
                .toList();
        if (axes.isEmpty()) {
            return List.of();
        }
        Map.Entry<Symbol, Layout> target = group.entrySet().stream()
                .filter(member -> spans(member.getValue(), axes))
                .findFirst()
                .orElseGet(() -> template(axes));
        List<Directive> directives = new ArrayList<>();
        say(
                target.getKey(),
                new Directive.Distribute(
                        Place.NOWHERE,
                        target.getKey(),
                        target.getValue().dimensions().stream()
                                .map(Annotator::format)
                                .toList(),
                        null),
                directives);
        group.forEach((array, layout) -> {
            if (!array.equals(target.getKey())) {
                say(
                        array,
                        new Directive.Align(
                                Place.NOWHERE, array, target.getKey(), alignment(layout, target.getValue())),
                        directives);
            }
        });
        return directives;
    }

    private void say(Symbol subject, Directive directive, List<Directive> directives) {
        String text = Printer.directive(directive);
        if (!text.equals(said.put(subject, text))) {
            directives.add(directive);
        }
    }

    /** Whether distributing the array itself gives just these axes. */
    private static boolean spans(Layout layout, List<Axis> axes) {
        return layout.axes().equals(axes)
                && axes.size() == axes.getFirst().grid().rank()
                && layout.dimensions().stream()
                        .allMatch(extent -> extent.axis() == null
                                || extent.size() == extent.axis().extent());
    }

    private Map.Entry<Symbol, Layout> template(List<Axis> axes) {
        Axis any = axes.getFirst();
        List<Layout.Extent> extents = IntStream.range(0, any.grid().rank())
                .mapToObj(k -> axes.stream()
                        .filter(axis -> axis.dimension() == k)
                        .findFirst()
                        .orElse(new Axis(any.grid(), k, any.pattern(), any.lower(), any.upper(), any.width(), null)))
                .map(axis -> new Layout.Extent(axis.lower(), axis.upper(), axis, 0))
                .toList();
        Symbol template = templates.computeIfAbsent(axes, _ -> unit.declare("SPACE", Symbol.Kind.TEMPLATE, Type.NONE));
        template.setDimensions(extents.stream()
                .map(extent -> new Dimension(Expr.of(extent.lower()), Expr.of(extent.upper())))
                .toList());
        return Map.entry(template, new Layout(extents));
    }

    private static Directive.Format format(Layout.Extent extent) {
        Axis axis = extent.axis();
        return axis == null
                ? new Directive.Format(Directive.Pattern.COLLAPSED, null)
                : new Directive.Format(axis.pattern(), axis.width() > 1 ? Expr.of(axis.width()) : null);
    }

    private static List<Directive.Axis> alignment(Layout layout, Layout target) {
        List<Directive.Axis> axes = new ArrayList<>();
        for (int k = 0; k < target.rank(); k++) {
            Axis axis = target.dimensions().get(k).axis();
            int same = layout.equals(target) ? k : -1;
            int follows = IntStream.range(0, layout.rank())
                    .filter(d -> axis != null
                            && axis.equals(layout.dimensions().get(d).axis()))
                    .findFirst()
                    .orElse(same);
            axes.add(
                    follows < 0
                            ? new Directive.Axis.Replicated()
                            : new Directive.Axis.Follows(follows, Expr.of(1), Expr.of(0)));
        }
        return axes;
    }
}
