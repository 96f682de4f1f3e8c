package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Type;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lowers calls of OpenCL C's built-in functions. */
public final class Builtins {
    private Builtins() {}

    /**
     * Emits one call. It may add blocks, and leaves the builder in the unterminated block where the code goes on.
     *
     * <p>A value is the list of its lanes: one for a scalar, three for a 3-vector. An 8- or 16-bit lane is an I32
     * whose upper bits are ignored in an argument and zero in a result. A pointer is an address in its space, {@code
     * size_t} is an I64, and an event is any one integer. Math becomes calls of the math library's functions, which
     * the caller must inline or add to the program.
     *
     * @param symbol the Itanium-mangled name, or {@code printf}
     * @return the lanes of the result, none for void; or empty, with nothing emitted, if this is not a built-in
     * @throws CompileException if the call is wrong or the built-in is not supported; the message has no location
     */
    public static Optional<List<Instr>> lower(
            Builder builder, String symbol, List<List<Instr>> arguments, CallContext context) throws CompileException {
        if (symbol.equals("printf")) {
            return Optional.of(new PrintfCall(builder, context).lower(arguments));
        }
        if (symbol.equals("__translate_sampler_initializer") && arguments.size() == 1) {
            // Clang's way from a sampler's constant to its value, which here is the same bits.
            return Optional.of(
                    List.of(new Emitter(builder).resize(arguments.getFirst().getFirst(), Type.I64)));
        }
        if (symbol.startsWith(SpaceQualifiers.CAST_PREFIX)) {
            return Optional.ofNullable(SpaceQualifiers.lowerCast(builder, symbol, arguments));
        }
        Signature signature = Demangler.demangle(symbol);
        if (signature == null) {
            return Optional.empty();
        }
        Call call = new Call(new Emitter(builder), signature, arguments);
        List<Instr> result = symbol.contains("ocl_image") ? ImageFunctions.lower(call, symbol) : lower(call, context);
        if (result != null) {
            call.requireAllRead();
        }
        return Optional.ofNullable(result);
    }

    /** Asks each family in turn. The most used come first, so that a small kernel loads few classes. */
    private static @Nullable List<Instr> lower(Call call, CallContext context) throws CompileException {
        List<Instr> result = WorkItemFunctions.lower(call, context);
        result = result != null ? result : new GroupFunctions(call).lower();
        result = result != null ? result : new MathFunctions(call).lower();
        if (call.element().isFloat()) {
            result = result != null ? result : new CommonFunctions(call).lower();
            result = result != null ? result : new GeometricFunctions(call).lower();
            result = result != null ? result : new RelationalFunctions(call).lower();
        } else if (call.element() == Element.HALF) {
            result = result != null ? result : HalfFunctions.lower(call);
        } else if (call.element().isInteger()) {
            result = result != null ? result : new IntegerFunctions(call).lower();
        }
        result = result != null ? result : Conversions.lower(call);
        result = result != null ? result : VectorTransfers.lower(call);
        result = result != null ? result : AtomicFunctions.lower(call);
        result = result != null ? result : AtomicObjects.lower(call);
        result = result != null ? result : SpaceQualifiers.lower(call);
        return result != null ? result : new SelectionFunctions(call).lower();
    }
}
