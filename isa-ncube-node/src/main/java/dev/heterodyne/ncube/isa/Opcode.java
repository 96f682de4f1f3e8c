package dev.heterodyne.ncube.isa;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An operation on one type: the first byte of an instruction. */
public final class Opcode {
    private static final @Nullable Opcode[] BY_CODE = new Opcode[256];
    private static final Map<String, Opcode> BY_MNEMONIC = new LinkedHashMap<>();

    static {
        for (Operation operation : Operation.values()) {
            for (char letter : (operation.types.isEmpty() ? "B" : operation.types).toCharArray()) {
                Opcode opcode = new Opcode(operation, DataType.lettered(letter));
                if (BY_CODE[opcode.code] != null) {
                    throw new AssertionError(opcode + " has the code of " + BY_CODE[opcode.code]);
                }
                BY_CODE[opcode.code] = opcode;
                BY_MNEMONIC.put(opcode.mnemonic, opcode);
            }
        }
    }

    public final Operation operation;
    public final int code;
    /** Modelled, with its operands in registers. */
    public final int cycles;

    private final String mnemonic;
    private final List<Operation.Use> uses = new ArrayList<>();
    private final List<DataType> types = new ArrayList<>();

    private Opcode(Operation operation, DataType own) {
        this.operation = operation;
        code = operation.code + own.column;
        cycles = operation.cycles(own);
        mnemonic = operation.types.isEmpty() ? operation.name() : operation.name() + own.letter;
        for (int at = 0; at < operation.operands.length(); at += "rT ".length()) {
            char type = operation.operands.charAt(at + 1);
            uses.add(Operation.Use.withInitial(operation.operands.charAt(at)));
            types.add(type == 'T' ? own : DataType.lettered(type));
        }
    }

    /** The opcode of an operation that has no choice of types. */
    public static Opcode of(Operation operation) {
        return of(operation, DataType.BYTE);
    }

    public static Opcode of(Operation operation, DataType type) {
        Opcode opcode = BY_CODE[operation.code + type.column];
        if (opcode == null || opcode.operation != operation) {
            throw new IllegalArgumentException("there is no " + operation + " of a " + type);
        }
        return opcode;
    }

    public static @Nullable Opcode named(String mnemonic) {
        return BY_MNEMONIC.get(mnemonic.toUpperCase(Locale.ROOT));
    }

    static @Nullable Opcode coded(int code) {
        return BY_CODE[code];
    }

    public static List<Opcode> all() {
        return List.copyOf(BY_MNEMONIC.values());
    }

    public int operandCount() {
        return types.size();
    }

    public DataType type(int operand) {
        return types.get(operand);
    }

    public Operation.Use use(int operand) {
        return uses.get(operand);
    }

    @Override
    public String toString() {
        return mnemonic;
    }
}
