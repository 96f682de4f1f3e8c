package dev.heterodyne.compiler.builtins;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Space;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The atomic functions (OpenCL 1.2, section 6.12.11), and the {@code atom_} forms of the 32- and 64-bit extensions. */
final class AtomicFunctions {
    private AtomicFunctions() {}

    static @Nullable List<Instr> lower(Call call) throws CompileException {
        NameReader name = new NameReader(call.name());
        Element element = call.element();
        Atomic.Kind kind = name.accept("atomic_") || name.accept("atom_") ? kind(name.rest(), element) : null;
        if (kind == null) {
            return null;
        }
        call.require(!element.isNarrow() && (element.isInteger() || kind == Atomic.Kind.EXCHANGE));
        Emitter code = call.code();
        Pointer pointer = call.pointer(0);
        call.require(pointer.space() != Space.PRIVATE);
        boolean byOne = name.rest().equals("inc") || name.rest().equals("dec");
        Instr[] operands = new Instr[1 + kind.operands()];
        operands[0] = pointer.address();
        for (int i = 1; i < operands.length; i++) {
            operands[i] = byOne ? code.builder().constant(element.type(), 1) : code.bits(call.lane(i, 0, element));
        }
        // These functions order no other access; a kernel that needs that calls mem_fence.
        Ordering.Scope scope = pointer.space() == Space.GROUP ? Ordering.Scope.WORK_GROUP : Ordering.Scope.AGENT;
        Atomic atomic = new Atomic(pointer.space(), kind, new Ordering(Ordering.Order.RELAXED, scope));
        return List.of(code.fromBits(code.builder().atomic(atomic, operands[1].type(), operands), element.type()));
    }

    private static Atomic.@Nullable Kind kind(String operation, Element element) {
        return switch (operation) {
            case "inc" -> Atomic.Kind.ADD;
            case "dec" -> Atomic.Kind.SUB;
            case "xchg" -> Atomic.Kind.EXCHANGE;
            case "cmpxchg" -> Atomic.Kind.COMPARE_EXCHANGE;
            default -> arithmetic(operation, element);
        };
    }

    static Atomic.@Nullable Kind arithmetic(String operation, Element element) {
        return switch (operation) {
            case "add" -> Atomic.Kind.ADD;
            case "sub" -> Atomic.Kind.SUB;
            case "and" -> Atomic.Kind.AND;
            case "or" -> Atomic.Kind.OR;
            case "xor" -> Atomic.Kind.XOR;
            case "min" -> element.isSigned() ? Atomic.Kind.MIN_S : Atomic.Kind.MIN_U;
            case "max" -> element.isSigned() ? Atomic.Kind.MAX_S : Atomic.Kind.MAX_U;
            default -> null;
        };
    }
}
