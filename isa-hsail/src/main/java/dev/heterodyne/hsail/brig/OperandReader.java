package dev.heterodyne.hsail.brig;

import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.RegisterKind;
import dev.heterodyne.hsail.model.Symbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads entries of the operand section. */
final class OperandReader {
    private final Section section;
    private final DataReader data;
    private final Scope scope;

    /** One more than the highest number of each kind of register that the routine has used. */
    private final int[] registersUsed = new int[RegisterKind.COUNT];

    OperandReader(Section section, DataReader data, Scope scope) {
        this.section = section;
        this.data = data;
        this.scope = scope;
    }

    void startRoutine() {
        Arrays.fill(registersUsed, 0);
    }

    List<Operand> list(Section from, int at) throws BadCodeException {
        int[] places = data.list(from, at);
        List<Operand> operands = new ArrayList<>(places.length);
        for (int place : places) {
            operands.add(operand(section.target(data.section(), place)));
        }
        return operands;
    }

    /** The first contents of a variable. */
    byte[] initializer(Section from, int at, Symbol symbol) throws BadCodeException {
        int entry = section.target(from, at);
        int kind = section.kind(entry);
        if (kind != Brig.KIND_OPERAND_CONSTANT_BYTES) {
            throw section.refuse(entry, Brig.describe(kind) + " is not supported as an initializer");
        }
        section.requireBytes(entry, 12);
        byte[] bytes = data.bytes(section, entry + 8);
        if ((section.u16(entry + 4) & ~Brig.TYPE_ARRAY)
                        != symbol.type().stored().number()
                || bytes.length != symbol.bytes()) {
            throw section.refuse(entry, "the initializer of " + symbol.name() + " has another type or size");
        }
        return bytes;
    }

    private Operand operand(int entry) throws BadCodeException {
        int kind = section.kind(entry);
        return switch (kind) {
            case Brig.KIND_OPERAND_REGISTER -> register(entry);
            case Brig.KIND_OPERAND_CONSTANT_BYTES -> constant(entry);
            case Brig.KIND_OPERAND_ADDRESS -> address(entry);
            case Brig.KIND_OPERAND_CODE_REF -> new Operand.Reference(scope.resolve(section, onlyField(entry), data));
            case Brig.KIND_OPERAND_CODE_LIST -> arguments(entry);
            case Brig.KIND_OPERAND_STRING -> new Operand.Text(data.string(section, onlyField(entry)));
            default -> throw section.refuse(entry, Brig.describe(kind) + " is not supported");
        };
    }

    private int onlyField(int entry) throws BadCodeException {
        section.requireBytes(entry, 8);
        return entry + 4;
    }

    private Operand.Register register(int entry) throws BadCodeException {
        int kindNumber = section.u16(onlyField(entry));
        int number = section.u16(entry + 6);
        if (kindNumber >= RegisterKind.COUNT) {
            throw section.refuse(
                    entry, kindNumber == 3 ? "$q registers are not supported" : "no register is of kind " + kindNumber);
        }
        RegisterKind kind = RegisterKind.numbered(kindNumber);
        registersUsed[kindNumber] = Math.max(registersUsed[kindNumber], number + 1);
        int words = registersUsed[RegisterKind.SINGLE.number()] + 2 * registersUsed[RegisterKind.DOUBLE.number()];
        if (number >= kind.limit() || words > RegisterKind.WORDS) {
            throw section.refuse(entry, kind.prefix() + number + " takes the routine past HSAIL's limit on registers");
        }
        return new Operand.Register(kind, number);
    }

    private Operand.Constant constant(int entry) throws BadCodeException {
        section.requireBytes(entry, 12);
        int number = section.u16(entry + 4);
        if (!DataType.isScalar(number)) {
            throw section.refuse(entry, "a constant of type " + Field.TYPE.spelling(number) + " is not supported");
        }
        DataType type = DataType.numbered(number);
        byte[] bytes = data.bytes(section, entry + 8);
        if (bytes.length != type.bytes()) {
            throw section.refuse(entry, "a " + type.spelling() + " constant cannot have " + bytes.length + " bytes");
        }
        return Operand.Constant.at(bytes, 0, type);
    }

    private Operand.Address address(int entry) throws BadCodeException {
        section.requireBytes(entry, 20);
        Symbol symbol = section.u32(entry + 4) == 0 ? null : symbol(section, entry + 4);
        Operand.Register register = null;
        if (section.u32(entry + 8) != 0) {
            int registerEntry = section.target(section, entry + 8);
            if (section.kind(registerEntry) != Brig.KIND_OPERAND_REGISTER) {
                throw section.refuse(entry + 8, "an address needs a register here");
            }
            register = register(registerEntry);
        }
        return new Operand.Address(symbol, register, section.u64(entry + 12));
    }

    private Operand.Arguments arguments(int entry) throws BadCodeException {
        List<Symbol> symbols = new ArrayList<>();
        for (int place : data.list(section, onlyField(entry))) {
            symbols.add(symbol(data.section(), place));
        }
        return new Operand.Arguments(symbols);
    }

    private Symbol symbol(Section from, int at) throws BadCodeException {
        Named named = scope.resolve(from, at, data);
        if (named instanceof Symbol symbol) {
            return symbol;
        }
        throw from.refuse(at, named.name() + " is not a variable");
    }
}
