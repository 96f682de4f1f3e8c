package dev.heterodyne.ncube.device;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Turns a serialized kernel, or a function that one calls, into what the code generator takes from plain C. */
final class KernelLowering {
    /** The most that a frame aligns a variable to. */
    private static final int FRAME_ALIGNMENT = 16;

    private final Builder ir;
    private final Map<Variable, Long> places;

    /** For each private variable that needs more, a larger one in which it can be aligned. */
    private final Map<Variable, Variable> padded = new HashMap<>();

    private KernelLowering(Function function, Map<Variable, Long> places) {
        this.ir = new Builder(function, function.entry());
        this.places = places;
    }

    /**
     * @param places for every variable that is not in the frame: the offset of a local one, the address of the pointer
     *     to a global or constant one, and else its address
     */
    static void run(Function function, Map<Variable, Long> places) {
        var lowering = new KernelLowering(function, places);
        function.variables().removeIf(places::containsKey);
        function.variables().replaceAll(lowering::alignable);
        for (Block block : function.blocks()) {
            lowering.ir.moveTo(block);
            for (Instr instr : block.takeBody()) {
                lowering.ir.setLocation(instr.location());
                lowering.lower(instr);
            }
        }
    }

    private Variable alignable(Variable variable) {
        return variable.alignment() <= FRAME_ALIGNMENT
                ? variable
                : padded.computeIfAbsent(
                        variable,
                        _ -> new Variable(variable.name(), Space.PRIVATE, variable.size() + variable.alignment(), 1));
    }

    private void lower(Instr instr) {
        Op op = instr.op();
        if (op.form() == Op.Form.GRID_QUERY) {
            instr.replaceWith(fact(Cell.I32, KernelConvention.addressOf(op, (int) instr.immediate())));
        } else if (op == Op.ADDRESS_OF && places.containsKey(instr.variable())) {
            long place = Objects.requireNonNull(places.get(instr.variable()));
            Space space = instr.variable().space();
            boolean isShared = space == Space.GLOBAL || space == Space.READONLY;
            instr.replaceWith(isShared ? fact(Cell.I64, place) : ir.constant(instr.type(), place));
        } else if (op == Op.ADDRESS_OF && padded.containsKey(instr.variable())) {
            int alignment = instr.variable().alignment();
            Instr start = ir.addressOf(Objects.requireNonNull(padded.get(instr.variable())));
            instr.replaceWith(ir.op(Op.AND, ir.op(Op.ADD, start, ir.i32(alignment - 1)), ir.i32(-alignment)));
        } else if (op == Op.ATOMIC && instr.space() != Space.GROUP && instr.space() != Space.PRIVATE) {
            instr.replaceWith(atHome(instr));
        } else if (op == Op.FENCE) {
            // Also for the scope of a group: OpenCL 1.2 programs use mem_fence between groups.
            int flags = flags(instr.ordering(), Ordering.Scope.WORK_GROUP);
            if (flags != 0) {
                trap(KernelConvention.TRAP_FENCE, Type.VOID, ir.i32(flags));
            }
        } else if (op != Op.LIFETIME) {
            adjust(instr);
            ir.block().append(instr);
        }
    }

    private void adjust(Instr instr) {
        Op op = instr.op();
        if (op.accessesMemory() && instr.space() == Space.GROUP) {
            instr.setArg(0, ir.op(Op.ADD, instr.arg(0), ir.i32(KernelConvention.GROUP_BASE)));
        } else if (op == Op.DIV_S || op == Op.DIV_U || op == Op.REM_S || op == Op.REM_U) {
            // A node faults on a divisor of zero, where OpenCL only leaves the result open.
            Instr isZero = ir.op(Op.EQ, instr.arg(1), ir.constant(instr.type(), 0));
            instr.setArg(0, ir.select(isZero, instr.arg(1), instr.arg(0)));
            instr.setArg(1, ir.select(isZero, ir.constant(instr.type(), 1), instr.arg(1)));
        }
    }

    /** As a load of arguments it can leave loops. */
    private Instr fact(Cell cell, long address) {
        return ir.load(Space.KERNARG, cell, ir.i64(address));
    }

    private Instr atHome(Instr atomic) {
        Type type = atomic.type();
        Instr none = ir.constant(type, 0);
        return trap(
                type == Type.I64 ? KernelConvention.TRAP_ATOMIC_64 : KernelConvention.TRAP_ATOMIC_32,
                type,
                ir.convert(Op.NARROW, Type.I32, atomic.arg(0)),
                ir.i32(KernelConvention.ATOMICS.indexOf(atomic.atomic().kind())),
                ir.i32(flags(atomic.atomic().ordering(), Ordering.Scope.AGENT)),
                atomic.argCount() > 1 ? atomic.arg(1) : none,
                atomic.argCount() > 2 ? atomic.arg(2) : none);
    }

    private static int flags(Ordering ordering, Ordering.Scope narrowest) {
        if (ordering.scope().compareTo(narrowest) < 0) {
            return 0;
        }
        return switch (ordering.order()) {
            case RELAXED -> 0;
            case ACQUIRE -> KernelConvention.ACQUIRES;
            case RELEASE -> KernelConvention.RELEASES;
            case ACQUIRE_RELEASE -> KernelConvention.ACQUIRES | KernelConvention.RELEASES;
        };
    }

    private Instr trap(int number, Type result, Instr... arguments) {
        String symbol = KernelConvention.trapSymbol(number);
        return ir.call(
                Function.function(
                        symbol,
                        result,
                        Arrays.stream(arguments).map(Instr::type).toList()),
                arguments);
    }
}
