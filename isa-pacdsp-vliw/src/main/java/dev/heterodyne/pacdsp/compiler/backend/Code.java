package dev.heterodyne.pacdsp.compiler.backend;

import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Operand;
import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.Remark;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Appends operations to a function, and knows the register or the immediate that stands for each value of the IR. */
final class Code {
    /** A predicate register, and whether the condition is its complement. */
    record Test(Reg predicate, boolean negated) {}

    final MachineFunction function;
    final Placement placement;
    private final Addresses addresses;

    /** For each value: a word on each side, or a predicate and its complement, or the halves of a whole I64. */
    private final @Nullable Reg[] regs;

    private final Map<List<Object>, Reg> constants = new HashMap<>();
    private MachineBlock block;
    Location location = Location.UNKNOWN;

    Code(Function source, MachineFunction function, Placement placement, Addresses addresses, MachineBlock entry) {
        this.function = function;
        this.placement = placement;
        this.addresses = addresses;
        regs = new Reg[source.instrLimit() * Side.COUNT];
        block = entry;
    }

    MachineBlock block() {
        return block;
    }

    /** Lays a block out next, and goes on in it. */
    void start(MachineBlock next) {
        function.blocks.add(next);
        block = next;
        constants.clear();
    }

    MachineOp emit(Opcode opcode, Side side, Object... operands) {
        return add(new MachineOp(opcode, side, operands));
    }

    MachineOp add(MachineOp op) {
        op.remark = Remark.at(location);
        block.ops.add(op);
        return op;
    }

    /** Emits an operation with a new register as its first operand. */
    Reg compute(Opcode opcode, Side side, Object... sources) {
        Object[] operands = new Object[sources.length + 1];
        Reg result = function.newReg(side);
        operands[0] = result;
        System.arraycopy(sources, 0, operands, 1, sources.length);
        emit(opcode, side, operands);
        return result;
    }

    private Reg reg(Instr value, int position, Side side) {
        int index = value.id() * Side.COUNT + position;
        Reg known = regs[index];
        if (known == null) {
            known = function.newReg(side);
            regs[index] = known;
        }
        return known;
    }

    /** The register that holds a value which is no constant. */
    Reg home(Instr value, Side side) {
        return value.type() == Type.I1 ? reg(value, 0, Side.SHARED) : reg(value, side.index(), side);
    }

    /** Half 0 is the low one. */
    Reg half(Instr whole, int half) {
        return reg(whole, half, placement.sender(whole));
    }

    Reg counter(Instr counter) {
        Reg reg = reg(counter, 2, Side.SCALAR);
        reg.unspillable = true;
        return reg;
    }

    /** Null if only a register can hold the value. A checker has to see each address being made. */
    @Nullable
    Operand immediate(Instr value) {
        if (value.isConstant()) {
            return new Operand.Constant((int) value.immediate());
        }
        return value.op() == Op.ADDRESS_OF && !function.checked ? addresses.fixed(value.variable()) : null;
    }

    /** For an operand that may be a register or an immediate. */
    Object operand(Instr value, Side side) {
        Operand immediate = immediate(value);
        return immediate != null ? immediate : home(value, side);
    }

    /** For an operand that must be a register. */
    Object source(Instr value, Side side) {
        if (!value.isConstant()) {
            return home(value, side);
        }
        return value.isConstant(0)
                ? Register.NONE
                : constants.computeIfAbsent(
                        List.of(value, side), _ -> compute(Opcode.MOVI, side, (int) value.immediate()));
    }

    void move(Reg to, Instr value) {
        if (to.side == Side.SHARED && value.isConstant()) {
            emit(value.isConstant(1) ? Opcode.ORP : Opcode.XORP, Side.SHARED, to, Register.TRUE, Register.TRUE);
        } else if (to.side == Side.SHARED) {
            add(MachineOp.copy(to, (Reg) predicate(value, true)));
        } else if (immediate(value) != null) {
            emit(Opcode.MOVI, to.side, to, operand(value, to.side));
        } else {
            add(MachineOp.copy(to, home(value, to.side)));
        }
    }

    static boolean isNegation(Instr condition) {
        return condition.op() == Op.XOR
                && condition.type() == Type.I1
                && condition.arg(1).isConstant(1)
                && !condition.arg(0).isConstant();
    }

    /** The predicate that is true when a condition has the given truth. */
    Object predicate(Instr condition, boolean truth) {
        if (isNegation(condition)) {
            return predicate(condition.arg(0), !truth);
        } else if (!condition.isConstant()) {
            return reg(condition, truth ? 0 : 1, Side.SHARED);
        } else if (condition.isConstant(1) == truth) {
            return Register.TRUE;
        }
        return compute(Opcode.NOTP, Side.SHARED, Register.TRUE);
    }

    void guard(MachineOp op, Test test) {
        op.guard(test.predicate, test.negated);
    }

    Test test(Instr condition, boolean truth) {
        if (isNegation(condition)) {
            return test(condition.arg(0), !truth);
        }
        return condition.isConstant()
                ? new Test(compute(Opcode.NOTP, Side.SHARED, Register.TRUE), condition.isConstant(1) == truth)
                : new Test(home(condition, Side.SHARED), !truth);
    }
}
