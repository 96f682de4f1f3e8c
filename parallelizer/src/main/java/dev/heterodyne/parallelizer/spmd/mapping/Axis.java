package dev.heterodyne.parallelizer.spmd.mapping;

import dev.heterodyne.parallelizer.fortran.tree.Directive;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one dimension of a template is dealt out to one dimension of a grid of nodes. Equal positions on equal axes are on
 * the same nodes.
 *
 * @param width a block's size (0 to let the node count decide), or the length of GEN_BLOCK's vector
 * @param vector for an irregular axis; each run of its directive may give it another
 */
public record Axis(
        Grid grid,
        int dimension,
        Directive.Pattern pattern,
        int lower,
        int upper,
        int width,
        @Nullable Vector vector) {
    /** The sides are those that the program asks for, if any, and are used when the node count fits. */
    public record Grid(int rank, List<Integer> sides) {
        public static final Grid LINE = new Grid(1, List.of());
    }

    /** Compared by identity: two directives that name one array may find it holding different values. */
    public static final class Vector {
        private final Expr values;

        Vector(Expr values) {
            this.values = values;
        }

        public Expr values() {
            return values;
        }
    }

    /** Whether a node's positions have gaps between them, so that its elements need subscripts of their own. */
    public boolean isScattered() {
        return pattern == Directive.Pattern.CYCLIC || pattern == Directive.Pattern.INDIRECT;
    }

    public int extent() {
        return upper - lower + 1;
    }
}
