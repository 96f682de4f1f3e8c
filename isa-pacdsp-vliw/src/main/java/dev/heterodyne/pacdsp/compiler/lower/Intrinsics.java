package dev.heterodyne.pacdsp.compiler.lower;

import dev.heterodyne.compiler.narrow.Halves;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.pacdsp.isa.Opcode;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the IR has no operation for. Each is a call of a function without a body, which the common passes leave alone. */
public final class Intrinsics {
    private static final Function GUARD = Function.function("guard", Type.I32, List.of(Type.I32, Type.I1, Type.I1));
    private static final Function COUNTER = Function.function("counter", Type.I1, List.of(Type.I32));
    private static final Map<Opcode, Function> FUNCTIONS = new EnumMap<>(Opcode.class);
    private static final Map<Function, Opcode> OPCODES = new HashMap<>();

    static {
        for (Opcode opcode : Opcode.ALL) {
            Function function = Function.function(opcode.mnemonic(), Type.I32, List.of());
            FUNCTIONS.put(opcode, function);
            OPCODES.put(function, opcode);
        }
    }

    private Intrinsics() {}

    /** One machine operation. If it accumulates, the first argument is what it adds to. */
    public static Instr emit(Builder out, Opcode opcode, Instr... args) {
        return out.call(Objects.requireNonNull(FUNCTIONS.get(opcode)), args);
    }

    /** The address for an access that happens only if a condition has some truth. Otherwise a load gives anything. */
    public static Instr guard(Builder out, Instr address, Instr condition, boolean truth) {
        return out.call(GUARD, address, condition, out.bool(truth));
    }

    public static boolean isGuard(Instr instr) {
        return instr.op() == Op.CALL && instr.callee() == GUARD;
    }

    public static boolean truthOf(Instr guard) {
        return guard.arg(2).isConstant(1);
    }

    /** The instruction whose first operand is the address of an access: its guard, or itself. */
    public static Instr addressHolder(Instr access) {
        return isGuard(access.arg(0)) ? access.arg(0) : access;
    }

    /** The condition for the one branch that ends a loop: it is true all but the last of so many times. */
    public static Instr counter(Builder preheader, Instr trips) {
        return preheader.call(COUNTER, trips);
    }

    public static boolean isCounter(Instr instr) {
        return instr.op() == Op.CALL && instr.callee() == COUNTER;
    }

    public static boolean isRealCall(Instr instr) {
        return instr.op() == Op.CALL
                && !isGuard(instr)
                && !isCounter(instr)
                && !Halves.isMarker(instr)
                && !OPCODES.containsKey(instr.callee());
    }

    /** Whether it does nothing but yield a value. */
    public static boolean isPure(Instr instr) {
        return instr.op().isPure() || (instr.op() == Op.CALL && !isRealCall(instr) && !isCounter(instr));
    }

    public static boolean isLoadOrStore(Instr instr) {
        return instr.op() == Op.LOAD || instr.op() == Op.STORE;
    }

    /** Whether it is a load or a store that leaves the core, and stalls it for as long whatever its width. */
    public static boolean isExternal(Instr instr) {
        return isLoadOrStore(instr) && (instr.space() == Space.GLOBAL || instr.space() == Space.READONLY);
    }

    public static Set<Function> calleesOf(Function function) {
        Set<Function> callees = new LinkedHashSet<>();
        for (Block block : function.blocks()) {
            for (Instr instr : block.body()) {
                if (isRealCall(instr)) {
                    callees.add(instr.callee());
                }
            }
        }
        return callees;
    }

    /** The machine operation that does just what an instruction on words does, or null. */
    public static @Nullable Opcode opcodeOf(Instr instr) {
        if (instr.type() != Type.I32) {
            return null;
        }
        return switch (instr.op()) {
            case CALL -> OPCODES.get(instr.callee());
            case ADD -> Opcode.ADD;
            case SUB -> Opcode.SUB;
            case MUL -> Opcode.MUL;
            case MULHI_S -> Opcode.MULH;
            case MULHI_U -> Opcode.MULHU;
            case MIN_S -> Opcode.MIN;
            case MIN_U -> Opcode.MINU;
            case MAX_S -> Opcode.MAX;
            case MAX_U -> Opcode.MAXU;
            case AND -> Opcode.AND;
            case OR -> Opcode.OR;
            case XOR -> Opcode.XOR;
            case SHL -> Opcode.SLL;
            case SHR_S -> Opcode.SRA;
            case SHR_U -> Opcode.SRL;
            case ROTL -> Opcode.ROL;
            case POPCOUNT -> Opcode.POPC;
            case CLZ -> Opcode.CLZ;
            default -> null;
        };
    }
}
