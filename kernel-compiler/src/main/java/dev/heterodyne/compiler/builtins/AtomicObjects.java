package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operations on C11's atomic objects (OpenCL C 2.0, section 6.13.11). */
final class AtomicObjects {
    private static final String PREFIX = "atomic_";
    private static final String EXPLICIT = "_explicit";
    private static final String FETCH = "fetch_";

    private final Call call;
    private final Emitter code;
    private final Builder builder;
    private final Element element;
    private final boolean explicit;

    private AtomicObjects(Call call) {
        this.call = call;
        code = call.code();
        builder = code.builder();
        element = call.element();
        explicit = call.name().endsWith(EXPLICIT);
    }

    static @Nullable List<Instr> lower(Call call) throws CompileException {
        return call.name().startsWith(PREFIX) ? new AtomicObjects(call).lower() : null;
    }

    private @Nullable List<Instr> lower() throws CompileException {
        String name = call.name();
        String operation = name.substring(0, name.length() - (explicit ? EXPLICIT.length() : 0));
        return switch (operation) {
            case "atomic_init" -> {
                object().store(0, call.lane(1, 0, element));
                yield List.of();
            }
            case "atomic_load" -> value(perform(Atomic.Kind.LOAD, OrderAndScope.ACQUIRES, 1));
            case "atomic_store" -> store(2, operand(1));
            case "atomic_exchange" -> value(perform(Atomic.Kind.EXCHANGE, OrderAndScope.BOTH, 2, operand(1)));
            case "atomic_compare_exchange_strong", "atomic_compare_exchange_weak" -> compareExchange();
            case "atomic_flag_clear" -> store(1, builder.i32(0));
            case "atomic_flag_test_and_set" ->
                List.of(code.with(Op.NE, perform(Atomic.Kind.EXCHANGE, OrderAndScope.BOTH, 1, builder.i32(1)), 0));
            default ->
                operation.startsWith(PREFIX + FETCH) ? fetch(operation.substring((PREFIX + FETCH).length())) : null;
        };
    }

    private Pointer object() throws CompileException {
        call.require(!element.isNarrow());
        return call.pointer(0);
    }

    /** An atomic_uintptr_t also takes a ptrdiff_t, so only the width has to agree. */
    private Instr operand(int index) throws CompileException {
        Instr value = call.lane(index, 0);
        call.require(value.type() == element.type());
        return code.bits(value);
    }

    private List<Instr> value(Instr bits) {
        return List.of(code.fromBits(bits, element.type()));
    }

    private List<Instr> store(int orderAt, Instr bits) throws CompileException {
        perform(Atomic.Kind.EXCHANGE, OrderAndScope.RELEASES, orderAt, bits);
        return List.of();
    }

    private @Nullable List<Instr> fetch(String operation) throws CompileException {
        Atomic.Kind kind = AtomicFunctions.arithmetic(operation, element);
        if (kind == null) {
            return null;
        }
        call.require(element.isInteger());
        return value(perform(kind, OrderAndScope.BOTH, 2, operand(1)));
    }

    /** One instruction serves for success and failure, so it does what either order asks. It never fails idly. */
    private List<Instr> compareExchange() throws CompileException {
        Pointer expected = call.pointer(1, element);
        Instr guess = code.bits(expected.load(0));
        Instr order = code.folded(Op.OR, order(3, OrderAndScope.BOTH), order(4, OrderAndScope.ACQUIRES));
        Instr found = perform(Atomic.Kind.COMPARE_EXCHANGE, order, 5, guess, operand(2));
        Instr succeeded = code.op(Op.EQ, found, guess);
        Emitter.Guard failure = code.beginIf(builder.not(succeeded));
        expected.store(0, code.fromBits(found, element.type()));
        code.endIf(failure, List.of(), List.of());
        return List.of(succeeded);
    }

    private Instr order(int index, int possible) throws CompileException {
        return explicit ? OrderAndScope.effectsOf(code, call.enumerator(index), possible) : builder.i32(possible);
    }

    private Instr perform(Atomic.Kind kind, int possible, int orderAt, Instr... operands) throws CompileException {
        return perform(kind, order(orderAt, possible), orderAt + 1, operands);
    }

    private Instr perform(Atomic.Kind kind, Instr order, int scopeAt, Instr... operands) throws CompileException {
        Pointer object = object();
        Type type = element.bits() == Long.SIZE ? Type.I64 : Type.I32;
        call.require(object.space() != Space.PRIVATE && (operands.length == 0 || operands[0].type() == type));
        Instr[] args = new Instr[1 + operands.length];
        args[0] = object.address();
        System.arraycopy(operands, 0, args, 1, operands.length);
        boolean scoped = explicit && scopeAt < call.argumentCount();
        Instr scope = scoped ? call.enumerator(scopeAt) : builder.i32(OrderAndScope.DEVICE);
        return new OrderAndScope(code, order, scope).atomic(kind, object.space(), type, args);
    }
}
