package dev.heterodyne.core.simd;

import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.Arrays;
import jdk.internal.vm.vector.VectorSupport;
import jdk.internal.vm.vector.VectorSupport.Vector;
import jdk.internal.vm.vector.VectorSupport.VectorMask;
import jdk.internal.vm.vector.VectorSupport.VectorPayload;
import jdk.internal.vm.vector.VectorSupport.VectorSpecies;
import org.jspecify.annotations.Nullable;

/**
 * Does an intrinsic's work lane by lane, where C2 has not replaced the call. That is rare, so this is plain, not fast.
 * It is one class and not many lambdas, because each lambda would add to the time of a first launch.
 */
final class StandIn
        implements VectorSupport.FromBitsCoercedOperation<VectorPayload, VectorSpecies<?>>,
                VectorSupport.VectorMaskOp<VectorMask<?>>,
                VectorSupport.UnaryOperation<Vector<?>, VectorMask<?>>,
                VectorSupport.BinaryOperation<VectorPayload, VectorMask<?>>,
                VectorSupport.TernaryOperation<Vector<?>, VectorMask<?>>,
                VectorSupport.VectorBroadcastIntOp<Vector<?>, VectorMask<?>>,
                VectorSupport.VectorCompareOp<Vector<?>, VectorMask<?>>,
                VectorSupport.VectorBlendOp<Vector<?>, VectorMask<?>>,
                VectorSupport.VectorSelectFromOp<Vector<?>, VectorMask<?>>,
                VectorSupport.SelectFromTwoVector<Vector<?>>,
                VectorSupport.VectorConvertOp<VectorPayload, VectorPayload, VectorSpecies<?>>,
                VectorSupport.VecExtractOp<VectorPayload>,
                VectorSupport.LoadOperation<Object, VectorPayload, VectorSpecies<?>>,
                VectorSupport.LoadVectorMaskedOperation<Object, Vector<?>, VectorSpecies<?>, VectorMask<?>>,
                VectorSupport.StoreVectorOperation<Object, VectorPayload>,
                VectorSupport.StoreVectorMaskedOperation<Object, Vector<?>, VectorMask<?>> {
    private final Op op;
    private final VectorForm from;
    private final VectorForm to;
    private final int size;

    StandIn(Op op, VectorForm from, VectorForm to) {
        this.op = op;
        this.from = from;
        this.to = to;
        size = from.element.bytes;
    }

    private long[] lanes(VectorPayload vector) {
        return Boxes.open(from, vector);
    }

    private long[] filled(long bits) {
        long[] lanes = new long[to.lanes];
        Arrays.fill(lanes, bits);
        return lanes;
    }

    private VectorPayload evaluate(long[] a, long[] b, long[] c) {
        Type result = to.isMask ? Type.I1 : to.element.type;
        Type operand = from.isMask ? Type.I1 : from.element.type;
        long[] lanes = new long[to.lanes];
        for (int i = 0; i < Math.min(from.lanes, to.lanes); i++) {
            lanes[i] = Arithmetic.evaluate(op, result, operand, a[i], b[i], c[i]);
        }
        return Boxes.close(to, lanes);
    }

    @Override
    public VectorPayload fromBits(long bits, VectorSpecies<?> unused) {
        long[] lanes = filled(bits);
        for (int i = 0; to.isMask && i < lanes.length; i++) {
            lanes[i] = (bits >>> i) & 1;
        }
        return Boxes.close(to, lanes);
    }

    @Override
    public long apply(VectorMask<?> mask) {
        long[] lanes = lanes(mask);
        long bits = 0;
        for (int i = 0; i < lanes.length; i++) {
            bits |= lanes[i] << i;
        }
        return bits;
    }

    @Override
    public Vector<?> apply(Vector<?> a, VectorMask<?> unused) {
        long[] lanes = lanes(a);
        return (Vector<?>) evaluate(lanes, lanes, lanes);
    }

    @Override
    public VectorPayload apply(VectorPayload a, VectorPayload b, VectorMask<?> unused) {
        long[] right = lanes(b);
        return evaluate(lanes(a), right, right);
    }

    @Override
    public Vector<?> apply(Vector<?> a, Vector<?> b, Vector<?> c, VectorMask<?> unused) {
        return (Vector<?>) evaluate(lanes(a), lanes(b), lanes(c));
    }

    @Override
    public Vector<?> apply(Vector<?> a, int count, VectorMask<?> unused) {
        return (Vector<?>) evaluate(lanes(a), filled(count), filled(0));
    }

    @Override
    public VectorMask<?> apply(int condition, Vector<?> a, Vector<?> b, VectorMask<?> unused) {
        return (VectorMask<?>) evaluate(lanes(a), lanes(b), filled(0));
    }

    /** A blend, or with no mask a permutation of the second vector by the first. */
    @Override
    public Vector<?> apply(Vector<?> a, Vector<?> b, @Nullable VectorMask<?> mask) {
        if (mask == null) {
            return apply(a, b, b);
        }
        return (Vector<?>) evaluate(Boxes.open(from.mask(), mask), lanes(b), lanes(a));
    }

    @Override
    public Vector<?> apply(Vector<?> indices, Vector<?> low, Vector<?> high) {
        long[] lanes = lanes(indices);
        long[][] sources = {lanes(low), lanes(high)};
        for (int i = 0; i < lanes.length; i++) {
            lanes[i] = sources[(int) lanes[i] / lanes.length][(int) lanes[i] % lanes.length];
        }
        return (Vector<?>) Boxes.close(to, lanes);
    }

    @Override
    public VectorPayload apply(VectorPayload vector, VectorSpecies<?> unused) {
        long[] source = lanes(vector);
        if (op != Op.BITCAST) {
            for (int i = 0; op == Op.ZEXT && i < source.length; i++) {
                source[i] &= -1L >>> (Long.SIZE - Byte.SIZE * size);
            }
            boolean resizes = op == Op.SEXT || op == Op.ZEXT || op == Op.NARROW;
            return resizes ? Boxes.close(to, Arrays.copyOf(source, to.lanes)) : evaluate(source, source, source);
        }
        long[] lanes = new long[to.lanes];
        int wide = to.element.bytes;
        for (int at = 0; at < Math.min(from.bytes(), to.bytes()); at++) {
            lanes[at / wide] |= ((source[at / size] >>> (at % size * Byte.SIZE)) & 0xff) << (at % wide * Byte.SIZE);
        }
        return Boxes.close(to, lanes);
    }

    @Override
    public long apply(VectorPayload vector, int lane) {
        return lanes(vector)[lane];
    }

    @Override
    public VectorPayload load(Object unused, long address, VectorSpecies<?> species) {
        return read(address, filled(1));
    }

    @Override
    public Vector<?> load(Object unused, long address, VectorSpecies<?> species, VectorMask<?> mask) {
        return (Vector<?>) read(address, Boxes.open(from.mask(), mask));
    }

    private VectorPayload read(long address, long[] wanted) {
        long[] lanes = new long[wanted.length];
        for (int i = 0; i < lanes.length; i++) {
            lanes[i] = wanted[i] == 0 ? 0 : Boxes.read(null, address + (long) i * size, size);
        }
        return Boxes.close(to, lanes);
    }

    @Override
    public void store(Object unused, long address, VectorPayload vector) {
        write(address, lanes(vector), filled(1));
    }

    @Override
    public void store(Object unused, long address, Vector<?> vector, VectorMask<?> mask) {
        write(address, lanes(vector), Boxes.open(from.mask(), mask));
    }

    private void write(long address, long[] lanes, long[] wanted) {
        for (int i = 0; i < lanes.length; i++) {
            if (wanted[i] != 0) {
                Boxes.write(null, address + (long) i * size, size, lanes[i]);
            }
        }
    }
}
