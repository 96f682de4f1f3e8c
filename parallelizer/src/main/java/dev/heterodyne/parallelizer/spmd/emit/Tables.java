package dev.heterodyne.parallelizer.spmd.emit;

import dev.heterodyne.parallelizer.fortran.print.Printer;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.spmd.mapping.Axis;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import dev.heterodyne.parallelizer.spmd.plan.Plan;
import dev.heterodyne.parallelizer.spmd.plan.Support;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Numbers the axes, layouts and schedules of a node program, and writes the routine that sets them up. */
final class Tables {
    private final Plan plan;
    private final Map<Layout, int[][]> overlaps = new LinkedHashMap<>();
    private int schedules;

    Tables(Plan plan) {
        this.plan = plan;
    }

    Expr number(Axis axis) {
        return Expr.of(plan.number(axis));
    }

    Expr number(Layout layout) {
        layout.axes().forEach(plan::number);
        overlaps.computeIfAbsent(layout, _ -> new int[2][layout.rank()]);
        return Expr.of(new ArrayList<>(overlaps.keySet()).indexOf(layout) + 1L);
    }

    /** Arrays of one layout share the widest overlap areas that any of them needs. */
    void needOverlap(Layout layout, int dimension, int below, int above) {
        int[][] widths = overlaps.computeIfAbsent(layout, _ -> new int[2][layout.rank()]);
        widths[0][dimension] = Math.max(widths[0][dimension], below);
        widths[1][dimension] = Math.max(widths[1][dimension], above);
    }

    int newSchedule() {
        return ++schedules;
    }

    int schedules() {
        return schedules;
    }

    int layouts() {
        return Math.max(1, overlaps.size());
    }

    /** The sizes of the support routines' tables. */
    Map<String, String> sizes() {
        boolean scattered = plan.axes().stream().anyMatch(Axis::isScattered);
        long list = overlaps.keySet().stream()
                .mapToLong(layout -> layout.dimensions().stream()
                        .skip(scattered ? 0 : 1)
                        .mapToLong(Layout.Extent::size)
                        .sum())
                .max()
                .orElse(0);
        int widest = overlaps.values().stream()
                .flatMap(Arrays::stream)
                .flatMapToInt(Arrays::stream)
                .max()
                .orElse(0);
        return Map.of(
                "LAYOUTS", "" + layouts(),
                "AXES", "" + Math.max(1, plan.axes().size()),
                "MAPS", "" + (1 + plan.axes().stream().mapToLong(Tables::room).sum()),
                "LIST", "" + (list + 1),
                "EDGES", "" + (4 * widest + 1));
    }

    private static long room(Axis axis) {
        return switch (axis.pattern()) {
            case GEN_BLOCK -> axis.width() + 1L;
            case INDIRECT -> 3L * axis.extent() + 1;
            default -> 0;
        };
    }

    /** The statements of the first routine that a node program calls, as fixed-form text. */
    String setUp() {
        Expr sides = new Expr.Name(new Symbol("SIDES", Place.NOWHERE, Symbol.Kind.VARIABLE, Type.INTEGER));
        List<Stmt> code = new ArrayList<>();
        long at = 1;
        for (Axis axis : plan.axes()) {
            code.add(Code.comment("Axis " + plan.number(axis) + ": " + axis.pattern() + ", along dimension "
                    + (axis.dimension() + 1) + " of a grid of " + axis.grid().rank()));
            code.add(Support.call("GRID", Expr.of(axis.grid().rank()), sides));
            List<Integer> asked = axis.grid().sides();
            for (int d = 0; d < asked.size(); d++) {
                double nodes = asked.stream().mapToDouble(side -> side).reduce(1, (a, b) -> a * b);
                code.add(Code.when(
                        new Expr.Binary(Operator.EQ, Code.NODES, Expr.of((long) Math.min(nodes, Integer.MAX_VALUE))),
                        Code.assign(
                                new Expr.Element(Objects.requireNonNull(sides.variable()), List.of(Expr.of(d + 1L))),
                                Expr.of(asked.get(d)))));
            }
            int form = switch (axis.pattern()) {
                case GEN_BLOCK -> 2;
                case CYCLIC -> 3;
                case INDIRECT -> 4;
                default -> 1;
            };
            List<Expr> arguments = numbers(plan.number(axis), form, axis.lower(), axis.upper(), axis.width(), at);
            arguments.addAll(List.of(sides, Expr.of(axis.dimension() + 1L)));
            code.add(Support.call("AXIS", arguments));
            at += room(axis);
        }
        int number = 0;
        for (Map.Entry<Layout, int[][]> layout : overlaps.entrySet()) {
            code.add(Code.comment("Layout " + ++number + ": " + layout.getKey()));
            for (int d = 0; d < layout.getKey().rank(); d++) {
                Layout.Extent extent = layout.getKey().dimensions().get(d);
                Axis axis = extent.axis();
                code.add(Support.call(
                        "DIMENSION",
                        numbers(
                                number,
                                d + 1L,
                                extent.lower(),
                                extent.upper(),
                                axis == null ? 0 : plan.number(axis),
                                extent.offset(),
                                layout.getValue()[0][d],
                                layout.getValue()[1][d])));
            }
        }
        if (number > 0) {
            code.add(Support.call("MEASURE"));
        }
        return Printer.statements(code);
    }

    private static List<Expr> numbers(long... values) {
        return Arrays.stream(values).mapToObj(Expr::of).collect(Collectors.toCollection(ArrayList::new));
    }
}
