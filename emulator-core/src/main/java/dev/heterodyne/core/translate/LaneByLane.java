package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Code.Integral;
import dev.heterodyne.core.jvm.Condition;
import dev.heterodyne.core.jvm.Node;
import dev.heterodyne.core.jvm.Value;
import dev.heterodyne.core.simd.Element;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lets scalar code work on single lanes, which it reaches through the frame's scratch. One is in use at a time. */
final class LaneByLane {
    private final Context context;
    private final Code code;
    private int used;
    private @Nullable Node head;
    private Value left = Value.of(0L);

    /** The lanes of one value. */
    final class Column {
        private final Type type;
        private final @Nullable Instr linear;
        private final long offset;

        private Column(Type type, @Nullable Instr linear) {
            this.type = type;
            this.linear = linear;
            offset = linear != null ? 0 : Frame.SCRATCH + (long) Frame.SCRATCH_VECTOR_BYTES * used++;
        }

        private Element element() {
            return type == Type.I1 ? Element.INT : Element.of(type);
        }

        private Value addressOf(Value lane) {
            return code.add(
                    Value.FRAME,
                    code.add(code.multiply(code.signExtend(lane), element().bytes()), offset));
        }

        Value get(Value lane) {
            if (linear == null) {
                return Context.formOf(type).load(code, addressOf(lane));
            }
            Value first = context.scalar(linear);
            long stride = context.shapes.of(linear).stride();
            return stride == 0
                    ? first
                    : code.add(first, code.multiply(type == Type.I64 ? code.signExtend(lane) : lane, stride));
        }

        void set(Value lane, Value value) {
            Context.formOf(type).store(code, addressOf(lane), value);
        }

        Value[] all() {
            Value[] parts = context.lanes.load(element(), code.inFrame(offset));
            return type == Type.I1 ? context.lanes.apply(Op.NE, parts, 0) : parts;
        }

        void clear() {
            filled(constant(0));
        }

        Column filled(Value[] parts) {
            context.lanes.store(code.inFrame(offset), parts);
            return this;
        }

        private Value[] constant(long bits) {
            return context.lanes.broadcast(element(), Value.of(bits));
        }
    }

    LaneByLane(Context context) {
        this.context = context;
        code = context.code;
    }

    Column input(Instr value) {
        if (context.shapes.of(value).linear()) {
            return new Column(value.type(), value);
        }
        Column column = new Column(value.type(), null);
        Value[] parts = context.vector(value);
        return column.filled(
                value.type() == Type.I1 ? context.lanes.select(parts, column.constant(1), column.constant(0)) : parts);
    }

    Column[] inputs(Instr... values) {
        Column[] columns = new Column[values.length];
        for (int i = 0; i < values.length; i++) {
            columns[i] = input(values[i]);
        }
        return columns;
    }

    /** Idle lanes are cleared, since stale bits read as floats are often subnormal, and slow. */
    Column output(Type type) {
        Column column = whole(type);
        if (!context.allActive()) {
            column.clear();
        }
        return column;
    }

    /** For results that are set in every lane. */
    Column whole(Type type) {
        return new Column(type, null);
    }

    static Value[] row(Column[] columns, Value lane) {
        Value[] values = new Value[columns.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = columns[i].get(lane);
        }
        return values;
    }

    /** Starts a loop over some lanes, at least one, and returns the number of the current lane. */
    Value begin(Value laneBits) {
        left = code.copyOf(laneBits);
        head = code.node();
        code.fallInto(head);
        return code.trailingZeros(left);
    }

    void end() {
        Node done = code.node();
        code.set(left, code.apply(Integral.AND, left, code.add(left, -1)));
        code.branch(Condition.nonZero(left), Objects.requireNonNull(head), done);
        code.begin(done);
    }
}
