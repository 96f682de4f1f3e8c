package dev.heterodyne.hsail.valid;

import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Fbarrier;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Label;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.RegisterKind;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.hsail.table.Role;
import dev.heterodyne.hsail.table.Row;
import java.util.List;

/** Whether operands fit the roles of their row. Lifts rely on it. */
final class OperandRules {
    private static final int LONGEST_VECTOR = 4;

    private OperandRules() {}

    static void check(Row row, Instruction instruction, boolean large) throws Invalid {
        List<Role> roles = row.roles();
        if (instruction.operands().size() != roles.size()) {
            throw new Invalid(instruction.name() + " takes " + roles.size() + " operands, not "
                    + instruction.operands().size());
        }
        for (int i = 0; i < roles.size(); i++) {
            if (!fits(roles.get(i), instruction.operand(i), instruction, large)) {
                throw new Invalid(
                        instruction.name() + " needs " + describe(roles.get(i), instruction) + " as operand " + i);
            }
        }
        if (!roles.isEmpty() && roles.getFirst() == Role.OUTPUTS) {
            for (Named callee : named(instruction.operand(roles.size() == 3 ? 1 : 3))) {
                checkArguments(instruction, (Routine) callee);
            }
        }
    }

    private static boolean fits(Role role, Operand operand, Instruction instruction, boolean large) {
        DataType type = role.typeIn(instruction);
        return switch (role) {
            case DESTINATION, SOURCE, TYPED_SOURCE, COUNT, TICKS, CONDITION, COORDINATES ->
                areValues(role, operand, instruction);
            case REGISTER, SAMPLER -> isRegister(operand, type);
            case MASK -> isConstant(operand, type);
            case DIMENSION, BYTE ->
                isConstant(operand, type) && ((Operand.Constant) operand).bits() < (role == Role.BYTE ? 4 : 3);
            case ADDRESS -> operand instanceof Operand.Address address && isIn(address, instruction, large);
            case FBARRIER, NAMED_FBARRIER ->
                operand instanceof Operand.Reference reference
                        ? reference.target() instanceof Fbarrier
                        : role == Role.FBARRIER && isRegister(operand, type);
            case LABEL, CALLEE, SIGNATURE -> operand instanceof Operand.Reference && areTargets(role, operand);
            case LABELS, CALLEES -> operand instanceof Operand.Targets && areTargets(role, operand);
            case OUTPUTS, INPUTS -> operand instanceof Operand.Arguments;
        };
    }

    private static String describe(Role role, Instruction instruction) {
        String type = role.typeIn(instruction).spelling();
        String count = role.length(instruction) > 1 ? "a vector of " + role.length(instruction) + ", each " : "";
        return switch (role) {
            case DESTINATION, REGISTER, SAMPLER ->
                count + "a " + type + " register" + (count.isEmpty() ? "" : " of its own");
            case SOURCE, TYPED_SOURCE, COUNT, TICKS, CONDITION, COORDINATES ->
                count + "a " + type + " register or constant";
            case MASK -> "a u32 constant";
            case DIMENSION -> "the constant 0, 1 or 2";
            case BYTE -> "the constant 0, 1, 2 or 3";
            case ADDRESS ->
                "an address in the " + instruction.segment().spelling() + " segment, of a variable that it can access,";
            case FBARRIER, NAMED_FBARRIER -> "an fbarrier";
            case LABEL -> "a label";
            case LABELS -> "a list of labels";
            case CALLEE -> "a function";
            case CALLEES -> "a list of functions";
            case SIGNATURE -> "a signature";
            case OUTPUTS, INPUTS -> "a list of arg variables";
        };
    }

    private static boolean areValues(Role role, Operand operand, Instruction instruction) {
        DataType type = role.typeIn(instruction);
        int length = role.length(instruction);
        if (!(operand instanceof Operand.Vector vector)) {
            return length <= 1 && isValue(role, operand, type);
        }
        List<Operand> elements = vector.elements();
        boolean fits = elements.size() > 1
                && (length == Role.ANY_LENGTH ? elements.size() <= LONGEST_VECTOR : elements.size() == length);
        for (int i = 0; fits && i < elements.size(); i++) {
            fits = isValue(role, elements.get(i), type)
                    && (role != Role.DESTINATION || elements.indexOf(elements.get(i)) == i);
        }
        return fits;
    }

    private static boolean isValue(Role role, Operand operand, DataType type) {
        if (role == Role.DESTINATION || operand instanceof Operand.Register) {
            return isRegister(operand, type);
        }
        return operand == Operand.WaveSize.INSTANCE
                ? type.isInteger() || (type.isBits() && type != DataType.B128)
                : isConstant(operand, type);
    }

    private static boolean isRegister(Operand operand, DataType type) {
        return operand instanceof Operand.Register register && register.kind() == RegisterKind.holding(type);
    }

    private static boolean isConstant(Operand operand, DataType type) {
        if (operand instanceof Operand.Constant constant) {
            return constant.type() == type.stored()
                    && !type.isImageOrSampler()
                    && (type.isSignal() ? constant.bits() == 0 : type != DataType.B1 || constant.bits() <= 1);
        }
        return operand instanceof Operand.Bytes bytes && !bytes.array() && bytes.type() == type.stored();
    }

    private static boolean isIn(Operand.Address address, Instruction instruction, boolean large) {
        Segment segment = instruction.segment();
        Symbol symbol = address.symbol();
        Operand.Register register = address.register();
        boolean wide = segment.addressBytes(large) == Long.BYTES;
        return (symbol == null
                        ? segment.isAddressable()
                        : symbol.segment() == segment && mayAccess(instruction, symbol.type()))
                && (register == null || isRegister(register, wide ? DataType.U64 : DataType.U32))
                && (wide || address.offset() >>> 32 == 0);
    }

    /** A handle is only ever moved as what it is. */
    private static boolean mayAccess(Instruction instruction, DataType held) {
        return (instruction.opcode() != Opcode.LD && instruction.opcode() != Opcode.ST)
                || held == instruction.type()
                || !(held.isImageOrSampler() || held.isSignal());
    }

    private static List<Named> named(Operand operand) {
        return operand instanceof Operand.Targets list
                ? list.targets()
                : List.of(((Operand.Reference) operand).target());
    }

    private static boolean areTargets(Role role, Operand operand) {
        boolean fits = true;
        for (Named target : named(operand)) {
            fits &= (role == Role.LABEL || role == Role.LABELS)
                    ? target instanceof Label
                    : target instanceof Routine routine
                            && !routine.isKernel()
                            && (routine.kind() == Routine.Kind.SIGNATURE) == (role == Role.SIGNATURE);
        }
        return fits;
    }

    private static void checkArguments(Instruction call, Routine callee) throws Invalid {
        Invalid.unless(
                match(call.operand(0), callee.outputs()) && match(call.operand(2), callee.inputs()),
                callee,
                "is called with arguments that differ from its own in number, type, size or alignment");
    }

    private static boolean match(Operand operand, List<Symbol> formals) {
        List<Symbol> actuals = ((Operand.Arguments) operand).symbols();
        boolean fits = actuals.size() == formals.size();
        for (int i = 0; fits && i < formals.size(); i++) {
            Symbol actual = actuals.get(i);
            Symbol formal = formals.get(i);
            fits = actual.type() == formal.type()
                    && actual.isArray() == formal.isArray()
                    && actual.alignment() == formal.alignment()
                    && (formal.hasOpenSize() || actual.length() == formal.length());
        }
        return fits;
    }
}
