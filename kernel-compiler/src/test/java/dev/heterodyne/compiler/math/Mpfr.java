package dev.heterodyne.compiler.math;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;

/** GNU MPFR as the reference. Its special cases are those of IEEE 754, which OpenCL's follow. */
final class Mpfr {
    /** A value to more than double precision: the nearest double, and the rest in units of its last place. */
    record Exact(double nearest, double rest) {}

    private static final long PRECISION = 80;
    private static final int TO_NEAREST = 0;

    private final Arena arena = Arena.ofAuto();
    private final SymbolLookup library = open();
    private final Map<String, MethodHandle> handles = new HashMap<>();
    private final MemorySegment first = number();
    private final MemorySegment second = number();
    private final MemorySegment result = number();
    private final MemorySegment extra = arena.allocate(JAVA_LONG);

    /** Evaluates the function that OpenCL calls by this name. One of a single argument ignores y. */
    Exact evaluate(String name, double x, double y) {
        if (name.equals("powr") && Double.isNaN(y)) {
            // MPFR 4.2.0 gives 1 for powr(1, NaN), where section 7.5.1 of OpenCL 1.2 requires the NaN.
            return new Exact(y, 0);
        }
        call("set_d", null, first, x, TO_NEAREST);
        call("set_d", null, second, y, TO_NEAREST);
        switch (name) {
            case "atan2", "atan2pi", "fmod", "hypot", "pow", "powr", "remainder" ->
                call(name, null, result, first, second, TO_NEAREST);
            case "pown" -> call("pow_si", null, result, first, (long) y, TO_NEAREST);
            case "rootn" -> call("rootn_si", null, result, first, (long) y, TO_NEAREST);
            case "ldexp" -> call("mul_2si", null, result, first, (long) y, TO_NEAREST);
            case "remquo" -> call(name, null, result, extra, first, second, TO_NEAREST);
            case "lgamma" -> call(name, null, result, extra, first, TO_NEAREST);
            case "tgamma" -> call("gamma", null, result, first, TO_NEAREST);
            default -> call(name, null, result, first, TO_NEAREST);
        }
        double nearest = (double) call("get_d", JAVA_DOUBLE, result, TO_NEAREST);
        if (!Double.isFinite(nearest)) {
            return new Exact(nearest, 0);
        }
        call("sub_d", null, result, result, nearest, TO_NEAREST);
        call("div_d", null, result, result, Math.ulp(nearest), TO_NEAREST);
        return new Exact(nearest, (double) call("get_d", JAVA_DOUBLE, result, TO_NEAREST));
    }

    /** The low bits of the last remquo's quotient, with its sign. */
    long quotient() {
        return extra.get(JAVA_LONG, 0);
    }

    /** The sign of gamma from the last lgamma. */
    int gammaSign() {
        return extra.get(JAVA_INT, 0);
    }

    private SymbolLookup open() {
        try {
            SymbolLookup found = SymbolLookup.libraryLookup("libmpfr.so.6", arena);
            Assumptions.assumeTrue(found.find("mpfr_sinpi").isPresent(), "MPFR is older than 4.2");
            return found;
        } catch (IllegalArgumentException e) {
            return Assumptions.abort("MPFR is not installed (Debian: libmpfr6)");
        }
    }

    private MemorySegment number() {
        MemorySegment number = arena.allocate(JAVA_LONG, 4);
        call("init2", null, number, PRECISION);
        return number;
    }

    private Object call(String name, MemoryLayout returned, Object... args) {
        MethodHandle handle = handles.computeIfAbsent(name, _ -> link(name, returned, args));
        try {
            return (Object) handle.invokeExact(args);
        } catch (Throwable e) {
            throw new IllegalStateException(name, e);
        }
    }

    private MethodHandle link(String name, MemoryLayout returned, Object[] args) {
        MemoryLayout[] layouts = Arrays.stream(args).map(Mpfr::layoutOf).toArray(MemoryLayout[]::new);
        FunctionDescriptor descriptor =
                returned == null ? FunctionDescriptor.ofVoid(layouts) : FunctionDescriptor.of(returned, layouts);
        MethodHandle handle = Linker.nativeLinker().downcallHandle(library.findOrThrow("mpfr_" + name), descriptor);
        return handle.asType(handle.type().generic()).asSpreader(Object[].class, args.length);
    }

    private static MemoryLayout layoutOf(Object argument) {
        return switch (argument) {
            case Integer _ -> JAVA_INT;
            case Long _ -> JAVA_LONG;
            case Double _ -> JAVA_DOUBLE;
            default -> ADDRESS;
        };
    }
}
