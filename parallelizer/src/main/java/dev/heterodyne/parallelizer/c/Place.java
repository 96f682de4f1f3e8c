package dev.heterodyne.parallelizer.c;

import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Exprs;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An object, as the way to it from a variable. It also stands for the pointer to that object. */
record Place(Root root, List<Step> steps) {
    sealed interface Step {}

    record Field(String name) implements Step {}

    /** The object that a pointer points to, before any arithmetic on it. */
    record Target() implements Step {}

    /** @param array the type of the array, or null for a pointer */
    record Index(Expr value, @Nullable String array) implements Step {}

    Place(Root root) {
        this(root, List.of());
    }

    Place then(Step step) {
        return new Place(root, Stream.concat(steps.stream(), Stream.of(step)).toList());
    }

    /** The object so many further on. */
    Place plus(Expr count) {
        Step last = steps.isEmpty() ? null : steps.getLast();
        if (!(last instanceof Index) && !(last instanceof Target)) {
            if (Exprs.isConstant(count, 0)) {
                return this;
            }
            throw new Unsupported("does arithmetic on the address of " + root.name + ", which is no array");
        }
        var before = new Place(root, steps.subList(0, steps.size() - 1));
        if (last instanceof Index(Expr value, String array)) {
            return before.then(new Index(Exprs.isConstant(value, 0) ? count : Exprs.add(value, count), array));
        }
        return before.then(new Index(count, null));
    }

    /** The same place with each subscript changed. */
    Place map(UnaryOperator<Expr> change) {
        return new Place(
                root,
                steps.stream()
                        .map(step -> step instanceof Index index
                                ? new Index(change.apply(index.value()), index.array())
                                : step)
                        .toList());
    }
}
