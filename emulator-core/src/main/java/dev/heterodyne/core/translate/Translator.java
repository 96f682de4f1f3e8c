package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.jvm.Action;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Code.Integral;
import dev.heterodyne.core.jvm.Node;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.core.jvm.Routine;
import dev.heterodyne.core.jvm.Scalar;
import dev.heterodyne.core.jvm.Strands;
import dev.heterodyne.core.jvm.Value;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.plan.Geometry;
import dev.heterodyne.core.plan.Plan;
import dev.heterodyne.core.plan.Subject;
import dev.heterodyne.core.plan.Transfer;
import dev.heterodyne.core.simd.Vectors;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Translates one plan: the loops over a block's work-items, and in them each instruction as its shape demands. */
final class Translator {
    private static final int PRIVATE_ALIGNMENT = 64;
    static final String PROBE = "dev/heterodyne/core/ir/Probe";
    static final Action FIRE = Action.virtual(PROBE, "fire", "(Ljava/lang/Object;JJ)J", true);

    private final Context context;
    private final Code code;
    private final Subject subject;
    private final Layout layout;
    private final Geometry geometry;
    private final VectorLowering vectors;
    private final Strands strands;

    /** The dimensions in the order of the loops, with the axis innermost. */
    private final List<Integer> nesting = new ArrayList<>(List.of(2, 1, 0));

    private final boolean yields;
    private final long privateOffset;
    private final long privateBytes;

    /** The values that are the same for a whole block of work-items, and are computed before its loops. */
    private final BitSet invariant = new BitSet();

    private final Map<Function, Callee> callees = new HashMap<>();

    Translator(Plan plan) {
        context = new Context(plan);
        code = context.code;
        subject = plan.subject();
        layout = subject.layout();
        geometry = plan.geometry();
        vectors = new VectorLowering(context);
        nesting.remove(Integer.valueOf(geometry.axis()));
        nesting.add(geometry.axis());
        List<Strands.Counter> counters = new ArrayList<>();
        for (int dimension : nesting) {
            int step = dimension == geometry.axis() ? geometry.lanes() : 1;
            counters.add(new Strands.Counter(itemsIn(dimension), geometry.size(dimension), step));
        }
        strands = new Strands(code, counters);
        yields = geometry.strands() > 1 && subject.has(Op.BARRIER);
        privateBytes = ((long) layout.privateBytes() * geometry.lanes() + PRIVATE_ALIGNMENT - 1) & -PRIVATE_ALIGNMENT;
        privateOffset = code.reserve(privateBytes * (yields ? geometry.strands() : 1), PRIVATE_ALIGNMENT);
    }

    Translation translate(boolean interim) {
        if (geometry.ragged()) {
            Value left = code.subtract(itemsIn(geometry.axis()), localId(geometry.axis()));
            context.active = VectorLowering.firstLanes(context, code.signExtend(left));
        }
        for (Instr param : subject.function().params()) {
            Value bits = Scalar.LONG.load(code, code.inFrame(Frame.EXCHANGE + param.immediate() * Long.BYTES));
            context.define(param, context.scalars.fromBits(param.type(), bits));
        }
        ControlLowering control = new ControlLowering(context);
        for (Block block : subject.schedule().order()) {
            control.enter(block);
            for (Instr instr : block.body()) {
                if (isInvariant(instr)) {
                    invariant.set(instr.id());
                    Node here = context.enterPrologue();
                    lower(instr);
                    code.resume(here);
                } else {
                    lower(instr);
                }
            }
            control.leave(block);
        }
        if (!subject.schedule().order().getLast().successors().isEmpty()) {
            code.begin(code.node());
        }
        strands.finish();
        Routine routine =
                interim ? Routine.interim(code) : geometry.lanes() == 1 ? Routine.scalar(code) : Vectors.assemble(code);
        return new Translation(routine, layout, geometry, context.lookUps);
    }

    private boolean isInvariant(Instr instr) {
        if (instr.op() == Op.LOAD) {
            Transfer transfer = context.plan.transfers().at(instr);
            if (transfer == null || instr.space() != Space.KERNARG || transfer.checked()) {
                return false;
            }
        } else if (!instr.op().isPure() || instr.op() == Op.LOCAL_ID || instr.op() == Op.GLOBAL_ID) {
            return false;
        }
        for (int i = 0; i < instr.argCount(); i++) {
            if (!instr.arg(i).isConstant() && !invariant.get(instr.arg(i).id())) {
                return false;
            }
        }
        return true;
    }

    private void lower(Instr instr) {
        if (instr.op().isArithmetic()) {
            lowerArithmetic(instr);
            return;
        }
        int dimension = (int) instr.immediate();
        switch (instr.op()) {
            case LOCAL_ID -> context.define(instr, localId(dimension));
            case GLOBAL_ID -> {
                Value start = code.multiply(triple(Frame.BLOCK_ID, dimension), geometry.size(dimension));
                context.define(instr, code.add(start, localId(dimension)));
            }
            case GROUP_ID -> context.define(instr, triple(Frame.BLOCK_ID, dimension));
            case GRID_SIZE -> context.define(instr, triple(Frame.GRID_SIZE, dimension));
            case ADDRESS_OF -> context.define(instr, addressOf(instr.variable()));
            case LOAD, STORE, ATOMIC -> lowerAccess(instr);
            case FENCE -> {
                // A work-group runs on one thread, in order.
                if (instr.ordering().scope() == Ordering.Scope.AGENT
                        || instr.ordering().scope() == Ordering.Scope.SYSTEM) {
                    RawMemory.fence(code);
                }
            }
            case BARRIER -> {
                if (yields) {
                    code.yieldToOthers();
                    context.forgetSpread();
                }
            }
            case CALL -> lowerCall(instr);
            case TRAP -> {
                beginUnexpected(Code.Surprise.FAULT);
                code.perform(Site.ABORT, Site.of(instr, 0, null), Value.HOST);
                endUnexpected();
            }
            case RETURN -> {
                if (instr.argCount() > 0) {
                    Scalar.LONG.store(
                            code, code.inFrame(Frame.EXCHANGE), context.scalars.bitsOf(context.scalar(instr.arg(0))));
                }
            }
            case PROBE -> lowerProbe(instr);
            case COUNT -> lowerCount(instr);
            case JUMP, BRANCH, LIFETIME -> {}
            default -> throw new IllegalStateException(instr + " should have gone before translation");
        }
    }

    private void lowerCount(Instr count) {
        Value counter = code.add(context.fixedWord(Scalar.LONG, Frame.COUNTERS), count.immediate() * Long.BYTES);
        Value lanes = context.allActive()
                ? Value.of((long) geometry.lanes())
                : context.scalars.compute(Op.POPCOUNT, Type.I64, context.active);
        Scalar.LONG.store(code, counter, code.add(Scalar.LONG.load(code, counter), lanes));
    }

    /** The probe is a constant and the call is its own, so C2 can inline it. */
    private void lowerProbe(Instr instr) {
        Value probe = Value.object(instr.probe(), "L" + PROBE + ";");
        Value first = context.scalar(instr.arg(0));
        context.define(instr, code.compute(Scalar.LONG, FIRE, probe, Value.HOST, first, context.scalar(instr.arg(1))));
    }

    private void beginUnexpected(Code.Surprise reason) {
        Node node = code.node();
        code.jump(node);
        code.beginUnexpected(node, reason);
    }

    private void endUnexpected() {
        code.endUnexpected();
        code.fallInto(code.node());
    }

    private void lowerArithmetic(Instr instr) {
        Op op = instr.op();
        if (!context.shapes.of(instr).linear()) {
            context.define(instr, vectors.lower(instr));
            return;
        }
        // Whatever keeps a value linear does to its first lane what it would do to any.
        Value[] operands = new Value[instr.argCount()];
        for (int i = 0; i < operands.length; i++) {
            operands[i] = context.scalar(instr.arg(i));
        }
        if (op.isComparison()) {
            context.define(instr, ScalarLowering.condition(op, operands[0], operands[1]));
        } else if (op == Op.SELECT) {
            context.define(instr, code.choose(context.condition(instr.arg(0)), operands[1], operands[2]));
        } else {
            // An idle first lane may be negative where all running ones are not.
            boolean natural = op == Op.ZEXT && context.shapes.isNatural(instr.arg(0));
            context.define(instr, context.scalars.compute(natural ? Op.SEXT : op, instr.type(), operands));
        }
    }

    private Value triple(int offset, int dimension) {
        return context.fixedWord(Scalar.INT, offset + (long) dimension * Integer.BYTES);
    }

    private Value itemsIn(int dimension) {
        return geometry.partial() ? triple(Frame.BLOCK_ITEMS, dimension) : Value.of(geometry.size(dimension));
    }

    private Value localId(int dimension) {
        return strands.index(nesting.indexOf(dimension));
    }

    private Value addressOf(Variable variable) {
        int extent = layout.extentOf(variable);
        return variable.space() == Space.KERNARG
                ? context.fixedWord(Scalar.LONG, Frame.extent(extent) + Frame.START)
                : Context.formOf(variable.space().addressType())
                        .constant(layout.extents().get(extent).start());
    }

    private void lowerAccess(Instr access) {
        int pointee = access.op() == Op.LOAD ? layout.pointeeLoadedBy(access) : -1;
        Transfer transfer = context.plan.transfers().at(access);
        if (pointee >= 0) {
            Value pointer = context.fixedWord(Scalar.LONG, Frame.extent(pointee) + Frame.POINTER);
            context.define(access, context.scalars.fromBits(access.type(), pointer));
        } else if (transfer != null) {
            Value base =
                    access.space() == Space.PRIVATE ? privateBase() : context.fixedWord(Scalar.LONG, Frame.GROUP_BASE);
            new TransferLowering(context, transfer, base).lower();
        }
    }

    /** Strands take turns with one copy of private memory, unless a barrier keeps them all alive. */
    private Value privateBase() {
        Value strand = Value.of(0);
        for (int dimension : yields ? nesting : List.<Integer>of()) {
            int step = dimension == geometry.axis() ? geometry.lanes() : 1;
            Value index = code.apply(Integral.SHR, localId(dimension), Integer.numberOfTrailingZeros(step));
            strand = code.add(code.multiply(strand, Math.ceilDiv(geometry.size(dimension), step)), index);
        }
        return code.add(code.inFrame(privateOffset), code.multiply(code.signExtend(strand), privateBytes));
    }

    /** A call that only some work-items make is taken to be a library's rare path, and kept out of vector code. */
    private void lowerCall(Instr call) {
        Callee callee = callees.get(call.callee());
        if (callee == null) {
            callee = new Callee(call.callee(), subject.assumed());
            callees.put(call.callee(), callee);
        }
        boolean rare = !context.shapes.divergence().waitingAt(call.block()).isEmpty();
        if (rare) {
            beginUnexpected(Code.Surprise.RARE_CALL);
        }
        LaneByLane each = new LaneByLane(context);
        LaneByLane.Column[] inputs = each.inputs(call.args());
        if (context.shapes.of(call).linear()) {
            context.define(call, invoke(call, callee, LaneByLane.row(inputs, Value.of(0))));
        } else {
            LaneByLane.Column output = each.output(call.type());
            Value lane = each.begin(context.active);
            output.set(lane, invoke(call, callee, LaneByLane.row(inputs, lane)));
            each.end();
            context.define(call, output.all());
        }
        if (rare) {
            endUnexpected();
        }
    }

    private Value invoke(Instr call, Callee callee, Value[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            Scalar.LONG.store(
                    code, code.inFrame(Frame.EXCHANGE + (long) i * Long.BYTES), context.scalars.bitsOf(arguments[i]));
        }
        code.perform(Site.CALL, Site.of(call, 0, callee), Value.HOST, Value.FRAME);
        return context.scalars.fromBits(call.type(), Scalar.LONG.load(code, code.inFrame(Frame.EXCHANGE)));
    }
}
