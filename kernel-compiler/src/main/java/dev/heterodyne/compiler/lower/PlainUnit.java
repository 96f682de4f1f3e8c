package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.llvm.LlvmModule;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.compiler.llvm.Symbol;
import dev.heterodyne.compiler.llvm.Value;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * One file of plain ILP32 C, as IR for a target that links by name.
 *
 * <p>All memory is the private space, in which zero is null, and a relocation has four bytes. An {@code address_of} that
 * names no variable of its function, and every callee, stands for the symbol of that name and says nothing more.
 * A structure is passed as its words.
 */
public final class PlainUnit extends Initializers {
    /** A call of this name is of the function whose address is its first operand. */
    public static final String INDIRECT_CALL = "llvm.indirect";
    /** A call of this name gives the address of the first argument that has no parameter. */
    public static final String VARIABLE_ARGUMENTS = "llvm.arguments";

    private static final long MAX_VARIABLE_BYTES = 1L << 30;

    private final LlvmModule module;
    private final Program program = new Program();
    private final Map<String, Symbol.Linkage> linkages = new HashMap<>();
    private final Map<String, Variable> symbols = new HashMap<>();

    private PlainUnit(LlvmModule module) {
        super(Integer.BYTES);
        this.module = module;
    }

    /** Takes what {@code PlainC} made of a file. */
    public static PlainUnit lower(String file, byte[] text) throws CompileException {
        try {
            String module = new String(text, StandardCharsets.ISO_8859_1);
            if (module.contains("\n@llvm.global_ctors") || module.contains("\n@llvm.global_dtors")) {
                throw new Refusal("constructor and destructor functions are not supported");
            }
            PlainUnit unit = new PlainUnit(new LlvmModule(text));
            for (Symbol symbol : unit.module.symbols()) {
                unit.define(symbol);
            }
            return unit;
        } catch (Refusal e) {
            throw new CompileException(file + ": error: " + e.getMessage() + "\n");
        }
    }

    /** Its definitions. The functions are not optimised. */
    public Program program() {
        return program;
    }

    public Symbol.Linkage linkageOf(String definition) {
        return Objects.requireNonNull(linkages.get(definition));
    }

    private void define(Symbol symbol) throws CompileException {
        if (symbol.linkage() == Symbol.Linkage.FALLBACK || symbol.kind() == Symbol.Kind.ALIAS) {
            return;
        }
        linkages.put(symbol.name(), symbol.linkage());
        if (symbol.kind() != Symbol.Kind.VARIABLE) {
            program.functions().add(PlainFunction.lower(this, symbol));
            return;
        }
        Value initializer = symbol.data().initializer();
        long size = initializer.type().size();
        if (size > MAX_VARIABLE_BYTES) {
            throw new Refusal("'" + symbol.name() + "' takes more than " + MAX_VARIABLE_BYTES + " bytes");
        }
        Variable variable =
                new Variable(symbol.name(), Space.PRIVATE, size, symbol.data().alignment());
        initialize(variable, symbol);
        program.variables().add(variable);
        program.relocations().addAll(relocationsIn(variable));
    }

    @Override
    Variable target(LlvmModule user, String name) {
        Symbol own = module.symbol(name);
        return symbols.computeIfAbsent(
                own == null ? name : own.definition().name(), key -> new Variable(key, Space.PRIVATE, 0, 1));
    }
}
