package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import dev.heterodyne.pacdsp.image.Convention;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Operand;
import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.RegisterFile;
import dev.heterodyne.pacdsp.isa.Remark;
import dev.heterodyne.pacdsp.isa.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Selects loads, stores, atomic operations, and the addresses of variables. */
final class Accesses {
    /** A register, an immediate to add to it, and the value that the register stands for. */
    private record Place(
            Object base, Operand offset, @Nullable Object origin) {}

    /** Pairs have fixed registers, of which the allocator often makes the values' own. These are the last it hands out. */
    private static final int LAST_PAIR = 14;

    private static final List<Register> LOADED_PAIRS =
            List.of(new Register(RegisterFile.C, 6), new Register(RegisterFile.C, 4));

    private final Code code;
    private final Addresses addresses;
    private final int[] pairsUsed = new int[Side.COUNT];

    Accesses(Code code, Addresses addresses) {
        this.code = code;
        this.addresses = addresses;
    }

    void addressOf(Instr instr, Side side) {
        Operand fixed = addresses.fixed(instr.variable());
        Reg result = code.home(instr, side);
        MachineOp op = fixed != null
                ? code.emit(Opcode.MOVI, side, result, fixed)
                : code.emit(
                        Opcode.ADD,
                        side,
                        result,
                        code.function.stackPointer(side),
                        addresses.inFrame(instr.variable()));
        if (code.function.checked) {
            op.remark = Remark.of(instr);
        }
    }

    void loadOrStore(Instr access, Side side) {
        Instr address = access.arg(0);
        Code.Test guard = Intrinsics.isGuard(address) ? code.test(address.arg(1), Intrinsics.truthOf(address)) : null;
        Place place = place(guard == null ? address : address.arg(0), displacement(access), side);
        boolean stores = access.op() == Op.STORE;
        Opcode opcode = switch (access.cell()) {
            case S8 -> stores ? Opcode.SB : Opcode.LB;
            case U8 -> stores ? Opcode.SB : Opcode.LBU;
            case S16 -> stores ? Opcode.SH : Opcode.LH;
            case U16 -> stores ? Opcode.SH : Opcode.LHU;
            case I64 -> stores ? Opcode.DSW : Opcode.DLW;
            default -> stores ? Opcode.SW : Opcode.LW;
        };
        MachineOp op;
        if (access.cell() != Cell.I64) {
            Object data = stores ? code.source(access.arg(1), side) : code.home(access, side);
            op = code.emit(opcode, side, data, place.base, place.offset);
        } else if (stores) {
            op = emitWithPairs(access, opcode, side, fill(access.arg(1), side, LAST_PAIR), place.base, place.offset);
        } else {
            Reg pair = code.function.physical(side, LOADED_PAIRS.get(pairsUsed[side.index()]++ % LOADED_PAIRS.size()));
            op = emitWithPairs(access, opcode, side, pair, place.base, place.offset);
        }
        op.remark = Remark.of(access);
        int offset = place.offset instanceof Operand.Address symbol
                ? symbol.addend()
                : ((Operand.Constant) place.offset).value();
        op.footprint = code.function.checked ? Footprint.FENCE : Footprint.of(access, place.origin, offset);
        if (guard != null) {
            code.guard(op, guard);
        }
    }

    private static int displacement(Instr access) {
        return access.space() == Space.GROUP ? Convention.GROUP_BASE : 0;
    }

    private Place place(Instr address, int offset, Side side) {
        if (code.immediate(address) != null) {
            return indexed(Register.NONE, address, offset, null);
        } else if (address.op() == Op.ADDRESS_OF && !code.function.checked) {
            Reg stack = code.function.stackPointer(side);
            return new Place(stack, new Operand.Constant(addresses.inFrame(address.variable()) + offset), stack);
        } else if (address.op() == Op.ADD && code.placement.isComputed(address, side)) {
            if (address.arg(1).isConstant()) {
                return place(address.arg(0), offset + (int) address.arg(1).immediate(), side);
            }
            for (int i = 0; i < 2; i++) {
                if (code.immediate(address.arg(i)) != null) {
                    return indexed(code.home(address.arg(1 - i), side), address.arg(i), offset, address.arg(1 - i));
                }
            }
        }
        return new Place(code.home(address, side), new Operand.Constant(offset), address);
    }

    private Place indexed(Object base, Instr fixed, int offset, @Nullable Instr index) {
        if (code.immediate(fixed) instanceof Operand.Constant(int value)) {
            return new Place(base, new Operand.Constant(value + offset), index);
        }
        return new Place(base, new Operand.Address(fixed.variable(), offset, false), Arrays.asList(fixed, index));
    }

    void atomic(Instr atomic) {
        Side side = Side.FIRST;
        Object address = code.source(atomic.arg(0), side);
        if (displacement(atomic) != 0) {
            address = code.compute(Opcode.ADD, side, address, displacement(atomic));
        }
        MachineOp op = atomic.type() == Type.I64 ? wide(atomic, address) : word(atomic, address);
        op.remark = Remark.of(atomic);
        op.footprint = Footprint.FENCE;
    }

    private static Opcode opcodeOf(Instr atomic) {
        return switch (atomic.atomic().kind()) {
            case LOAD -> Opcode.ALOAD;
            case EXCHANGE -> Opcode.AXCHG;
            case COMPARE_EXCHANGE -> Opcode.ACAS;
            case ADD -> Opcode.AADD;
            case SUB -> Opcode.ASUB;
            case AND -> Opcode.AAND;
            case OR -> Opcode.AOR;
            case XOR -> Opcode.AXOR;
            case MIN_S -> Opcode.AMIN;
            case MIN_U -> Opcode.AMINU;
            case MAX_S -> Opcode.AMAX;
            case MAX_U -> Opcode.AMAXU;
        };
    }

    private MachineOp word(Instr atomic, Object address) {
        List<Object> operands = new ArrayList<>(List.of(code.home(atomic, Side.FIRST), address));
        for (int i = 1; i < atomic.argCount(); i++) {
            Instr arg = atomic.arg(i);
            operands.add(i < atomic.argCount() - 1 ? code.source(arg, Side.FIRST) : code.operand(arg, Side.FIRST));
        }
        return code.emit(opcodeOf(atomic), Side.FIRST, operands.toArray());
    }

    private MachineOp wide(Instr atomic, Object address) {
        Reg result = code.function.physical(Side.FIRST, new Register(RegisterFile.D, LAST_PAIR));
        List<Object> operands = new ArrayList<>(List.of(result, address));
        for (int i = 1; i < atomic.argCount(); i++) {
            operands.add(fill(atomic.arg(i), Side.FIRST, LAST_PAIR - 2 * i));
        }
        return emitWithPairs(atomic, Opcode.valueOf("D" + opcodeOf(atomic).name()), Side.FIRST, operands.toArray());
    }

    /** Returns the even register. */
    private Reg fill(Instr whole, Side side, int number) {
        Reg even = code.function.physical(side, new Register(RegisterFile.D, number));
        Calls.moveHalf(code, even, whole, 0);
        Calls.moveHalf(code, odd(even), whole, 1);
        return even;
    }

    private Reg odd(Reg even) {
        return code.function.physical(
                even.side, Objects.requireNonNull(even.physical).next());
    }

    private MachineOp emitWithPairs(Instr access, Opcode opcode, Side side, Object... operands) {
        MachineOp op = code.emit(opcode, side, operands);
        for (Mention mention : List.copyOf(op.mentions)) {
            if (mention.role.isPair()) {
                op.mention(odd(mention.reg), mention.role, false);
            }
            if (mention.role == Role.PAIR_DESTINATION) {
                code.add(MachineOp.copy(code.half(access, 0), mention.reg));
                code.add(MachineOp.copy(code.half(access, 1), odd(mention.reg)));
            }
        }
        return op;
    }
}
