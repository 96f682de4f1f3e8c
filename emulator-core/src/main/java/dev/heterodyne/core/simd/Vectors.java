package dev.heterodyne.core.simd;

import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.jvm.Action;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Host;
import dev.heterodyne.core.jvm.Routine;
import dev.heterodyne.core.jvm.Scalar;
import dev.heterodyne.core.jvm.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.vm.vector.VectorSupport;
import jdk.internal.vm.vector.VectorSupport.VectorPayload;
import jdk.internal.vm.vector.VectorSupport.VectorSpecies;
import org.jspecify.annotations.Nullable;

/** Emits operations on single hardware vectors. Each is one call that C2 replaces with an instruction or two. */
public final class Vectors {
    private static final Value NONE = Value.NULL;
    private static final Value ZERO = Value.of(0);
    private static final Map<Long, Call> CALLS = new HashMap<>();

    private record Call(Action action, Value standIn) {}

    /** Stands in for a load whose result is unused. C2 drops the load, so only slow code gets here. */
    private static final class Probe
            implements VectorSupport.LoadOperation<Host, @Nullable VectorPayload, VectorSpecies<?>> {
        @Override
        public @Nullable VectorPayload load(Host host, long address, VectorSpecies<?> unused) {
            host.runningSlowly();
            return null;
        }
    }

    private final Code code;

    public Vectors(Code code) {
        this.code = code;
    }

    /** Assembles vector code, with the probe that tells its host whether C2 has compiled it. */
    public static Routine assemble(Code code) {
        VectorForm form = VectorForm.of(Element.INT, 4);
        Value probe = Value.object(new Probe(), Intrinsic.LOAD.standInType());
        Value[] operands = {
            form.boxClass, form.elementClass, form.length, NONE, Value.FRAME, ZERO, Value.HOST, Value.FRAME, NONE, probe
        };
        return Routine.vector(code, Intrinsic.LOAD.action().discarded(), operands);
    }

    @SuppressWarnings("EnumOrdinal") // The key is never stored.
    private static synchronized Call callOf(Intrinsic intrinsic, Op op, VectorForm from, VectorForm to) {
        Long key = ((long) intrinsic.ordinal() << 48) | ((long) op.ordinal() << 32) | ((long) from.key << 16) | to.key;
        Call call = CALLS.get(key);
        if (call == null) {
            Action action = intrinsic.yieldsVector() ? intrinsic.action().castTo(to.name) : intrinsic.action();
            call = new Call(action, Value.object(new StandIn(op, from, to), intrinsic.standInType()));
            CALLS.put(key, call);
        }
        return call;
    }

    private Value emit(Intrinsic intrinsic, Op op, VectorForm from, VectorForm to, Value... operands) {
        Call call = callOf(intrinsic, op, from, to);
        Value[] all = Arrays.copyOf(operands, operands.length + 1);
        all[operands.length] = call.standIn();
        if (intrinsic == Intrinsic.STORE || intrinsic == Intrinsic.STORE_MASKED) {
            code.perform(call.action(), all);
            return NONE;
        }
        return code.compute(intrinsic.yieldsVector() ? to : Scalar.LONG, call.action(), all);
    }

    private Value emit(Intrinsic intrinsic, Op op, VectorForm form, Value... operands) {
        return emit(intrinsic, op, form, form, operands);
    }

    /** Every lane gets the low bits of a long. */
    public Value broadcast(VectorForm f, Value bits) {
        return emit(Intrinsic.FROM_BITS, Op.CONST, f, f.boxClass, f.elementClass, f.length, bits, ZERO, NONE);
    }

    public Value constant(VectorForm form, long[] lanes) {
        return load(form, Value.of(Tables.addressOf(form.element, lanes)));
    }

    public Value maskFrom(VectorForm f, Value bits) {
        Value mode = Value.of(VectorSupport.MODE_BITS_COERCED_LONG_TO_MASK);
        return emit(Intrinsic.FROM_BITS, Op.CONST, f, f.boxClass, f.elementClass, f.length, bits, mode, NONE);
    }

    public Value bitsOf(Value mask) {
        VectorForm f = VectorForm.of(mask);
        Value kind = Value.of(VectorSupport.VECTOR_OP_MASK_TOLONG);
        return emit(Intrinsic.TO_BITS, Op.CONST, f, kind, f.boxClass, f.elementClass, f.length, mask);
    }

    /** An operation that {@link #numberOf} knows, on vectors of one form. Shift counts must be in range. */
    public Value apply(Op op, Value... vectors) {
        VectorForm f = VectorForm.of(vectors[0]);
        Value[] operands = new Value[6 + vectors.length];
        Arrays.fill(operands, NONE);
        operands[0] = numberOf(op);
        operands[1] = f.boxClass;
        operands[3] = f.elementClass;
        operands[4] = f.length;
        System.arraycopy(vectors, 0, operands, 5, vectors.length);
        int arity = vectors.length;
        return emit(arity == 1 ? Intrinsic.UNARY : arity == 2 ? Intrinsic.BINARY : Intrinsic.TERNARY, op, f, operands);
    }

    /** Shifts or rotates every lane by one int. */
    public Value shift(Op op, Value vector, Value count) {
        VectorForm f = VectorForm.of(vector);
        return emit(
                Intrinsic.SHIFT, op, f, numberOf(op), f.boxClass, NONE, f.elementClass, f.length, vector, count, NONE);
    }

    public Value compare(Op op, Value a, Value b) {
        VectorForm f = VectorForm.of(a);
        VectorForm mask = f.mask();
        return emit(
                Intrinsic.COMPARE,
                op,
                f,
                mask,
                numberOf(op),
                f.boxClass,
                mask.boxClass,
                f.elementClass,
                f.length,
                a,
                b,
                NONE);
    }

    public Value select(Value mask, Value ifTrue, Value ifFalse) {
        VectorForm f = VectorForm.of(ifTrue);
        return emit(
                Intrinsic.BLEND,
                Op.SELECT,
                f,
                f.boxClass,
                f.mask().boxClass,
                f.elementClass,
                f.length,
                ifFalse,
                ifTrue,
                mask);
    }

    /** Converts as many lanes as both forms have, and zeroes any others. A bit cast works on bytes. */
    public Value convert(Op op, Value vector, VectorForm to) {
        VectorForm f = VectorForm.of(vector);
        if (f == to) {
            return vector;
        }
        int kind = op == Op.BITCAST
                ? VectorSupport.VECTOR_OP_REINTERPRET
                : op == Op.ZEXT ? VectorSupport.VECTOR_OP_UCAST : VectorSupport.VECTOR_OP_CAST;
        return emit(
                Intrinsic.CONVERT,
                op,
                f,
                to,
                Value.of(kind),
                f.boxClass,
                f.elementClass,
                f.length,
                to.boxClass,
                to.elementClass,
                to.length,
                vector,
                NONE);
    }

    /** Lane i of the result is the lane that index i names, counting through the first vector and then the second. */
    public Value permute(Value first, Value second, int[] indices) {
        VectorForm form = VectorForm.of(first);
        int words = form.element.bytes / Integer.BYTES;
        VectorForm f = VectorForm.of(Element.INT, form.lanes * words);
        long[] picks = new long[f.lanes];
        for (int i = 0; i < picks.length; i++) {
            picks[i] = (long) indices[i / words] * words + i % words;
        }
        Value low = convert(Op.BITCAST, first, f);
        Value table = constant(f, picks);
        Value picked = first == second
                ? emit(Intrinsic.PERMUTE, Op.SELECT, f, f.boxClass, NONE, f.elementClass, f.length, table, low, NONE)
                : emit(
                        Intrinsic.PERMUTE_TWO,
                        Op.SELECT,
                        f,
                        f.boxClass,
                        f.elementClass,
                        f.length,
                        table,
                        low,
                        convert(Op.BITCAST, second, f));
        return convert(Op.BITCAST, picked, form);
    }

    /** The bits of the first lane, as a long. */
    public Value firstLane(Value vector) {
        VectorForm f = VectorForm.of(vector);
        return emit(Intrinsic.EXTRACT, Op.CONST, f, f.boxClass, f.elementClass, f.length, vector, ZERO);
    }

    public Value load(VectorForm f, Value address) {
        return emit(
                Intrinsic.LOAD,
                Op.LOAD,
                f,
                f.boxClass,
                f.elementClass,
                f.length,
                NONE,
                address,
                ZERO,
                NONE,
                address,
                NONE);
    }

    /** Lanes outside the mask are zero, and their memory is not touched. */
    public Value load(VectorForm f, Value address, Value mask) {
        return emit(
                Intrinsic.LOAD_MASKED,
                Op.LOAD,
                f,
                f.boxClass,
                f.mask().boxClass,
                f.elementClass,
                f.length,
                NONE,
                address,
                ZERO,
                mask,
                ZERO,
                NONE,
                address,
                NONE);
    }

    public void store(Value address, Value vector) {
        VectorForm f = VectorForm.of(vector);
        emit(
                Intrinsic.STORE,
                Op.STORE,
                f,
                f.boxClass,
                f.elementClass,
                f.length,
                NONE,
                address,
                ZERO,
                vector,
                NONE,
                address);
    }

    public void store(Value address, Value vector, Value mask) {
        VectorForm f = VectorForm.of(vector);
        emit(
                Intrinsic.STORE_MASKED,
                Op.STORE,
                f,
                f.boxClass,
                f.mask().boxClass,
                f.elementClass,
                f.length,
                NONE,
                address,
                ZERO,
                vector,
                mask,
                NONE,
                address);
    }

    /** HotSpot's number for an operation or a comparison. */
    private static Value numberOf(Op op) {
        return Value.of(
                switch (op) {
                    case ADD, FADD -> VectorSupport.VECTOR_OP_ADD;
                    case SUB, FSUB -> VectorSupport.VECTOR_OP_SUB;
                    case MUL, FMUL -> VectorSupport.VECTOR_OP_MUL;
                    case FDIV -> VectorSupport.VECTOR_OP_DIV;
                    case FMA -> VectorSupport.VECTOR_OP_FMA;
                    case FSQRT -> VectorSupport.VECTOR_OP_SQRT;
                    case FNEG -> VectorSupport.VECTOR_OP_NEG;
                    case FABS -> VectorSupport.VECTOR_OP_ABS;
                    case MIN_S -> VectorSupport.VECTOR_OP_MIN;
                    case MAX_S -> VectorSupport.VECTOR_OP_MAX;
                    case MIN_U -> VectorSupport.VECTOR_OP_UMIN;
                    case MAX_U -> VectorSupport.VECTOR_OP_UMAX;
                    case AND -> VectorSupport.VECTOR_OP_AND;
                    case OR -> VectorSupport.VECTOR_OP_OR;
                    case XOR -> VectorSupport.VECTOR_OP_XOR;
                    case SHL -> VectorSupport.VECTOR_OP_LSHIFT;
                    case SHR_S -> VectorSupport.VECTOR_OP_RSHIFT;
                    case SHR_U -> VectorSupport.VECTOR_OP_URSHIFT;
                    case ROTL -> VectorSupport.VECTOR_OP_LROTATE;
                    case POPCOUNT -> VectorSupport.VECTOR_OP_BIT_COUNT;
                    case CLZ -> VectorSupport.VECTOR_OP_LZ_COUNT;
                    case CTZ -> VectorSupport.VECTOR_OP_TZ_COUNT;
                    case EQ, FEQ -> VectorSupport.BT_eq;
                    case NE, FNE -> VectorSupport.BT_ne;
                    case LT_S, FLT -> VectorSupport.BT_lt;
                    case LE_S, FLE -> VectorSupport.BT_le;
                    case LT_U -> VectorSupport.BT_ult;
                    case LE_U -> VectorSupport.BT_ule;
                    default -> throw new IllegalArgumentException(op + " is no single vector operation");
                });
    }
}
