package dev.heterodyne.hsail.codegen;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.SideFact;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The symbol of each IR variable and the routine of each function, with the side facts that go with them. */
final class Definitions {
    private static final long MAX_INITIALIZER_BYTES = 1L << 29;

    private final Map<Variable, Symbol> symbols = new HashMap<>();
    private final Map<Function, Routine> routines = new HashMap<>();

    Symbol symbol(Variable variable) {
        return Objects.requireNonNull(symbols.get(variable), variable.name());
    }

    Routine routine(Function function) {
        return Objects.requireNonNull(routines.get(function), function.name());
    }

    Routine define(Function function, Names names) {
        String name = names.unique(function.name());
        boolean kernel = function.isKernel();
        var routine = new Routine(
                kernel ? Routine.openClIdentifier(name) : "&" + name,
                kernel ? Routine.Kind.KERNEL : Routine.Kind.FUNCTION,
                kernel,
                false);
        routines.put(function, routine);
        return routine;
    }

    /** Makes the variable's symbol, and adds to a list the pragmas that must follow it. */
    Symbol define(Variable variable, Names names, List<Statement> facts) throws CompileException {
        if (variable.alignment() > SideFact.MAX_ALIGNMENT) {
            throw new CompileException("error: " + variable.name() + " is aligned to " + variable.alignment()
                    + " bytes, and the most is " + SideFact.MAX_ALIGNMENT);
        }
        Segment segment = Segment.of(variable.space());
        String name = names.unique(variable.name());
        Symbol symbol = symbol(variable, (segment.isStatic() ? "&" : "%") + name, segment);
        symbols.put(variable, symbol);
        var reference = new Operand.Reference(symbol);
        if (!name.equals(variable.name())) {
            facts.add(SideFact.NAME.pragma(reference, Operand.Text.of(variable.name())));
        }
        if (symbol.bytes() != variable.size() || symbol.alignment() != variable.alignment()) {
            facts.add(SideFact.LAYOUT.pragma(reference, number(variable.size()), number(variable.alignment())));
        }
        Space pointee = variable.pointee();
        if (pointee != null) {
            facts.add(SideFact.POINTEE.pragma(
                    reference, Operand.Text.of(Segment.of(pointee).spelling())));
        }
        return symbol;
    }

    /** A number as a pragma holds it. */
    static Operand number(long value) {
        return new Operand.Constant(DataType.U64, value);
    }

    private static Symbol symbol(Variable variable, String name, Segment segment) throws CompileException {
        long size = variable.size();
        if (segment == Segment.KERNARG && size == variable.alignment() && (size == 4 || size == 8)) {
            return Symbol.scalar(name, segment, size == 4 ? DataType.U32 : DataType.U64);
        }
        int alignment = Math.min(variable.alignment(), Symbol.MAX_ALIGNMENT);
        var symbol = new Symbol(name, segment, DataType.U8, true, Math.max(size, 1), alignment);
        byte[] initializer = variable.initializer();
        if (initializer != null && initializer.length > 0) {
            if (size > MAX_INITIALIZER_BYTES) {
                throw new CompileException(
                        "error: the initial value of " + variable.name() + " is larger than 512 MiB");
            }
            symbol.setInitializer(new Operand.Bytes(DataType.U8, true, Arrays.copyOf(initializer, (int) size)));
        }
        return symbol;
    }
}
