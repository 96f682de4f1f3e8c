package dev.heterodyne.core.simd;

import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Code.Integral;
import dev.heterodyne.core.jvm.Scalar;
import dev.heterodyne.core.jvm.Value;
import java.util.Arrays;

/**
 * Emits operations on a fixed number of lanes, which may take several hardware vectors: its parts.
 *
 * <p>A truth value for each lane is either the parts of a mask or one long of bits. Comparisons make the first and
 * control flow uses the second, and each is turned into the other only when it has to be.
 */
public final class Lanes {
    private final Code code;
    private final Vectors vectors;
    private final int count;

    public Lanes(Code code, int count) {
        this.code = code;
        this.vectors = new Vectors(code);
        this.count = count;
    }

    public int count() {
        return count;
    }

    public Vectors vectors() {
        return vectors;
    }

    /** The bits of a mask with every lane in it. */
    public long all() {
        return -1L >>> -count;
    }

    /** The form of each part. Bytes and shorts have as many lanes as the ints that they are widened to. */
    public VectorForm formOf(Element element) {
        return VectorForm.of(element, Math.min(count, HostVectors.BYTES / Math.max(element.bytes, Integer.BYTES)));
    }

    public Value[] newParts(VectorForm form) {
        return new Value[count / form.lanes];
    }

    /** Every lane gets the low bits of a long. */
    public Value[] broadcast(Element element, Value bits) {
        VectorForm form = formOf(element);
        Value[] parts = newParts(form);
        Arrays.fill(parts, vectors.broadcast(form, bits));
        return parts;
    }

    /** Lane i gets the base plus i strides. */
    public Value[] ramp(Element element, Value base, long stride) {
        Value[] parts = broadcast(element, base);
        VectorForm form = formOf(element);
        for (int part = 0; stride != 0 && part < parts.length; part++) {
            long[] steps = new long[form.lanes];
            for (int i = 0; i < steps.length; i++) {
                steps[i] = stride * (part * form.lanes + i);
            }
            parts[part] = vectors.apply(Op.ADD, parts[part], vectors.constant(form, steps));
        }
        return parts;
    }

    /** An operation that {@link Vectors#apply} has, or a comparison. */
    public Value[] apply(Op op, Value[]... operands) {
        Value[] parts = new Value[operands[0].length];
        for (int part = 0; part < parts.length; part++) {
            Value[] each = new Value[operands.length];
            for (int i = 0; i < each.length; i++) {
                each[i] = operands[i][part];
            }
            parts[part] = op.isComparison() ? vectors.compare(op, each[0], each[1]) : vectors.apply(op, each);
        }
        return parts;
    }

    /** An operation whose right side is the same bits in every lane, or a shift by a constant. */
    public Value[] apply(Op op, Value[] left, long right) {
        return op.form() == Op.Form.SHIFT
                ? shift(op, left, Value.of((int) right))
                : apply(op, left, filledLike(left, right));
    }

    private Value[] filledLike(Value[] model, long bits) {
        Value[] parts = new Value[model.length];
        Arrays.fill(parts, vectors.broadcast(VectorForm.of(model[0]), Value.of(bits)));
        return parts;
    }

    public Value[] shift(Op op, Value[] operand, Value distance) {
        if (distance.is(0)) {
            return operand;
        }
        Value[] parts = new Value[operand.length];
        for (int part = 0; part < parts.length; part++) {
            parts[part] = vectors.shift(op, operand[part], distance);
        }
        return parts;
    }

    public Value[] select(Value[] condition, Value[] ifTrue, Value[] ifFalse) {
        Value[] mask = maskFor(VectorForm.of(ifTrue[0]), condition);
        Value[] parts = new Value[ifTrue.length];
        for (int part = 0; part < parts.length; part++) {
            parts[part] = vectors.select(mask[part], ifTrue[part], ifFalse[part]);
        }
        return parts;
    }

    /** The same for truth values that are bits. */
    public Value selectBits(Value condition, Value ifTrue, Value ifFalse) {
        Value differences = code.apply(Integral.XOR, ifTrue, ifFalse);
        return code.apply(Integral.XOR, ifFalse, code.apply(Integral.AND, differences, condition));
    }

    public static Element elementOf(Value[] parts) {
        return VectorForm.of(parts[0]).element;
    }

    public static boolean isBits(Value[] condition) {
        return condition[0].form() == Scalar.LONG;
    }

    public Value bitsOf(Value[] condition) {
        if (isBits(condition)) {
            return condition[0];
        }
        Value bits = Value.of(0L);
        for (int part = 0; part < condition.length; part++) {
            long shift = (long) part * count / condition.length;
            bits = code.apply(Integral.OR, bits, code.apply(Integral.SHL, vectors.bitsOf(condition[part]), shift));
        }
        return bits;
    }

    /** A condition as masks for the parts of a form. */
    public Value[] maskFor(VectorForm form, Value... condition) {
        if (condition[0].form() == form.mask()) {
            return condition;
        }
        Value bits = bitsOf(condition);
        Value[] parts = newParts(form);
        for (int part = 0; part < parts.length; part++) {
            parts[part] = maskFrom(form, code.apply(Integral.USHR, bits, (long) part * form.lanes));
        }
        return parts;
    }

    /** The mask of one vector, from the low bits of a long. */
    public Value maskFrom(VectorForm form, Value bits) {
        if (HostVectors.HAS_AVX512) {
            return vectors.maskFrom(form.mask(), bits);
        }
        // Without mask registers, HotSpot's own way takes about three times as many instructions.
        VectorForm integers = form.with(form.element.integral());
        long[] laneBits = new long[form.lanes];
        for (int i = 0; i < laneBits.length; i++) {
            laneBits[i] = 1L << i;
        }
        Value each = vectors.constant(integers, laneBits);
        return vectors.compare(Op.EQ, vectors.apply(Op.AND, vectors.broadcast(integers, bits), each), each);
    }

    /** Converts every lane, splitting or joining parts where the width changes. */
    public Value[] convert(Op op, Value[] source, Element element) {
        VectorForm from = VectorForm.of(source[0]);
        VectorForm to = formOf(element);
        Value[] parts = newParts(to);
        for (int part = 0; part < parts.length; part++) {
            if (from.lanes == to.lanes) {
                parts[part] = vectors.convert(op, source[part], to);
            } else if (from.lanes > to.lanes) {
                Value whole = source[part / 2];
                parts[part] = vectors.convert(op, part % 2 == 0 ? whole : upperHalf(whole), to);
            } else {
                parts[part] = join(op, source[2 * part], source[2 * part + 1], to);
            }
        }
        return parts;
    }

    private Value upperHalf(Value vector) {
        int lanes = VectorForm.of(vector).lanes;
        int[] indices = new int[lanes];
        for (int i = 0; i < lanes; i++) {
            indices[i] = lanes / 2 + i % (lanes / 2);
        }
        return vectors.permute(vector, vector, indices);
    }

    private Value join(Op op, Value low, Value high, VectorForm to) {
        int[] indices = new int[to.lanes];
        for (int i = 0; i < indices.length; i++) {
            indices[i] = op == Op.NARROW ? 2 * i : i < to.lanes / 2 ? i : i + to.lanes / 2;
        }
        Op step = op == Op.NARROW ? Op.BITCAST : op;
        return vectors.permute(vectors.convert(step, low, to), vectors.convert(step, high, to), indices);
    }

    /** The same bytes as another element, in as many parts. */
    public Value[] reinterpret(Value[] source, Element element) {
        VectorForm to = VectorForm.of(element, VectorForm.of(source[0]).bytes() / element.bytes);
        Value[] parts = new Value[source.length];
        for (int part = 0; part < parts.length; part++) {
            parts[part] = vectors.convert(Op.BITCAST, source[part], to);
        }
        return parts;
    }

    public Value[] load(Element element, Value address) {
        VectorForm form = formOf(element);
        Value[] parts = newParts(form);
        for (int part = 0; part < parts.length; part++) {
            parts[part] = vectors.load(form, code.add(address, (long) part * form.bytes()));
        }
        return parts;
    }

    public void store(Value address, Value[] parts) {
        for (int part = 0; part < parts.length; part++) {
            vectors.store(code.add(address, (long) part * parts[part].form().bytes()), parts[part]);
        }
    }
}
