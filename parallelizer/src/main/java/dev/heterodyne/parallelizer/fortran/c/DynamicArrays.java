package dev.heterodyne.parallelizer.fortran.c;

import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Intrinsic;
import dev.heterodyne.parallelizer.fortran.tree.Shapes;
import dev.heterodyne.parallelizer.fortran.tree.Signature;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Arrays whose bounds are known only at run time: adjustable, automatic and allocatable ones. */
final class DynamicArrays {
    private final Translation in;
    private final Map<Symbol, List<String>> entrySteps = new LinkedHashMap<>();
    private final List<String> exitSteps = new ArrayList<>();

    DynamicArrays(Translation in) {
        this.in = in;
    }

    /** Replaces every bound of the unit's arrays by a literal, or by a variable that nothing else changes. */
    void fixBounds() {
        in.unit.symbols().values().stream()
                .filter(symbol -> symbol.kind() == Symbol.Kind.VARIABLE && symbol.isArray())
                .sorted(Comparator.comparing(Frame::isOnHeap))
                .forEach(this::fixBounds);
    }

    private void fixBounds(Symbol array) {
        in.place = array.place();
        List<String> steps = new ArrayList<>();
        entrySteps.put(array, steps);
        if (array.isAllocatable()) {
            array.setDimensions(Stream.generate(() -> new Dimension(bound(), bound()))
                    .limit(array.rank())
                    .toList());
        } else {
            array.setDimensions(array.dimensions().stream()
                    .map(dimension -> dimension.map(bound -> in.values.once(bound, Type.INTEGER, steps)))
                    .toList());
            if (Frame.isOnHeap(array)) {
                steps.add(allocation(array));
            }
        }
        if (array.isAllocatable() && array.isSaved()) {
            // While the unit runs, the address and the bounds are locals, which can stay in registers.
            keep("void *", in.frame.address(array), steps);
            bounds(array.dimensions()).forEach(bound -> keep("int", in.values.value(bound), steps));
        } else if (Frame.isOnHeap(array)) {
            exitSteps.add(CText.call("f_free", in.frame.address(array)));
        }
    }

    private Expr bound() {
        return new Expr.Name(in.frame.temporary(Type.INTEGER));
    }

    private static List<Expr> bounds(List<Dimension> dimensions) {
        return dimensions.stream().flatMap(Dimension::expressions).toList();
    }

    private void keep(String type, String local, List<String> steps) {
        String kept = in.frame.local("static " + type);
        steps.add(local + " = " + kept);
        exitSteps.add(kept + " = " + local);
    }

    private String allocation(Symbol array) {
        String extents = Shapes.extents(new Expr.Name(array), in.place).stream()
                .map(extent -> " * (double)f_max_i4(0, " + in.values.integer(extent) + ")")
                .collect(Collectors.joining());
        return in.frame.address(array) + " = "
                + CText.call("f_allocate", in.where(), array.type().bytes() + extents);
    }

    String onEntry(Signature signature) {
        StringBuilder text = new StringBuilder();
        entrySteps.forEach((array, steps) ->
                text.append(!array.isDummy() || signature.dummies().contains(array) ? Statements.joined(steps) : ""));
        return text.toString();
    }

    String onExit() {
        return Statements.joined(exitSteps);
    }

    String allocate(Stmt.Allocate statement) {
        Symbol array = statement.array();
        List<String> steps = new ArrayList<>();
        Iterator<Expr> given = statement.expressions().iterator();
        bounds(array.dimensions()).forEach(bound -> steps.add(in.values.assign(bound, given.next())));
        steps.add(allocation(array));
        return dieIf(in.frame.address(array), array + " is already allocated") + Statements.joined(steps);
    }

    String deallocate(Symbol array) {
        String address = in.frame.address(array);
        return dieIf("!" + address, array + " is not allocated") + "f_free(" + address + "); " + address + " = 0;";
    }

    /** Later Fortran would allocate the target afresh, and a program that counts on that must not run on. */
    String checkShape(Stmt.Assignment assignment) {
        if (!(assignment.target() instanceof Expr.Name(Symbol array) && array.isAllocatable())) {
            return "";
        }
        StringBuilder differs = new StringBuilder("!" + in.frame.address(array));
        for (int i = 1; i <= assignment.value().rank(); i++) {
            differs.append(" || " + in.arrays.size(List.of(assignment.target(), Expr.of(i))) + " != "
                    + in.arrays.size(List.of(assignment.value(), Expr.of(i))));
        }
        return dieIf(differs.toString(), array + " is not allocated with the shape of the value");
    }

    private String dieIf(String condition, String cause) {
        return "if (" + condition + ") " + CText.call("f_die", in.where(), CText.string(cause)) + "; ";
    }

    /** ALLOCATED, LBOUND or UBOUND. */
    String inquiry(Expr.IntrinsicCall call) {
        if (!(call.arguments().getFirst() instanceof Expr.Name(Symbol array))) {
            throw in.place.error(call.name() + " needs the name of an array");
        }
        if (call.function() == Intrinsic.ALLOCATED) {
            return "!!" + in.frame.address(array);
        }
        long index = Constants.integer(call.arguments().getLast()).orElse(0);
        if (index < 1 || index > array.rank()) {
            throw in.place.error(
                    "the dimension given to " + call.name() + " must be a constant from 1 to " + array.rank());
        }
        Dimension dimension = array.dimensions().get((int) index - 1);
        boolean lower = call.function() == Intrinsic.LBOUND;
        String low = in.values.integer(dimension.lower());
        if (dimension.upper() == null) {
            if (!lower) {
                throw in.place.error("the size of " + array + " is assumed");
            }
            return low;
        }
        String high = in.values.integer(dimension.upper());
        return "(" + high + " < " + low + " ? " + (lower ? "1 : " + low : "0 : " + high) + ")";
    }
}
