package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.Instruction;
import dev.heterodyne.compiler.llvm.LlvmModule;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.compiler.llvm.Symbol;
import dev.heterodyne.compiler.llvm.Value;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The variables that all kernels of a program share, with their first contents. */
final class ProgramData {
    private static final int MAX_BYTES = 1 << 28;

    /** A variable's address plus an addend, or with no variable a plain number. */
    private record Address(@Nullable Variable base, long addend) {}

    private final Linker linker;
    private final Map<Symbol, Variable> variables = new HashMap<>();
    private final Map<Variable, List<Program.Relocation>> relocations = new HashMap<>();
    private final Set<String> names = new HashSet<>();
    private final List<Symbol> unwritten = new ArrayList<>();
    private long bytes;

    ProgramData(Linker linker) {
        this.linker = linker;
    }

    Symbol resolve(LlvmModule user, String name) {
        Symbol symbol = linker.resolve(user, name);
        if (symbol == null) {
            throw new Refusal("'" + name + "' is used but not defined");
        }
        return symbol;
    }

    /** The variable, complete with all that its contents point to. */
    Variable variable(Symbol symbol) {
        Variable variable = declare(symbol);
        while (!unwritten.isEmpty()) {
            Symbol next = unwritten.removeLast();
            Value initializer = next.data().initializer();
            if (!(initializer instanceof Value.Zero)) {
                Variable holder = declare(next);
                byte[] contents = new byte[(int) holder.size()];
                write(next.module(), holder, contents, 0, initializer);
                holder.setInitializer(contents);
            }
        }
        return variable;
    }

    private Variable declare(Symbol symbol) {
        Variable variable = variables.get(symbol);
        if (variable != null) {
            return variable;
        }
        Symbol.Data data = symbol.data();
        if (data.addressSpace() > Pointers.CONSTANT) {
            throw new Refusal("'" + symbol.name() + "' is in address space " + data.addressSpace()
                    + ", where a variable of the program cannot be");
        }
        long size = data.initializer().type().size();
        bytes += size;
        if (size < 0 || bytes > MAX_BYTES) {
            throw new Refusal("the program's variables and constants take more than " + MAX_BYTES + " bytes");
        }
        // Static variables of different modules may share a name.
        String name = names.add(symbol.name()) ? symbol.name() : symbol.name() + ".." + variables.size();
        Space space = data.addressSpace() == Pointers.GLOBAL ? Space.GLOBAL : Space.READONLY;
        variable = new Variable(name, space, size, data.alignment());
        variables.put(symbol, variable);
        unwritten.add(symbol);
        return variable;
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
            if (type.size() != Long.BYTES) {
                throw unsupportedConstant();
            } else if (address.base() == null) {
                writeNumber(contents, at, Long.BYTES, address.addend());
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
            Symbol target = resolve(module, global.name());
            if (target.isBlock()) {
                return new Address(null, 0);
            } else if (target.data().addressSpace() == Pointers.PRIVATE) {
                throw unsupportedConstant();
            }
            return new Address(declare(target), 0);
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

    private static Refusal unsupportedConstant() {
        return new Refusal("a constant is neither a number nor a whole address plus a number");
    }

    List<Program.Relocation> relocationsIn(Variable holder) {
        return relocations.getOrDefault(holder, List.of());
    }

    /** The string at an address, a char for each byte, if it lies in a constant. */
    static @Nullable String stringAt(Instr address) {
        Instr base = Pointers.withoutConstant(address);
        if (base.op() != Op.ADDRESS_OF || base.variable().space() != Space.READONLY) {
            return null;
        }
        byte[] contents = base.variable().initializer();
        if (contents == null) {
            return "";
        }
        long start = Pointers.constantIn(address);
        for (long end = start; end >= 0 && end < contents.length; end++) {
            if (contents[(int) end] == 0) {
                return new String(contents, (int) start, (int) (end - start), StandardCharsets.ISO_8859_1);
            }
        }
        return null;
    }
}
