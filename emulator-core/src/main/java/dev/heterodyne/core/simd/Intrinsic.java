package dev.heterodyne.core.simd;

import dev.heterodyne.core.jvm.Action;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import jdk.internal.vm.vector.VectorSupport;

/** The methods of {@link VectorSupport} that generated code calls. The last parameter of each is its stand-in. */
enum Intrinsic {
    FROM_BITS("fromBitsCoerced"),
    TO_BITS("maskReductionCoerced"),
    UNARY("unaryOp"),
    BINARY("binaryOp"),
    TERNARY("ternaryOp"),
    SHIFT("broadcastInt"),
    COMPARE("compare"),
    BLEND("blend"),
    CONVERT("convert"),
    PERMUTE("selectFromOp"),
    PERMUTE_TWO("selectFromTwoVectorOp"),
    EXTRACT("extract"),
    LOAD("load"),
    LOAD_MASKED("loadMasked"),
    STORE("store"),
    STORE_MASKED("storeMasked");

    private final String method;
    private final String descriptor;
    private final String standInType;

    Intrinsic(String method) {
        Method found = Objects.requireNonNull(Declared.METHODS.get(method));
        Class<?>[] parameters = found.getParameterTypes();
        StringBuilder text = new StringBuilder("(");
        for (Class<?> parameter : parameters) {
            text.append(parameter.descriptorString());
        }
        this.method = method;
        descriptor = text + ")" + found.getReturnType().descriptorString();
        standInType = parameters[parameters.length - 1].descriptorString();
    }

    private static final class Declared {
        static final Map<String, Method> METHODS = new HashMap<>();

        static {
            for (Method method : VectorSupport.class.getDeclaredMethods()) {
                METHODS.put(method.getName(), method);
            }
        }
    }

    Action action() {
        String owner = "jdk/internal/vm/vector/VectorSupport";
        return descriptor.endsWith("V")
                ? Action.procedure(owner, method, descriptor)
                : Action.function(owner, method, descriptor);
    }

    boolean yieldsVector() {
        return descriptor.endsWith(";");
    }

    String standInType() {
        return standInType;
    }
}
