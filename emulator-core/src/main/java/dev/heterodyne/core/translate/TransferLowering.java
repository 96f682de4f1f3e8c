package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Code.Integral;
import dev.heterodyne.core.jvm.Condition;
import dev.heterodyne.core.jvm.Scalar;
import dev.heterodyne.core.jvm.Test;
import dev.heterodyne.core.jvm.Value;
import dev.heterodyne.core.plan.Address;
import dev.heterodyne.core.plan.Transfer;
import dev.heterodyne.core.simd.Element;
import dev.heterodyne.core.simd.Lanes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One transfer for all lanes: its quick way, and the detour that goes lane by lane. */
final class TransferLowering {

    private final Context context;
    private final Code code;
    private final Lanes lanes;
    private final Transfer transfer;
    private final Window window;
    private final ScalarAccess scalar;
    private final Detour detour;
    private final Instr first;
    private final Scalar addressForm;

    /** Whether correct programs can take the detour. */
    private boolean detourIsUsual;

    TransferLowering(Context context, Transfer transfer, Value segmentBase) {
        this.context = context;
        this.transfer = transfer;
        code = context.code;
        lanes = context.lanes;
        window = new Window(context, transfer, segmentBase);
        scalar = new ScalarAccess(context);
        detour = new Detour(code);
        first = transfer.first();
        addressForm = Context.formOf(first.arg(0).type());
    }

    void lower() {
        boolean oneAddress = transfer.method() == Transfer.Method.UNIFORM
                && context.shapes.of(first.arg(0)).isUniform();
        if (oneAddress) {
            Value result = scalar.checked(first, window, context.scalar(first.arg(0)), Value.of(0), lastOperands());
            context.define(first, result);
        } else if (CombinedAtomic.appliesTo(first, context.shapes)) {
            CombinedAtomic.lower(context, first, window);
        } else if (transfer.method() == Transfer.Method.SCATTERED || !VectorAccess.isPossible(transfer)) {
            scattered();
        } else {
            regular();
        }
    }

    /** What the last running lane passes. When all store to one place, theirs is the value that stays. */
    private Value[] lastOperands() {
        return LaneByLane.row(new LaneByLane(context).inputs(operandsOf(first)), context.lastActive());
    }

    private static Instr[] operandsOf(Instr access) {
        return Arrays.copyOfRange(access.args(), 1, access.argCount());
    }

    private void regular() {
        List<Instr> members = transfer.members();
        boolean loads = first.op() == Op.LOAD;
        boolean uniform = transfer.method() == Transfer.Method.UNIFORM;
        Value[][] values = new Value[members.size()][];
        for (int i = 0; !loads && !uniform && i < values.length; i++) {
            values[i] = context.vector(members.get(i).arg(1));
        }
        Value running = context.active;
        if (!uniform && !VectorAccess.canMask(transfer)) {
            requireAllActive();
            running = Value.of(lanes.all());
        }
        Value address = firstLaneAddress();
        requireInside(address);
        Value inHost = window.inHost(address, Value.of(0));
        if (uniform) {
            Value result = scalar.perform(first, inHost, lastOperands());
            values[0] =
                    loads ? lanes.broadcast(Element.of(first.type()), context.scalars.bitsOf(result)) : new Value[0];
        } else if (transfer.method() == Transfer.Method.STRIDED) {
            values[0] = loadEachLane(inHost);
        } else if (loads) {
            values = new VectorAccess(context, transfer, running).load(inHost);
        } else {
            new VectorAccess(context, transfer, running).store(inHost, values);
        }
        for (int i = 0; loads && i < values.length; i++) {
            if (detour.isUsed()) {
                Value[] quick = values[i];
                values[i] = context.newVariables(members.get(i).type(), false);
                context.set(values[i], quick);
            }
            context.define(members.get(i), values[i]);
        }
        if (detour.isUsed()) {
            detour.begin(!detourIsUsual);
            Columns columns = new Columns();
            columns.loop(context.active);
            for (int i = 0; loads && i < values.length; i++) {
                context.set(values[i], columns.results.get(i).all());
            }
            detour.end();
        }
    }

    private Value[] loadEachLane(Value inHost) {
        LaneByLane.Column column = new LaneByLane(context).whole(first.type());
        for (int lane = 0; lane < lanes.count(); lane++) {
            column.set(Value.of(lane), scalar.perform(first, code.add(inHost, lane * transfer.hostStride())));
        }
        return column.all();
    }

    private void requireAllActive() {
        if (!context.allActive()) {
            detourIsUsual = true;
            code.require(code.usuallyZero(code.apply(Integral.XOR, context.active, lanes.all())), detour.get());
        }
    }

    /** The address that the first lane has, or would have if it ran, given that the others follow at the stride. */
    private Value firstLaneAddress() {
        Value sum = addressForm.constant(0);
        for (Address.Term term : transfer.address().terms()) {
            Instr value = term.value();
            long stride = context.plan.transfers().guessFor(value);
            boolean linear = context.shapes.of(value).linear();
            Value start = linear ? context.scalar(value) : requireStride(value, stride);
            Op extension = term.extension();
            if (extension != null && stride != 0 && !(linear && context.shapes.staysLinear(value, extension))) {
                requireNoWrap(start, stride, extension);
                start = code.signExtend(start);
            } else if (extension != null) {
                start = context.scalars.compute(extension, Type.I64, start);
            }
            sum = code.add(sum, code.multiply(start, term.scale()));
        }
        return code.add(sum, transfer.address().constant());
    }

    /** Tests a guess, and returns the first lane. */
    private Value requireStride(Instr value, long stride) {
        detourIsUsual = true;
        Value[] actual = context.vector(value);
        Value start = lanes.vectors().firstLane(actual[0]);
        Value wrong = lanes.bitsOf(lanes.apply(Op.NE, actual, lanes.ramp(Element.of(value.type()), start, stride)));
        code.require(
                code.usuallyZero(context.allActive() ? wrong : code.apply(Integral.AND, wrong, context.active)),
                detour.get());
        return context.scalars.fromBits(value.type(), start);
    }

    /** Goes on only if every running lane of an int extends to what the first lane, sign-extended, leads to. */
    private void requireNoWrap(Value start, long stride, Op extension) {
        int span = (int) (Math.abs(stride) * (lanes.count() - 1));
        Condition safe;
        if (extension == Op.ZEXT) {
            Value least =
                    code.add(start, code.multiply(stride > 0 ? context.firstActive() : context.lastActive(), stride));
            safe = new Condition(Test.BELOW, least, Value.of(Integer.MAX_VALUE - span));
        } else if (stride > 0) {
            safe = new Condition(Test.LE, start, Value.of(Integer.MAX_VALUE - span));
        } else {
            safe = new Condition(Test.LE, Value.of(Integer.MIN_VALUE + span), start);
        }
        code.require(safe, detour.get());
    }

    /** Idle lanes may well lie outside, as at the edges of a stencil. */
    private void requireInside(Value address) {
        Value lowest = code.add(address, strides(context.firstActive()));
        window.aimAt(lowest);
        if ((context.allActive() && transfer.stride() > 0) || transfer.stride() == 0) {
            window.require(address, transfer.stride() * (lanes.count() - 1) + transfer.width(), detour);
        } else {
            window.require(lowest, transfer.width(), detour);
            window.require(code.add(address, strides(context.lastActive())), transfer.width(), detour);
        }
    }

    private Value strides(Value count) {
        return code.multiply(addressForm == Scalar.LONG ? code.signExtend(count) : count, transfer.stride());
    }

    private void scattered() {
        Columns columns = new Columns();
        if (!transfer.isUnrolled(lanes.count())) {
            columns.loop(context.active);
        } else {
            // Doing a load or a store twice does no harm, but the detour must not repeat an atomic operation.
            Value left = code.copyOf(context.active);
            requireAllActive();
            for (int number = 0; number < lanes.count(); number++) {
                Value lane = Value.of(number);
                Value address = columns.addressOf(lane);
                scalar.require(first, window, address, detour);
                columns.keep(0, lane, scalar.perform(first, window.inHost(address, lane), columns.operands(0, lane)));
                if (first.op() == Op.ATOMIC) {
                    code.set(left, Value.of(lanes.all() & (-2L << number)));
                }
            }
            if (detour.isUsed()) {
                detour.begin(!detourIsUsual);
                columns.loop(left);
                detour.end();
            }
        }
        for (int i = 0; i < columns.results.size(); i++) {
            context.define(transfer.members().get(i), columns.results.get(i).all());
        }
    }

    /** The transfer's addresses, operands and results, where scalar code can reach them. */
    private final class Columns {
        private final LaneByLane each = new LaneByLane(context);
        private final List<LaneByLane.Column> terms = new ArrayList<>();
        private final List<LaneByLane.Column[]> operands = new ArrayList<>();
        final List<LaneByLane.Column> results = new ArrayList<>();

        Columns() {
            for (Address.Term term : transfer.address().terms()) {
                terms.add(each.input(term.value()));
            }
            for (Instr member : transfer.members()) {
                operands.add(each.inputs(operandsOf(member)));
                if (member.op() == Op.LOAD || context.isUsed(member)) {
                    results.add(each.output(member.type()));
                }
            }
        }

        Value addressOf(Value lane) {
            Value sum = addressForm.constant(0);
            for (int i = 0; i < terms.size(); i++) {
                Address.Term term = transfer.address().terms().get(i);
                Value value = terms.get(i).get(lane);
                Op extension = term.extension();
                value = extension == null ? value : context.scalars.compute(extension, Type.I64, value);
                sum = code.add(sum, code.multiply(value, term.scale()));
            }
            return code.add(sum, transfer.address().constant());
        }

        Value[] operands(int member, Value lane) {
            return LaneByLane.row(operands.get(member), lane);
        }

        void keep(int member, Value lane, Value result) {
            if (!results.isEmpty()) {
                results.get(member).set(lane, result);
            }
        }

        void loop(Value laneBits) {
            Value lane = each.begin(laneBits);
            Value address = addressOf(lane);
            for (int i = 0; i < operands.size(); i++) {
                Value place = code.add(address, transfer.offsets().get(i));
                keep(i, lane, scalar.checked(transfer.members().get(i), window, place, lane, operands(i, lane)));
            }
            each.end();
        }
    }
}
