package dev.heterodyne.parallelizer.spmd.choose;

import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.mapping.Layout;
import dev.heterodyne.parallelizer.spmd.mapping.Mapping;
import dev.heterodyne.parallelizer.spmd.plan.CommonArrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Distributions for a program.
 *
 * @param groups each has arrays that lie along the same axes. A COMMON array goes by one of its names
 * @param phase where some of them are redistributed for a stretch of the main program
 */
public record Choice(
        List<Map<Symbol, Layout>> groups, @Nullable Phase phase) {
    static final Choice NONE = new Choice(List.of(), null);

    /** The statements from the first to the last, which are in one block, see these layouts. */
    record Phase(Stmt first, Stmt last, Map<Symbol, Layout> layouts) {}

    Choice with(Map<Symbol, Layout> group) {
        return new Choice(Stream.concat(groups.stream(), Stream.of(group)).toList(), phase);
    }

    Map<Symbol, Layout> layouts() {
        Map<Symbol, Layout> all = new LinkedHashMap<>();
        groups.forEach(all::putAll);
        return all;
    }

    /** The layouts of those arrays that the unit declares, under its own names for them. */
    static Map<Symbol, Layout> in(Unit unit, CommonArrays commons, Map<Symbol, Layout> layouts) {
        Map<Symbol, Layout> own = new LinkedHashMap<>();
        for (Symbol array : unit.symbols().values()) {
            Layout layout = layouts.get(commons.identity(array));
            if (layout != null) {
                own.put(array, layout);
            }
        }
        return own;
    }

    Mapping.Source source(CommonArrays commons) {
        Map<Symbol, Layout> all = layouts();
        return (unit, _, _) -> {
            Mapping mapping = Mapping.of(in(unit, commons, all));
            if (phase != null && unit.kind() == Unit.Kind.PROGRAM) {
                mapping.before().put(phase.first(), in(unit, commons, phase.layouts()));
                mapping.after().put(phase.last(), in(unit, commons, all));
            }
            return mapping;
        };
    }
}
