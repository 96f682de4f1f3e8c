package dev.heterodyne.parallelizer.spmd.mapping;

import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.tree.Directive;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Shapes;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out layouts from a unit's ALIGN, DISTRIBUTE, REALIGN and REDISTRIBUTE directives. */
public final class Directives {
    private final Map<Symbol, Layout> inherited;
    private final Function<Expr, OptionalLong> values;
    private final Map<Symbol, Directive.Align> alignments = new LinkedHashMap<>();
    private final Map<Symbol, Layout> distributions = new LinkedHashMap<>();

    private Directives(Map<Symbol, Layout> inherited, Function<Expr, OptionalLong> values) {
        this.inherited = inherited;
        this.values = values;
    }

    /** A {@link Mapping.Source}. An array whose bounds or alignment are not known before the run gets no layout. */
    public static Mapping read(Unit unit, Map<Symbol, Layout> inherited, Function<Expr, OptionalLong> values) {
        Directives directives = new Directives(inherited, values);
        unit.directives().forEach(directives::apply);
        Mapping mapping = Mapping.of(directives.layouts());
        Map<Symbol, Layout> current = new HashMap<>(mapping.declared());
        Stmt.walk(unit.body(), statement -> {
            if (statement instanceof Stmt.Remap remap) {
                directives.apply(remap.mapping());
                Map<Symbol, Layout> changes = directives.layouts();
                changes.entrySet().removeIf(change -> change.getValue().equals(current.get(change.getKey())));
                current.putAll(changes);
                mapping.before().put(statement, changes);
            }
        });
        return mapping;
    }

    private void apply(Directive directive) {
        if (directive instanceof Directive.Align align) {
            distributions.remove(align.array());
            alignments.put(align.array(), align);
        } else if (directive instanceof Directive.Distribute distribute) {
            alignments.remove(distribute.target());
            Layout layout = distribute(distribute);
            if (layout != null) {
                distributions.put(distribute.target(), layout);
            }
        }
    }

    private Map<Symbol, Layout> layouts() {
        Map<Symbol, Layout> layouts = new LinkedHashMap<>();
        Stream.concat(distributions.keySet().stream(), alignments.keySet().stream())
                .filter(symbol -> symbol.kind() == Symbol.Kind.VARIABLE && symbol.isArray())
                .forEach(array -> {
                    Layout layout = layout(array, new HashSet<>());
                    if (layout != null) {
                        layouts.put(array, layout);
                    }
                });
        return layouts;
    }

    private @Nullable Layout whole(Symbol symbol) {
        Layout given = inherited.get(symbol);
        return given != null ? given.whole() : Layout.whole(symbol, values);
    }

    private @Nullable Layout distribute(Directive.Distribute directive) {
        Layout layout = whole(directive.target());
        int rank = (int) directive.formats().stream()
                .filter(format -> format.pattern() != Directive.Pattern.COLLAPSED)
                .count();
        Symbol onto = directive.onto();
        if (onto != null && onto.rank() != rank) {
            throw directive
                    .place()
                    .error(directive.target() + " has " + rank + " distributed dimension(s), but " + onto + " has "
                            + onto.rank());
        }
        Layout shape = onto == null || rank == 1 ? null : Layout.whole(onto, values);
        Axis.Grid grid = new Axis.Grid(
                rank,
                shape == null
                        ? List.of()
                        : shape.dimensions().stream().map(Layout.Extent::size).toList());
        int dimension = 0;
        for (int d = 0; layout != null && d < layout.rank(); d++) {
            Directive.Format format = directive.formats().get(d);
            if (format.pattern() != Directive.Pattern.COLLAPSED) {
                layout = layout.with(
                        d,
                        axis(
                                directive.place(),
                                format,
                                grid,
                                dimension++,
                                layout.dimensions().get(d)),
                        0);
            }
        }
        return layout;
    }

    private Axis axis(Place place, Directive.Format format, Axis.Grid grid, int dimension, Layout.Extent extent) {
        Expr argument = format.argument();
        Directive.Pattern pattern = format.pattern();
        if (argument != null && (pattern == Directive.Pattern.GEN_BLOCK || pattern == Directive.Pattern.INDIRECT)) {
            long length = values.apply(Shapes.extents(argument, place).getFirst())
                    .orElseThrow(() -> place.error("the length of " + pattern + "'s vector must be a constant"));
            if (argument.rank() != 1 || !argument.type().equals(Type.INTEGER) || Exprs.hasCall(argument)) {
                throw place.error(pattern + " needs a vector of default integers");
            }
            if (length < (pattern == Directive.Pattern.INDIRECT ? extent.size() : 1)) {
                throw place.error(pattern + "'s vector has " + length + " elements, which is too few");
            }
            int width = pattern == Directive.Pattern.GEN_BLOCK ? (int) length : 0;
            return new Axis(grid, dimension, pattern, extent.lower(), extent.upper(), width, new Axis.Vector(argument));
        }
        long usual = pattern == Directive.Pattern.CYCLIC ? 1 : 0;
        long width = argument == null ? usual : values.apply(argument).orElse(usual);
        if (argument != null && values.apply(argument).orElse(1) < 1) {
            throw place.error("a block's size must be positive");
        }
        return new Axis(
                grid, dimension, pattern, extent.lower(), extent.upper(), (int) Math.min(width, extent.size()), null);
    }

    private @Nullable Layout layout(Symbol symbol, Set<Symbol> followed) {
        Directive.Align align = alignments.get(symbol);
        if (align == null) {
            Layout given = inherited.get(symbol);
            // The caller may redefine an irregular axis, which would strand what lies along it here.
            return distributions.getOrDefault(symbol, given == null || given.isIrregular() ? null : given);
        }
        if (!followed.add(symbol)) {
            throw align.place().error(symbol + " is aligned with itself");
        }
        Layout target = layout(align.target(), followed);
        Layout layout = whole(symbol);
        if (target == null || layout == null) {
            return null;
        }
        for (int k = 0; k < target.rank(); k++) {
            Layout.Extent there = target.dimensions().get(k);
            Axis axis = there.axis();
            if (axis == null || !(align.axes().get(k) instanceof Directive.Axis.Follows follows)) {
                continue;
            }
            Layout.Extent own = layout.dimensions().get(follows.dimension());
            OptionalLong offset = values.apply(follows.offset());
            if (values.apply(follows.stride()).orElse(0) == 1 && offset.isPresent()) {
                long shift = offset.getAsLong();
                if (own.lower() + shift >= there.lower() && own.upper() + shift <= there.upper()) {
                    layout = layout.with(follows.dimension(), axis, there.offset() + (int) shift);
                    continue;
                }
                if (!symbol.isDummy()) {
                    throw align.place()
                            .error(symbol + " reaches beyond " + align.target() + ", which it is aligned with");
                }
            }
            if (axis.vector() == null) {
                // Dealt out in the same way over its own extent, which for blocks is nearly the same place.
                int width = axis.isScattered() ? axis.width() : 0;
                layout = layout.with(
                        follows.dimension(),
                        new Axis(axis.grid(), axis.dimension(), axis.pattern(), own.lower(), own.upper(), width, null),
                        0);
            }
        }
        return layout;
    }
}
