package dev.heterodyne.parallelizer.fortran.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An HPF directive. Templates and processor arrangements are symbols, of kinds of their own. */
public sealed interface Directive {
    Place place();

    /** The target is an array or a template, and has one axis for each of its dimensions. */
    record Align(Place place, Symbol array, Symbol target, List<Axis> axes) implements Directive {}

    /** Where an aligned array's elements lie along one dimension of the target. */
    sealed interface Axis {
        /** At {@code stride * subscript + offset}, where the subscript is that of the array's dimension, from 0. */
        record Follows(int dimension, Expr stride, Expr offset) implements Axis {}

        record Fixed(Expr position) implements Axis {}

        record Replicated() implements Axis {}
    }

    /** The target is an array or a template, and has one format for each of its dimensions. */
    record Distribute(
            Place place,
            Symbol target,
            List<Format> formats,
            @Nullable Symbol onto) implements Directive {}

    /** The argument is a block's size, if one is given, or the integer vector of GEN_BLOCK or INDIRECT. */
    record Format(Pattern pattern, @Nullable Expr argument) {}

    enum Pattern {
        /** Written {@code *}. */
        COLLAPSED,
        BLOCK,
        CYCLIC,
        GEN_BLOCK,
        INDIRECT
    }

    /** Says that the array or template may be remapped. */
    record Dynamic(Place place, Symbol target) implements Directive {}

    /** The promise before a DO, with its NEW and REDUCTION variables. */
    record Independent(Place place, List<Symbol> privates, List<Symbol> reductions) implements Directive {}
}
