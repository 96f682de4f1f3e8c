package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.parallelizer.fortran.tree.Algebra;
import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Intrinsic;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Shapes;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Translates what works on whole arrays into loops: assignments, FORALL, reductions, and sections as arguments. */
final class ArrayOperations {
    private final Translation in;

    ArrayOperations(Translation in) {
        this.in = in;
    }

    /** A C statement that runs the body for each element of the arrays, which conform. The body gets one of each. */
    String eachElement(List<Expr> arrays, Function<List<Expr>, String> body) {
        List<String> steps = new ArrayList<>();
        List<Expr> fixed = arrays.stream().map(array -> fixed(array, steps)).toList();
        List<Expr> positions = new ArrayList<>();
        String loops = "";
        for (Expr extent : Shapes.extents(fixed.getFirst(), in.place)) {
            positions.add(new Expr.Name(in.frame.temporary(Type.INTEGER)));
            String position = in.values.value(positions.getLast());
            loops = "for (" + position + " = 0; " + position + " < " + in.values.integer(extent) + "; " + position
                    + "++) " + loops;
        }
        String inner = body.apply(
                fixed.stream().map(array -> Shapes.element(array, positions)).toList());
        return "{ " + Statements.joined(steps) + loops + "{ " + inner + " } }";
    }

    /** The expression with its scalar parts computed once, before any element is stored. */
    private Expr fixed(Expr expression, List<String> steps) {
        if (expression instanceof Expr.ArrayConstructor(List<Expr> items)) {
            Symbol array = in.frame.temporary(expression.type());
            array.setDimensions(List.of(Dimension.upTo(Expr.of(items.size()))));
            for (int i = 0; i < items.size(); i++) {
                steps.add(in.values.assign(new Expr.Element(array, List.of(Expr.of(i + 1))), items.get(i)));
            }
            return new Expr.Name(array);
        }
        if (expression.rank() > 0 || expression.type().bytes() < 0) {
            return expression.rank() > 0 ? expression.mapChildren(part -> fixed(part, steps)) : expression;
        }
        return in.values.once(expression, expression.type(), steps);
    }

    String assignment(Stmt.Assignment assignment) {
        return stores(UnaryOperator.identity(), assignment, readsWhatItStores(assignment));
    }

    /**
     * Carries out the assignment for each turn of a loop.
     *
     * @param deferred whether the stores must wait in a log until all values are computed
     */
    private String stores(UnaryOperator<String> loop, Stmt.Assignment assignment, boolean deferred) {
        in.place = assignment.place();
        if (!deferred) {
            return loop.apply(eachStore(assignment, pair -> in.values.assign(pair.get(0), pair.get(1)) + ";"));
        }
        Type type = assignment.target().type();
        if (type.bytes() < 0) {
            throw in.place.error("an array assignment or FORALL that overlaps itself needs strings of constant length");
        }
        String log = in.frame.local("f_buffer");
        String entry = in.frame.local("struct { void *target; char value[" + type.bytes() + "]; } *");
        Expr slot = new Expr.Name(in.frame.view(type, entry + "->value"));
        String collect = loop.apply(eachStore(assignment, pair -> {
            List<String> steps = new ArrayList<>();
            String target =
                    type.isCharacter() ? in.strings.text(pair.get(0), steps).pointer() : in.values.address(pair.get(0));
            return push(log, entry) + entry + "->target = " + CText.sequence(steps, target) + "; "
                    + in.values.assign(slot, pair.get(1)) + ";";
        }));
        return collect
                + replay(
                        log,
                        entry,
                        "__builtin_memcpy(" + entry + "->target, " + entry + "->value, " + type.bytes() + ");")
                + release(log);
    }

    private String eachStore(Stmt.Assignment assignment, Function<List<Expr>, String> store) {
        return assignment.target().rank() == 0
                ? store.apply(assignment.expressions())
                : eachElement(assignment.expressions(), store);
    }

    private static String push(String list, String entry) {
        return entry + " = f_push(&" + list + ", sizeof *" + entry + "); ";
    }

    private static String replay(String list, String entry, String body) {
        return " for (" + entry + " = (void *)" + list + ".bytes; (char *)" + entry + " < " + list + ".bytes + " + list
                + ".size; " + entry + "++) { " + body + " }";
    }

    private static String release(String list) {
        return " f_release(&" + list + ");";
    }

    /** Whether one element's store may change what another's needs. */
    private boolean readsWhatItStores(Stmt.Assignment assignment) {
        Expr target = assignment.target();
        boolean scattered = target instanceof Expr.Section(Symbol _, List<Expr> subscripts)
                && subscripts.stream()
                        .anyMatch(subscript -> subscript.rank() > 0 && !(subscript instanceof Expr.Range));
        Symbol stored = Objects.requireNonNull(target.variable());
        return reads(assignment.value(), stored, scattered ? null : target)
                || target.children().stream().anyMatch(part -> reads(part, stored, null));
    }

    /** Whether the expression may read the variable, other than through the one harmless reference. */
    private boolean reads(Expr expression, Symbol variable, @Nullable Expr harmless) {
        if (expression.equals(harmless)) {
            return false;
        }
        // An argument or a function's own references may reach any element.
        boolean whole = expression instanceof Expr.FunctionCall
                || (expression instanceof Expr.IntrinsicCall call
                        && !call.function().isElemental());
        return expression instanceof Expr.FunctionCall
                || (expression.variable() != null && in.frame.overlap(expression.variable(), variable))
                || expression.children().stream().anyMatch(part -> reads(part, variable, whole ? null : harmless));
    }

    String forall(Stmt.Forall forall) {
        return forall(forall, UnaryOperator.identity(), List.of());
    }

    /** The loop runs a body for each active combination of the outer indices. */
    private String forall(Stmt.Forall forall, UnaryOperator<String> outer, List<Symbol> outerIndices) {
        in.place = forall.place();
        List<String> bounds = new ArrayList<>();
        List<String> saves = new ArrayList<>();
        List<String> restores = new ArrayList<>();
        List<Symbol> indices = new ArrayList<>(outerIndices);
        StringBuilder loops =
                new StringBuilder(forall.mask() == null ? "" : "if (" + in.values.value(forall.mask()) + ") ");
        for (Control index : forall.indices()) {
            Expr counter = new Expr.Name(index.counter());
            restores.add(in.values.assign(counter, in.values.once(counter, counter.type(), saves)));
            loops.insert(0, Statements.loop(in, index.map(bound -> in.values.once(bound, counter.type(), bounds))));
            indices.add(index.counter());
        }
        UnaryOperator<String> loop = body -> outer.apply(Statements.joined(bounds) + loops + "{ " + body + " }");
        List<Stmt> body = forall.body().stream()
                .filter(statement -> !(statement instanceof Stmt.Comment))
                .toList();

        StringBuilder text = new StringBuilder(Statements.joined(saves));
        if (body.size() == 1 && body.getFirst() instanceof Stmt.Assignment only && outerIndices.isEmpty()) {
            boolean masksItself = forall.mask() != null
                    && reads(forall.mask(), Objects.requireNonNull(only.target().variable()), only.target());
            text.append(stores(loop, only, masksItself || readsWhatItStores(only)));
        } else {
            // The mask and bounds are those from before the first store, so the active combinations are listed.
            String list = in.frame.local("f_buffer");
            String entry = in.frame.local("struct { f_i8 index[" + indices.size() + "]; } *");
            StringBuilder record = new StringBuilder(push(list, entry));
            StringBuilder recall = new StringBuilder();
            for (int i = 0; i < indices.size(); i++) {
                record.append(entry + "->index[" + i + "] = " + in.frame.scalar(indices.get(i)) + "; ");
                recall.append(in.frame.scalar(indices.get(i)) + " = " + entry + "->index[" + i + "]; ");
            }
            UnaryOperator<String> listed = inner -> replay(list, entry, recall + inner);
            text.append(loop.apply(record.toString()));
            for (Stmt statement : body) {
                text.append(
                        statement instanceof Stmt.Assignment assignment
                                ? stores(listed, assignment, readsWhatItStores(assignment))
                                : forall((Stmt.Forall) statement, listed, indices));
            }
            text.append(release(list));
        }
        return text + " " + Statements.joined(restores);
    }

    String reduction(Expr.IntrinsicCall call) {
        Type type = call.type();
        Expr total = new Expr.Name(in.frame.temporary(type));
        Expr start = switch (call.function()) {
            case PRODUCT, ALL -> Expr.of(1);
            case MINVAL -> Intrinsic.HUGE.call(total);
            case MAXVAL -> Algebra.minus(Expr.of(type.isInteger() ? -1 : 0), Intrinsic.HUGE.call(total));
            default -> Expr.of(0);
        };
        String loops = eachElement(call.arguments(), elements -> {
            Expr x = elements.getFirst();
            Expr next = switch (call.function()) {
                case SUM -> new Expr.Binary(Operator.PLUS, total, x);
                case PRODUCT -> new Expr.Binary(Operator.TIMES, total, x);
                case MAXVAL -> Intrinsic.MAX.call(total, x);
                case MINVAL -> Intrinsic.MIN.call(total, x);
                case COUNT -> new Expr.Binary(Operator.PLUS, total, Intrinsic.MERGE.call(Expr.of(1), Expr.of(0), x));
                case ANY -> new Expr.Binary(Operator.OR, total, x);
                case ALL -> new Expr.Binary(Operator.AND, total, x);
                default ->
                    new Expr.Binary(
                            Operator.PLUS,
                            total,
                            new Expr.Binary(
                                    Operator.TIMES,
                                    x.type().isComplex() ? Intrinsic.CONJG.call(x) : x,
                                    elements.getLast()));
            };
            return in.values.assign(total, next) + ";";
        });
        return "({ " + in.values.assign(total, start) + "; " + loops + " " + in.values.value(total) + "; })";
    }

    /** The number of elements of the first argument, in all or along the dimension that the second gives. */
    String size(List<Expr> arguments) {
        List<Expr> extents = Shapes.extents(arguments.getFirst(), in.place);
        if (arguments.size() > 1) {
            long dimension = Constants.integer(arguments.get(1)).orElse(0);
            if (dimension < 1 || dimension > extents.size()) {
                throw in.place.error("the dimension given to SIZE must be a constant from 1 to " + extents.size());
            }
            extents = List.of(extents.get((int) dimension - 1));
        }
        return in.values.integer(extents.stream()
                .map(extent -> Intrinsic.MAX.call(Expr.of(0), extent))
                .reduce(Algebra::times)
                .orElseThrow());
    }

    /** What to pass for an array: itself, its first element if no gaps follow, or a packed copy that is copied back. */
    Expr contiguous(Expr array, List<String> before, List<String> after) {
        if (array instanceof Expr.Name) {
            return array;
        }
        if (array instanceof Expr.Section section && hasNoGaps(section)) {
            return Shapes.element(array, Collections.nCopies(array.rank(), Expr.of(0)));
        }
        if (array.type().bytes() < 0) {
            throw in.place.error("an array expression as an argument needs strings of constant length");
        }
        Expr fixed = fixed(array, before);
        String buffer = in.frame.local("f_buffer");
        Symbol packed = in.frame.view(array.type(), buffer + ".bytes");
        packed.setDimensions(
                Shapes.extents(fixed, in.place).stream().map(Dimension::upTo).toList());
        Expr copy = new Expr.Name(packed);
        Function<List<Expr>, String> store = pair -> in.values.assign(pair.get(0), pair.get(1)) + ";";
        before.add(CText.call("f_reserve", "&" + buffer, array.type().bytes() + " * " + size(List.of(copy))));
        before.add("(" + eachElement(List.of(copy, fixed), store) + ")");
        if (array.variable() != null) {
            after.add("(" + eachElement(List.of(fixed, copy), store) + ")");
        }
        after.add(CText.call("f_release", "&" + buffer));
        return copy;
    }

    /** Whole dimensions, then at most one range with a stride of one, then single subscripts. */
    private static boolean hasNoGaps(Expr.Section section) {
        List<Expr> subscripts = section.subscripts();
        int last = section.rank() - 1;
        return subscripts.subList(0, last).stream().allMatch(new Expr.Range(null, null, null)::equals)
                && subscripts.get(last) instanceof Expr.Range range
                && (range.step() == null || Algebra.is(range.step(), 1));
    }
}
