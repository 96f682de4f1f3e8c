package dev.heterodyne.parallelizer.fortran.tree;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An executable statement. Loops and blocks nest, whichever way the source ended them. A label is a statement of its own
 * and exists only where something jumps to it; a CONTINUE leaves nothing else. Equality is structural, so key maps by
 * identity.
 */
public sealed interface Stmt {
    Place place();

    /** Its own expressions, without those of the statements inside. */
    default List<Expr> expressions() {
        return List.of();
    }

    /** A copy in which each of {@link #expressions} is changed. */
    default Stmt mapExpressions(UnaryOperator<Expr> change) {
        return this;
    }

    /** The lists of statements directly inside. */
    default List<List<Stmt>> bodies() {
        return List.of();
    }

    /** A copy in which each of {@link #bodies} is changed. */
    default Stmt mapBodies(UnaryOperator<List<Stmt>> change) {
        return this;
    }

    /** The labels that it may jump to. */
    default List<Integer> targets() {
        return List.of();
    }

    /** Visits the statements and all that are inside, in source order. */
    static void walk(List<Stmt> statements, Consumer<Stmt> visit) {
        for (Stmt statement : statements) {
            visit.accept(statement);
            statement.bodies().forEach(body -> walk(body, visit));
        }
    }

    private static List<Integer> labelsAmong(Stream<Expr> expressions) {
        return expressions
                .filter(Expr.LabelReference.class::isInstance)
                .map(reference -> ((Expr.LabelReference) reference).label())
                .toList();
    }

    /** An array assignment if the target's rank is not 0: all of the value is read before any of it is stored. */
    record Assignment(Place place, Expr target, Expr value) implements Stmt {
        @Override
        public List<Expr> expressions() {
            return List.of(target, value);
        }

        @Override
        public Stmt mapExpressions(UnaryOperator<Expr> change) {
            return new Assignment(place, change.apply(target), change.apply(value));
        }
    }

    /** The label that ends a loop is last in its body; a shared one is in the innermost loop's. */
    record Do(Place place, Control control, List<Stmt> body, Directive.@Nullable Independent independent)
            implements Stmt {
        public Do(Place place, Control control, List<Stmt> body) {
            this(place, control, body, null);
        }

        @Override
        public List<Expr> expressions() {
            return control.expressions();
        }

        @Override
        public Stmt mapExpressions(UnaryOperator<Expr> change) {
            return new Do(place, control.map(change), body, independent);
        }

        @Override
        public List<List<Stmt>> bodies() {
            return List.of(body);
        }

        @Override
        public Stmt mapBodies(UnaryOperator<List<Stmt>> change) {
            return new Do(place, control, change.apply(body), independent);
        }
    }

    record DoWhile(Place place, Expr condition, List<Stmt> body) implements Stmt {
        @Override
        public List<Expr> expressions() {
            return List.of(condition);
        }

        @Override
        public Stmt mapExpressions(UnaryOperator<Expr> change) {
            return new DoWhile(place, change.apply(condition), body);
        }

        @Override
        public List<List<Stmt>> bodies() {
            return List.of(body);
        }

        @Override
        public Stmt mapBodies(UnaryOperator<List<Stmt>> change) {
            return new DoWhile(place, condition, change.apply(body));
        }
    }

    /**
     * The body holds assignments and further FORALLs. Each assignment reads for all indices before it stores for any.
     * The indices are the unit's variables of those names, but keep their values outside.
     */
    record Forall(
            Place place, List<Control> indices, @Nullable Expr mask, List<Stmt> body, boolean independent)
            implements Stmt {
        @Override
        public List<Expr> expressions() {
            return Stream.concat(
                            indices.stream().flatMap(index -> index.expressions().stream()), Stream.ofNullable(mask))
                    .toList();
        }

        @Override
        public Stmt mapExpressions(UnaryOperator<Expr> change) {
            List<Control> changed =
                    indices.stream().map(index -> index.map(change)).toList();
            return new Forall(place, changed, mask == null ? null : change.apply(mask), body, independent);
        }

        @Override
        public List<List<Stmt>> bodies() {
            return List.of(body);
        }

        @Override
        public Stmt mapBodies(UnaryOperator<List<Stmt>> change) {
            return new Forall(place, indices, mask, change.apply(body), independent);
        }
    }

    /** A logical or block IF. An ELSE IF is an {@code If} alone in {@code otherwise}. */
    record If(Place place, Expr condition, List<Stmt> then, List<Stmt> otherwise) implements Stmt {
        @Override
        public List<Expr> expressions() {
            return List.of(condition);
        }

        @Override
        public Stmt mapExpressions(UnaryOperator<Expr> change) {
            return new If(place, change.apply(condition), then, otherwise);
        }

        @Override
        public List<List<Stmt>> bodies() {
            return List.of(then, otherwise);
        }

        @Override
        public Stmt mapBodies(UnaryOperator<List<Stmt>> change) {
            return new If(place, condition, change.apply(then), change.apply(otherwise));
        }
    }

    record ArithmeticIf(Place place, Expr value, int negative, int zero, int positive) implements Stmt {
        @Override
        public List<Expr> expressions() {
            return List.of(value);
        }

        @Override
        public Stmt mapExpressions(UnaryOperator<Expr> change) {
            return new ArithmeticIf(place, change.apply(value), negative, zero, positive);
        }

        @Override
        public List<Integer> targets() {
            return List.of(negative, zero, positive);
        }
    }

    record Label(Place place, int label) implements Stmt {}

    /** Also what EXIT and CYCLE become. */
    record Goto(Place place, int label) implements Stmt {
        @Override
        public List<Integer> targets() {
            return List.of(label);
        }
    }

    /** Falls through if the selector is out of range. */
    record ComputedGoto(Place place, List<Integer> targets, Expr selector) implements Stmt {
        @Override
        public List<Expr> expressions() {
            return List.of(selector);
        }

        @Override
        public Stmt mapExpressions(UnaryOperator<Expr> change) {
            return new ComputedGoto(place, targets, change.apply(selector));
        }
    }

    /** Where the source gives no list, the targets are all the statements whose labels the unit assigns. */
    record AssignedGoto(Place place, Symbol variable, List<Integer> targets) implements Stmt {}

    /** {@code ASSIGN label TO variable}. The label is a statement's or a format's. */
    record AssignLabel(Place place, int label, Symbol variable) implements Stmt {}

    record Call(Place place, Symbol subroutine, List<Expr> arguments) implements Stmt {
        @Override
        public List<Expr> expressions() {
            return arguments;
        }

        @Override
        public Stmt mapExpressions(UnaryOperator<Expr> change) {
            return new Call(place, subroutine, arguments.stream().map(change).toList());
        }

        @Override
        public List<Integer> targets() {
            return labelsAmong(arguments.stream());
        }
    }

    record Return(Place place, @Nullable Expr alternate) implements Stmt {
        @Override
        public List<Expr> expressions() {
            return alternate == null ? List.of() : List.of(alternate);
        }

        @Override
        public Stmt mapExpressions(UnaryOperator<Expr> change) {
            return alternate == null ? this : new Return(place, change.apply(alternate));
        }
    }

    /** STOP, or PAUSE. The code is an integer or a string. */
    record Stop(Place place, @Nullable Expr code, boolean pause) implements Stmt {}

    /** A further way into a subprogram. */
    record Entry(Place place, Signature signature) implements Stmt {}

    /** Any input or output statement. PRINT is a WRITE to {@link Expr.Star}. */
    record Io(Place place, IoVerb verb, Map<IoSpecifier, Expr> specifiers, List<Expr> items) implements Stmt {
        public Io {
            Map<IoSpecifier, Expr> ordered = new EnumMap<>(IoSpecifier.class);
            ordered.putAll(specifiers);
            specifiers = Collections.unmodifiableMap(ordered);
        }

        @Override
        public List<Expr> expressions() {
            return Stream.concat(specifiers.values().stream(), items.stream()).toList();
        }

        @Override
        public Stmt mapExpressions(UnaryOperator<Expr> change) {
            Map<IoSpecifier, Expr> changed = new EnumMap<>(IoSpecifier.class);
            specifiers.forEach((specifier, value) -> changed.put(specifier, change.apply(value)));
            return new Io(place, verb, changed, items.stream().map(change).toList());
        }

        @Override
        public List<Integer> targets() {
            return labelsAmong(Stream.of(IoSpecifier.END, IoSpecifier.ERR).map(specifiers::get));
        }

        /** Whether the statement stores into the value of that specifier: IOSTAT, an answer, or an internal file. */
        public boolean sets(IoSpecifier specifier) {
            Expr value = specifiers.get(specifier);
            return value != null
                    && switch (specifier) {
                        case IOSTAT -> true;
                        case UNIT -> verb == IoVerb.WRITE && value.type().isCharacter();
                        case FILE, ERR -> false;
                        default -> verb == IoVerb.INQUIRE;
                    };
        }
    }

    /** Gives an allocatable array its storage. The bounds are the first dimension's lower and upper, and so on. */
    record Allocate(Place place, Symbol array, List<Expr> bounds) implements Stmt {
        @Override
        public List<Expr> expressions() {
            return bounds;
        }

        @Override
        public Stmt mapExpressions(UnaryOperator<Expr> change) {
            return new Allocate(place, array, bounds.stream().map(change).toList());
        }
    }

    record Deallocate(Place place, Symbol array) implements Stmt {}

    /** REDISTRIBUTE or REALIGN. */
    record Remap(Place place, Directive mapping) implements Stmt {}

    /** A comment line, without its first column. */
    record Comment(Place place, String text) implements Stmt {}
}
