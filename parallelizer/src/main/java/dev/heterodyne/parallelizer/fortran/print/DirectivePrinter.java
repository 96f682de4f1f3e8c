package dev.heterodyne.parallelizer.fortran.print;

import dev.heterodyne.parallelizer.fortran.tree.Algebra;
import dev.heterodyne.parallelizer.fortran.tree.Directive;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Spells HPF directives. */
final class DirectivePrinter {
    private DirectivePrinter() {}

    static String print(Directive directive) {
        return switch (directive) {
            case Directive.Align align -> align(align);
            case Directive.Distribute(Place _, Symbol target, List<Directive.Format> formats, Symbol onto) ->
                "DISTRIBUTE " + target
                        + parenthesized(
                                formats.stream().map(DirectivePrinter::format).toList())
                        + (onto == null ? "" : " ONTO " + onto);
            case Directive.Dynamic dynamic -> "DYNAMIC " + dynamic.target();
            case Directive.Independent(Place _, List<Symbol> privates, List<Symbol> reductions) ->
                "INDEPENDENT" + (privates.isEmpty() ? "" : ", NEW" + parenthesized(privates))
                        + (reductions.isEmpty() ? "" : ", REDUCTION" + parenthesized(reductions));
        };
    }

    private static String format(Directive.Format format) {
        return format.pattern() == Directive.Pattern.COLLAPSED
                ? "*"
                : format.pattern()
                        + (format.argument() == null ? "" : "(" + ExpressionPrinter.compact(format.argument()) + ")");
    }

    private static String align(Directive.Align align) {
        Set<String> taken =
                new HashSet<>(List.of(align.array().name(), align.target().name()));
        for (Directive.Axis axis : align.axes()) {
            List<Expr> parts = switch (axis) {
                case Directive.Axis.Follows follows -> List.of(follows.stride(), follows.offset());
                case Directive.Axis.Fixed fixed -> List.of(fixed.position());
                case Directive.Axis.Replicated _ -> List.of();
            };
            parts.forEach(part -> part.walk(inner -> taken.add(ExpressionPrinter.compact(inner))));
        }
        List<String> sources = new ArrayList<>(Collections.nCopies(align.array().rank(), "*"));
        List<String> subscripts = new ArrayList<>();
        for (Directive.Axis axis : align.axes()) {
            subscripts.add(
                    switch (axis) {
                        case Directive.Axis.Follows(int dimension, Expr stride, Expr offset) -> {
                            String name = String.valueOf((char) ('I' + dimension));
                            while (taken.contains(name)) {
                                name += name.charAt(0);
                            }
                            sources.set(dimension, name);
                            Expr dummy =
                                    new Expr.Name(new Symbol(name, Place.NOWHERE, Symbol.Kind.VARIABLE, Type.INTEGER));
                            yield ExpressionPrinter.compact(Algebra.plus(Algebra.times(stride, dummy), offset));
                        }
                        case Directive.Axis.Fixed(Expr position) -> ExpressionPrinter.compact(position);
                        case Directive.Axis.Replicated _ -> "*";
                    });
        }
        return "ALIGN " + align.array() + parenthesized(sources) + " WITH " + align.target()
                + parenthesized(subscripts);
    }

    private static String parenthesized(List<?> items) {
        return items.isEmpty() ? "" : items.stream().map(Object::toString).collect(Collectors.joining(",", "(", ")"));
    }
}
