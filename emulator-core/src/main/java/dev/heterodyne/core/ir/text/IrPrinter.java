package dev.heterodyne.core.ir.text;

import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Detail;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Mark;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes IR as text that the parser reads back. Values and blocks are numbered afresh, in order. */
public final class IrPrinter {
    private final StringBuilder out = new StringBuilder();
    private final Map<Variable, String> variableNames = new HashMap<>();
    private final Map<String, Integer> nameUses = new HashMap<>();
    private final Map<Instr, Integer> valueNumbers = new HashMap<>();
    private final Map<Block, Integer> blockNumbers = new HashMap<>();

    private IrPrinter() {}

    public static String print(Program program) {
        IrPrinter printer = new IrPrinter();
        printer.program(program);
        return printer.out.toString();
    }

    public static String print(Function function) {
        IrPrinter printer = new IrPrinter();
        printer.function(function);
        return printer.out.toString();
    }

    /** An instruction and its block, as they appear in the text of the function. */
    static String describe(Function function, Block block, Instr instr) {
        IrPrinter printer = new IrPrinter();
        printer.number(function);
        printer.out.append(printer.label(block)).append(": ");
        printer.instr(instr);
        return printer.out.toString();
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private void program(Program program) {
        for (Variable variable : program.variables()) {
            declare("", variable);
        }
        for (Program.Relocation relocation : program.relocations()) {
            out.append("relocate " + name(relocation.holder()) + " " + relocation.offset());
            out.append(" " + name(relocation.target()) + " " + relocation.addend() + "\n");
        }
        for (List<String> note : program.notes()) {
            out.append("note");
            for (String field : note) {
                out.append(' ').append(quoted(field));
            }
            out.append('\n');
        }
        for (Function function : program.functions()) {
            function(function);
        }
    }

    private void declare(String indent, Variable variable) {
        out.append(indent + word(variable.space()) + " " + name(variable));
        out.append(" size " + variable.size() + " align " + variable.alignment());
        Space pointee = variable.pointee();
        if (pointee != null) {
            out.append(" to ").append(word(pointee));
        }
        byte[] initializer = variable.initializer();
        if (initializer != null) {
            out.append(" = ").append(quoted(HexFormat.of().formatHex(initializer)));
        }
        out.append('\n');
    }

    private void number(Function function) {
        valueNumbers.clear();
        blockNumbers.clear();
        number(function.params());
        for (Block block : function.blocks()) {
            blockNumbers.put(block, blockNumbers.size());
            number(block.phis());
            number(block.body());
        }
    }

    private void number(List<Instr> instrs) {
        for (Instr instr : instrs) {
            if (instr.type() != Type.VOID) {
                valueNumbers.put(instr, valueNumbers.size());
            }
        }
    }

    private void function(Function function) {
        number(function);
        out.append(function.isKernel() ? "kernel " : "function ").append(symbol(function.name()));
        if (!function.isKernel()) {
            out.append(' ').append(word(function.result()));
        }
        for (Instr param : function.params()) {
            out.append(", " + value(param) + " " + word(param.type()));
        }
        out.append(" {\n");
        for (Variable variable : function.variables()) {
            declare("  ", variable);
        }
        for (Type slot : function.slots()) {
            out.append("  slot " + word(slot) + "\n");
        }
        for (Block block : function.blocks()) {
            out.append(label(block)).append(":\n");
            lines(block.phis());
            lines(block.body());
        }
        out.append("}\n");
        for (Variable variable : function.variables()) {
            variableNames.remove(variable);
            nameUses.merge(variable.name(), -1, Integer::sum);
        }
    }

    private void lines(List<Instr> instrs) {
        for (Instr instr : instrs) {
            out.append("  ");
            instr(instr);
            out.append('\n');
        }
    }

    private void instr(Instr instr) {
        Op op = instr.op();
        out.append(instr.type() == Type.VOID ? word(op) : value(instr) + " = " + word(op) + " " + word(instr.type()));
        if (hasImmediate(op)) {
            out.append(' ').append(instr.immediate());
        }
        Detail detail = instr.detail();
        if (detail != null) {
            out.append(' ').append(detail(detail));
        }
        List<String> operands = new ArrayList<>();
        for (int i = 0; i < instr.argCount(); i++) {
            boolean paired = op == Op.PHI && i < instr.blocks().size();
            operands.add((paired ? label(instr.blocks().get(i)) + " " : "") + value(instr.arg(i)));
        }
        if (op != Op.PHI) {
            for (Block target : instr.blocks()) {
                operands.add(label(target));
            }
        }
        if (!operands.isEmpty()) {
            out.append(' ').append(String.join(", ", operands));
        }
        if (instr.location().isKnown()) {
            out.append(" at " + quoted(instr.location().file()) + " "
                    + instr.location().line());
        }
    }

    static boolean hasImmediate(Op op) {
        return op == Op.GET
                || op == Op.SET
                || op == Op.BARRIER
                || op == Op.LIFETIME
                || op == Op.COUNT
                || op.form() == Op.Form.GRID_QUERY;
    }

    private String detail(Detail detail) {
        return switch (detail) {
            case Mark mark -> quoted(mark.text());
            case Probe probe -> probe.getClass().getSimpleName();
            case Access access -> word(access.space()) + " " + word(access.cell());
            case Atomic atomic -> word(atomic.space()) + " " + word(atomic.kind()) + " " + detail(atomic.ordering());
            case Ordering ordering -> word(ordering.order()) + " " + word(ordering.scope());
            case Space space -> word(space);
            case Variable variable -> name(variable);
            case Function callee -> symbol(callee.name());
        };
    }

    private String label(Block block) {
        Integer number = blockNumbers.get(block);
        return number == null ? "missing" + block.id() : "b" + number;
    }

    private String value(Instr value) {
        if (value.isConstant()) {
            return literal(value.type(), value.immediate()) + ":" + word(value.type());
        }
        Integer number = valueNumbers.get(value);
        return number == null ? "%missing" + value.id() : "%" + number;
    }

    private static String literal(Type type, long bits) {
        if (type == Type.F32) {
            float value = Float.intBitsToFloat((int) bits);
            return Float.isFinite(value) ? Float.toString(value) : "0x" + Integer.toHexString((int) bits);
        }
        if (type == Type.F64) {
            double value = Double.longBitsToDouble(bits);
            return Double.isFinite(value) ? Double.toString(value) : "0x" + Long.toHexString(bits);
        }
        return Long.toString(bits);
    }

    /** Variables may share a name, so the later ones in scope get a number after it. */
    private String name(Variable variable) {
        String name = variableNames.get(variable);
        if (name == null) {
            int use = nameUses.merge(variable.name(), 1, Integer::sum);
            name = symbol(variable.name()) + (use == 1 ? "" : "~" + use);
            variableNames.put(variable, name);
        }
        return name;
    }

    private static String symbol(String name) {
        boolean plain = !name.isEmpty();
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            plain &= Character.isLetterOrDigit(c) || c == '_' || c == '.' || c == '$';
        }
        return "@" + (plain ? name : quoted(name));
    }

    private static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '"' || c == '\\') {
                quoted.append('\\').append(HexFormat.of().toHexDigits((byte) c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('"').toString();
    }
}
