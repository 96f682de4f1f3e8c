package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.llvm.LlvmModule;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.compiler.llvm.Symbol;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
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
final class ProgramData extends Initializers {
    private static final int MAX_BYTES = 1 << 28;

    private final Linker linker;
    private final Map<Symbol, Variable> variables = new HashMap<>();
    private final Set<String> names = new HashSet<>();
    private final List<Symbol> unwritten = new ArrayList<>();
    private long bytes;

    ProgramData(Linker linker) {
        super(Long.BYTES);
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
            initialize(declare(next), next);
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

    @Override
    @Nullable
    Variable target(LlvmModule user, String name) {
        Symbol target = resolve(user, name);
        if (target.isBlock()) {
            return null;
        } else if (target.data().addressSpace() == Pointers.PRIVATE) {
            throw unsupportedConstant();
        }
        return declare(target);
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
