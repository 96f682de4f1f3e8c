package dev.heterodyne.hsail.table;

import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Label;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.RegisterKind;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.Symbol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether operands fit the roles of their row. Lifts rely on it. */
public final class OperandRules {
    private OperandRules() {}

    /** What is wrong with the operands, or null if nothing is. */
    public static @Nullable String problem(Row row, Instruction instruction) {
        List<Role> roles = row.roles();
        if (instruction.operands().size() != roles.size()) {
            return "takes " + roles.size() + " operands, not "
                    + instruction.operands().size();
        }
        for (int i = 0; i < roles.size(); i++) {
            if (!fits(roles.get(i), instruction.operand(i), instruction)) {
                return "needs " + describe(roles.get(i), instruction) + " as operand " + i;
            }
        }
        return null;
    }

    private static boolean fits(Role role, Operand operand, Instruction instruction) {
        DataType type = role.typeIn(instruction);
        return switch (role) {
            case DESTINATION -> isRegister(operand, type);
            case SOURCE, TYPED_SOURCE, COUNT, CONDITION -> isRegister(operand, type) || isConstant(operand, type);
            case DIMENSION -> isConstant(operand, type) && ((Operand.Constant) operand).bits() < 3;
            case ADDRESS -> operand instanceof Operand.Address address && isIn(address, instruction.segment());
            case VARIABLE -> operand instanceof Operand.Address address && isWholeVariable(address, instruction);
            case LABEL -> operand instanceof Operand.Reference reference && reference.target() instanceof Label;
            case CALLEE -> callee(instruction) != null;
            case OUTPUTS, INPUTS ->
                operand instanceof Operand.Arguments actual && fitsCallee(role, actual, instruction);
        };
    }

    private static String describe(Role role, Instruction instruction) {
        String type = role.typeIn(instruction).spelling();
        return switch (role) {
            case DESTINATION -> "a " + type + " register";
            case SOURCE, TYPED_SOURCE, COUNT, CONDITION -> "a " + type + " register or constant";
            case DIMENSION -> "the constant 0, 1 or 2";
            case ADDRESS -> "an address in the " + instruction.segment().spelling() + " segment";
            case VARIABLE -> "a whole " + instruction.segment().spelling() + " variable of its size";
            case LABEL -> "a label";
            case CALLEE -> "a function";
            case OUTPUTS, INPUTS -> "arg variables that match the function's";
        };
    }

    private static boolean isRegister(Operand operand, DataType type) {
        return operand instanceof Operand.Register register && register.kind() == RegisterKind.holding(type.carrier());
    }

    private static boolean isConstant(Operand operand, DataType type) {
        return operand instanceof Operand.Constant constant
                && constant.type() == type.stored()
                && (type != DataType.B1 || constant.bits() <= 1);
    }

    private static boolean isIn(Operand.Address address, Segment segment) {
        Symbol symbol = address.symbol();
        Operand.Register register = address.register();
        return (symbol == null || symbol.segment() == segment)
                && (register == null || isRegister(register, segment.addressType()))
                && (segment.addressType() == DataType.U64 || address.offset() >>> 32 == 0);
    }

    private static boolean isWholeVariable(Operand.Address address, Instruction instruction) {
        Symbol symbol = address.symbol();
        return symbol != null
                && symbol.segment() == instruction.segment()
                && symbol.bytes() == instruction.type().bytes()
                && address.register() == null
                && address.offset() == 0;
    }

    private static @Nullable Routine callee(Instruction call) {
        return call.operand(1) instanceof Operand.Reference reference
                        && reference.target() instanceof Routine routine
                        && !routine.isKernel()
                ? routine
                : null;
    }

    private static boolean fitsCallee(Role role, Operand.Arguments actual, Instruction call) {
        Routine callee = callee(call);
        if (callee == null) {
            return true; // The callee's own role reports it.
        }
        List<Symbol> formal = role == Role.OUTPUTS ? callee.outputs() : callee.inputs();
        boolean fits = actual.symbols().size() == formal.size();
        for (int i = 0; fits && i < formal.size(); i++) {
            Symbol symbol = actual.symbols().get(i);
            fits = symbol.segment() == Segment.ARG
                    && symbol.type() == formal.get(i).type();
        }
        return fits;
    }
}
