package dev.heterodyne.hsail.lift;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.hsail.helper.Exceptions;
import dev.heterodyne.hsail.link.Footprint;
import dev.heterodyne.hsail.link.Linkage;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a kernel and the functions that it reaches into IR. Registers are left as slots, for the optimiser to promote.
 * A function is lifted anew for each kernel, since what it means depends on the kernel's exceptions and stack.
 */
public final class Lifter {
    final Linkage linkage;
    final Footprint footprint;
    final Addresses addresses;
    final Exceptions exceptions;
    final @Nullable Stack stack;
    final boolean marks;

    private final Map<Routine, Function> functions = new LinkedHashMap<>();
    private final List<Routine> waiting = new ArrayList<>();

    /** Whether work-items may have to take turns at other places than barriers. */
    boolean meets;

    private Lifter(Linkage linkage, Footprint footprint, Addresses addresses, int stackBytes, boolean marks) {
        this.marks = marks;
        this.linkage = linkage;
        this.footprint = footprint;
        this.addresses = addresses;
        exceptions = footprint.exceptions();
        stack = footprint.needsStack() ? new Stack(stackBytes) : null;
        // OpenCL C promises a work-item no progress while another spins, and HSAIL promises it between wavefronts.
        meets = !linkage.isOurs() && footprint.uses(Opcode.ATOMIC);
    }

    /**
     * Lifts a kernel.
     *
     * @param stackBytes for each work-item, if the kernel has recursion or alloca
     * @param marks whether each instruction is to be marked for a meter
     * @throws dev.heterodyne.core.pass.InliningException if it grows too large
     */
    public static Function lift(
            Linkage linkage, Footprint footprint, Addresses addresses, int stackBytes, boolean marks) {
        return new Lifter(linkage, footprint, addresses, stackBytes, marks).kernel();
    }

    private Function kernel() {
        Function kernel = function(footprint.kernel());
        kernel.variables().addAll(footprint.variables());
        while (!waiting.isEmpty()) {
            Routine routine = waiting.removeLast();
            new RoutineLifter(new Machine(this, routine, function(routine))).run();
        }
        if (stack != null) {
            stack.addTo(kernel);
            Recursion.expand(
                    kernel, footprint.recursive().stream().map(this::function).toList(), stack);
        }
        if (meets) {
            Turns.add(kernel);
        }
        return kernel;
    }

    /** Its body may have yet to be lifted. An argument that is no cell is passed as its private address. */
    Function function(Routine routine) {
        Function function = functions.get(routine);
        if (function == null) {
            List<Type> params = new ArrayList<>();
            for (Symbol formal : parameters(routine)) {
                params.add(Linkage.isCell(formal) ? formal.type().carrier() : Type.I32);
            }
            Symbol result = result(routine);
            function = routine.isKernel()
                    ? Function.kernel(linkage.nameOf(routine))
                    : Function.function(
                            linkage.nameOf(routine),
                            result == null ? Type.VOID : result.type().carrier(),
                            params);
            functions.put(routine, function);
            waiting.add(routine);
        }
        return function;
    }

    /** The inputs, and then the output unless it is the result. */
    static List<Symbol> parameters(List<Symbol> outputs, List<Symbol> inputs) {
        List<Symbol> all = new ArrayList<>(inputs);
        if (!outputs.isEmpty() && !Linkage.isCell(outputs.getFirst())) {
            all.add(outputs.getFirst());
        }
        return all;
    }

    static List<Symbol> parameters(Routine routine) {
        return routine.isKernel() ? List.of() : parameters(routine.outputs(), routine.inputs());
    }

    static @Nullable Symbol result(Routine routine) {
        return !routine.outputs().isEmpty() && Linkage.isCell(routine.outputs().getFirst())
                ? routine.outputs().getFirst()
                : null;
    }
}
