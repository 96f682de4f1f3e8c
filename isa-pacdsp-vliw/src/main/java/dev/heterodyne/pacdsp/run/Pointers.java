package dev.heterodyne.pacdsp.run;

import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.launch.Extents;
import dev.heterodyne.core.launch.Launch;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.launch.Worker;
import dev.heterodyne.pacdsp.image.Convention;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes the 32-bit addresses of a lifted kernel into the IR's own.
 *
 * <p>{@link Extents} follows 32-bit addresses only from group and private variables. So each thing with a 64-bit address
 * gets a group variable to stand in for it. When the origin of an access is known, its address becomes the real
 * thing's, plus the distance between the two low halves.
 */
final class Pointers {
    /** A variable or, if {@code pointee}, what a pointer argument points into. */
    private record Origin(Variable variable, boolean pointee) {}

    /** Addresses below this are taken to come from a null pointer. */
    private static final int NULL_BYTES = 1 << 20;

    /** For an address of unknown origin: it is in the window, unless an argument that lies elsewhere has it. */
    private static final Probe LOOK_UP = new Probe() {
        @Override
        public long fire(Object worker, long address, long window) {
            Launch launch = ((Worker) worker).launch();
            for (int extent : launch.layout.pointees) {
                long distance = Integer.toUnsignedLong((int) (address - launch.start(extent)));
                if (launch.start(extent) >> Integer.SIZE != 0 && distance < launch.end(extent) - launch.start(extent)) {
                    return launch.start(extent) + distance;
                }
            }
            return address < NULL_BYTES ? address : window + address;
        }
    };

    private final Function kernel;
    private final Code code;
    private final long window;
    private final Set<Variable> declared;
    private final Map<Origin, Variable> standIns = new HashMap<>();
    private final Map<Variable, Origin> origins = new LinkedHashMap<>();

    Pointers(Function kernel, Code code, long window) {
        this.kernel = kernel;
        this.code = code;
        this.window = window;
        declared = new HashSet<>(kernel.variables());
    }

    Instr addressOf(Builder ir, Variable variable) {
        if (variable.space() == Space.PRIVATE && declared.add(variable)) {
            kernel.variables().add(variable);
        }
        boolean allocated = variable.space() == Space.GLOBAL || variable.space() == Space.READONLY;
        if (allocated ? !code.variables.containsKey(variable) : !declared.contains(variable)) {
            throw new CoreFault("cannot be checked: it names " + variable + ", which is not its own");
        }
        return ir.addressOf(
                variable.space().addressType() == Type.I32 ? variable : standInFor(new Origin(variable, false)));
    }

    private Variable standInFor(Origin origin) {
        Variable standIn = standIns.computeIfAbsent(origin, _ -> new Variable("", Space.GROUP, 0, 1));
        origins.put(standIn, origin);
        return standIn;
    }

    private static boolean isUnremarked(Instr instr) {
        return instr.op().accessesMemory() && instr.space() == Space.FLAT;
    }

    boolean isStackKnown() {
        return kernel.slots().isEmpty()
                && kernel.blocks().stream()
                        .flatMap(block -> block.body().stream())
                        .allMatch(instr -> !isUnremarked(instr) || instr.arg(0).isConstant());
    }

    /** Makes each word of the stack a slot, and each word of the dispatch block its query. */
    void promoteStack() {
        Map<Integer, Integer> slots = new HashMap<>();
        for (Block block : kernel.blocks()) {
            Builder ir = new Builder(kernel, block);
            for (Instr instr : block.takeBody()) {
                if (!isUnremarked(instr)) {
                    block.append(instr);
                    continue;
                }
                int address = (int) instr.arg(0).immediate();
                if (!instr.arg(0).isConstant() || instr.cell() != Cell.I32 || address % Integer.BYTES != 0) {
                    throw new CoreFault(
                            "cannot be checked: an access has no remark, and is not to a word of its stack");
                } else if (address >= Convention.DISPATCH_BASE && instr.op() == Op.LOAD) {
                    instr.replaceWith(query(ir, address));
                } else if (instr.op() == Op.LOAD) {
                    instr.replaceWith(ir.get(slots.computeIfAbsent(address, _ -> kernel.newSlot(Type.I32))));
                } else {
                    ir.set(slots.computeIfAbsent(address, _ -> kernel.newSlot(Type.I32)), instr.arg(1));
                }
            }
        }
    }

    private Instr query(Builder ir, int address) {
        for (Op op : Op.values()) {
            for (int d = 0; op.form() == Op.Form.GRID_QUERY && d < (op == Op.DIMENSIONS ? 1 : 3); d++) {
                if (Convention.addressOf(op, d) == address) {
                    return ir.query(op, d);
                }
            }
        }
        if (address != Convention.WINDOW_WORD) {
            throw new CoreFault("cannot be checked: it reads an argument without a remark");
        }
        return ir.i32((int) (window >>> Integer.SIZE));
    }

    void widen() {
        followPointerArguments();
        kernel.variables().addAll(origins.keySet());
        var layout = new Layout(kernel, Map.of());
        Extents extents = Extents.of(kernel, layout);
        kernel.variables().removeAll(origins.keySet());
        for (Block block : kernel.blocks()) {
            Builder ir = new Builder(kernel, block);
            for (Instr instr : block.takeBody()) {
                ir.setLocation(instr.location());
                if (instr.op().accessesMemory() && instr.space().addressType() == Type.I64) {
                    var asked = new Access(Space.GROUP, Cell.I32);
                    int extent = extents.extentOf(
                            kernel.create(Op.LOAD, Type.I32, 0, asked, Location.UNKNOWN, instr.arg(0)));
                    Origin origin = origins.get(layout.extents().get(extent).variable());
                    instr.setArg(0, origin == null ? lookedUp(ir, instr) : widened(ir, origin, instr.arg(0)));
                }
                block.append(instr);
            }
        }
        for (Block block : kernel.blocks()) {
            Builder ir = new Builder(kernel, block);
            for (Instr instr : block.takeBody()) {
                Origin origin = instr.op() == Op.ADDRESS_OF ? origins.get(instr.variable()) : null;
                if (origin == null) {
                    block.append(instr);
                } else {
                    instr.replaceWith(lowHalf(ir, origin));
                }
            }
        }
    }

    /** The low half of a global pointer argument becomes the address of a stand-in. */
    private void followPointerArguments() {
        for (Block block : kernel.blocks()) {
            Builder ir = new Builder(kernel, block);
            for (Instr instr : block.takeBody()) {
                Origin read = instr.op() == Op.LOAD
                                && instr.cell() == Cell.I32
                                && instr.arg(0).op() == Op.ADDRESS_OF
                        ? origins.get(instr.arg(0).variable())
                        : null;
                if (read != null && !read.pointee() && isPointerArgument(read.variable())) {
                    instr.replaceWith(ir.addressOf(standInFor(new Origin(read.variable(), true))));
                } else {
                    block.append(instr);
                }
            }
        }
    }

    private static boolean isPointerArgument(Variable variable) {
        return variable.space() == Space.KERNARG
                && variable.size() == Long.BYTES
                && (variable.pointee() == Space.GLOBAL || variable.pointee() == Space.READONLY);
    }

    private Instr widened(Builder ir, Origin origin, Instr address) {
        Instr variable = ir.addressOf(origin.variable());
        Instr low = lowHalf(ir, origin);
        Instr distance = ir.convert(Op.SEXT, Type.I64, ir.op(Op.SUB, address, low));
        if (!origin.pointee()) {
            return ir.op(Op.ADD, variable, distance);
        }
        // A pointer that is the argument on one path may be null on another, and has to come out as null.
        Instr high = ir.load(Space.KERNARG, Cell.I32, ir.op(Op.ADD, variable, ir.i64(Integer.BYTES)));
        Instr isNull = ir.op(
                Op.AND,
                ir.op(Op.EQ, high, ir.i32((int) (window >>> Integer.SIZE))),
                ir.op(Op.LT_U, address, ir.i32(NULL_BYTES)));
        Instr argument = ir.op(Op.ADD, ir.convert(Op.ZEXT, Type.I64, low), ir.i64(window));
        Instr toNull = ir.op(Op.SUB, ir.convert(Op.ZEXT, Type.I64, address), argument);
        return ir.op(Op.ADD, ir.load(Space.KERNARG, Cell.I64, variable), ir.select(isNull, toNull, distance));
    }

    /** To {@link Extents}, this is a mere number. Only distances from an argument's own address ever matter. */
    private Instr lowHalf(Builder ir, Origin origin) {
        if (origin.pointee()) {
            return ir.load(Space.KERNARG, Cell.I32, ir.addressOf(origin.variable()));
        }
        Long allocated = code.variables.get(origin.variable());
        return ir.i32(allocated != null ? allocated.intValue() : Convention.KERNARG_BASE + offsetOf(origin.variable()));
    }

    private int offsetOf(Variable argument) {
        List<Variable> upTo =
                new ArrayList<>(kernel.variables().subList(0, kernel.variables().indexOf(argument) + 1));
        return Layout.segmentBytes(upTo, Space.KERNARG) - (int) argument.size();
    }

    private Instr lookedUp(Builder ir, Instr access) {
        if (access.space() == Space.KERNARG) {
            Variable first = kernel.variables().stream()
                    .filter(variable -> variable.space() == Space.KERNARG)
                    .findFirst()
                    .orElseThrow(() -> new CoreFault("reads an argument, and has none"));
            // The complements hide the origin, so that the access is held to the whole block.
            Instr base = ir.addressOf(first);
            Instr distance =
                    ir.convert(Op.SEXT, Type.I64, ir.op(Op.SUB, access.arg(0), ir.i32(Convention.KERNARG_BASE)));
            return ir.op(Op.XOR, ir.op(Op.ADD, ir.not(base), ir.op(Op.SUB, ir.i64(0), distance)), ir.i64(-1));
        }
        return ir.emit(Op.PROBE, Type.I64, 0, LOOK_UP, ir.convert(Op.ZEXT, Type.I64, access.arg(0)), ir.i64(window));
    }
}
