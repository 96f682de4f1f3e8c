package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.Instruction;
import dev.heterodyne.compiler.llvm.LlvmModule;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.compiler.llvm.Symbol;
import dev.heterodyne.compiler.llvm.Value;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the constants that variables start with into bytes and relocations. */
abstract class Initializers {
    /** A variable's address plus an addend, or with no variable a plain number. */
    private record Address(@Nullable Variable base, long addend) {}

    private final int addressBytes;
    private final Map<Variable, List<Program.Relocation>> relocations = new HashMap<>();

    Initializers(int addressBytes) {
        this.addressBytes = addressBytes;
    }

    /** What a name in a constant stands for, or null if its address is to be zero. */
    abstract @Nullable Variable target(LlvmModule user, String name);

    void initialize(Variable holder, Symbol symbol) {
        Value initializer = symbol.data().initializer();
        if (!(initializer instanceof Value.Zero)) {
            byte[] contents = new byte[(int) holder.size()];
            write(symbol.module(), holder, contents, 0, initializer);
            holder.setInitializer(contents);
        }
    }

    private void write(LlvmModule module, Variable holder, byte[] contents, int at, Value value) {
        LlvmType type = value.type();
        if (value instanceof Value.Literal literal) {
            writeNumber(contents, at, Math.ceilDiv(type.bits(), 8), literal.limbs());
        } else if (value instanceof Value.Text text) {
            System.arraycopy(text.bytes(), 0, contents, at, text.bytes().length);
        } else if (value instanceof Value.Composite composite) {
            for (int i = 0; i < type.count(); i++) {
                write(
                        module,
                        holder,
                        contents,
                        at + (int) type.offsetOf(i),
                        composite.members().get(i));
            }
        } else if (!(value instanceof Value.Zero)) {
            Address address = evaluate(module, value);
            if (type.size() != addressBytes) {
                throw unsupportedConstant();
            } else if (address.base() == null) {
                writeNumber(contents, at, addressBytes, address.addend());
            } else {
                relocations
                        .computeIfAbsent(holder, _ -> new ArrayList<>())
                        .add(new Program.Relocation(holder, at, address.base(), address.addend()));
            }
        }
    }

    private static void writeNumber(byte[] contents, int at, int length, long... limbs) {
        for (int i = 0; i < length; i++) {
            contents[at + i] = (byte) (limbs[i / 8] >> (8 * (i % 8)));
        }
    }

    private Address evaluate(LlvmModule module, Value value) {
        if (value instanceof Value.Global global) {
            return new Address(target(module, global.name()), 0);
        }
        if (!(value instanceof Value.Expression expression)) {
            return new Address(null, number(value));
        }
        Instruction operation = expression.operation();
        Address first = evaluate(module, operation.operand(0));
        long offset = switch (operation.opcode()) {
            case BITCAST, ADDRSPACECAST, PTRTOINT, INTTOPTR -> 0;
            case ADD -> number(operation.operand(1));
            case SUB -> -number(operation.operand(1));
            case GETELEMENTPTR -> offsetOf(operation);
            default -> throw unsupportedConstant();
        };
        return new Address(first.base(), first.addend() + offset);
    }

    private static long offsetOf(Instruction gep) {
        LlvmType type = gep.subject();
        long offset = 0;
        for (int i = 1; i < gep.operands().size(); i++) {
            long index = number(gep.operand(i));
            offset += i == 1 ? index * type.size() : type.offsetOf(index);
            type = i == 1 ? type : type.member(index);
        }
        return offset;
    }

    static long number(Value value) {
        if (value instanceof Value.Literal literal) {
            return literal.limbs()[0];
        } else if (value instanceof Value.Zero) {
            return 0;
        }
        throw unsupportedConstant();
    }

    static Refusal unsupportedConstant() {
        return new Refusal("a constant is neither a number nor a whole address plus a number");
    }

    List<Program.Relocation> relocationsIn(Variable holder) {
        return relocations.getOrDefault(holder, List.of());
    }
}
