package dev.heterodyne.hsail.text;

import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Label;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/** Prints a module as HSAIL text. */
public final class HsailPrinter {
    private static final String INDENT = "    ";
    private static final int ELEMENTS_PER_LINE = 16;
    private static final HexFormat HEX = HexFormat.of();

    private final StringBuilder text = new StringBuilder();

    private HsailPrinter() {}

    public static String print(HsailModule module) {
        var printer = new HsailPrinter();
        printer.line(0, "module " + module.name() + ":1:0:$full:$large:$near;");
        printer.statements(module.entries(), 0);
        return printer.text.toString();
    }

    private void line(int depth, String line) {
        text.repeat(INDENT, depth).append(line).append('\n');
    }

    private void statements(List<Statement> statements, int outerDepth) {
        int depth = outerDepth;
        for (Statement statement : statements) {
            switch (statement) {
                case Instruction instruction -> line(depth, instruction(instruction) + ";");
                case Label label -> line(0, label.name() + ":");
                case Symbol symbol -> line(depth, declaration(symbol) + initializer(symbol) + ";");
                case Routine routine -> routine(routine);
                case Statement.SourceLine source ->
                    line(depth, "loc " + source.line() + " " + quoted(source.file()) + ";");
                case Statement.Pragma pragma -> line(depth, pragma(pragma) + ";");
                case Statement.ArgBlock.START -> line(depth++, "{");
                case Statement.ArgBlock.END -> line(--depth, "}");
            }
        }
    }

    private void routine(Routine routine) {
        String head = routine.isKernel()
                ? "kernel " + routine.name()
                : "function " + routine.name() + formals(routine.outputs(), "");
        line(0, "\n" + (routine.isExported() ? "prog " : "") + head + formals(routine.inputs(), "\n" + INDENT));
        line(0, "{");
        statements(routine.body(), 1);
        line(0, "};");
    }

    private static String formals(List<Symbol> symbols, String lead) {
        var list = new StringJoiner(",", "(", ")");
        for (Symbol symbol : symbols) {
            list.add(lead + declaration(symbol));
        }
        return list.toString();
    }

    private static String declaration(Symbol symbol) {
        return (symbol.isExported() ? "prog " : "")
                + (symbol.alignment() == symbol.type().bytes() ? "" : "align(" + symbol.alignment() + ") ")
                + symbol.segment().spelling() + "_" + symbol.type().spelling() + " " + symbol.name()
                + (symbol.isArray() ? "[" + symbol.length() + "]" : "");
    }

    private static String initializer(Symbol symbol) {
        byte[] bytes = symbol.initializer();
        DataType type = symbol.type().stored();
        if (bytes == null) {
            return "";
        } else if (!symbol.isArray()) {
            return " = " + constant(Operand.Constant.at(bytes, 0, type));
        }
        var elements = new StringJoiner(",", " = " + type.spelling() + "[](", ")");
        for (int i = 0; i < symbol.length(); i++) {
            String lead = i % ELEMENTS_PER_LINE == 0 ? "\n" + INDENT : " ";
            elements.add(lead + constant(Operand.Constant.at(bytes, i * type.bytes(), type)));
        }
        return elements.toString();
    }

    private static String pragma(Statement.Pragma pragma) {
        var list = new StringJoiner(", ", "pragma ", "");
        for (Operand operand : pragma.operands()) {
            list.add(operand(operand, DataType.NONE));
        }
        return list.toString();
    }

    private static String instruction(Instruction instruction) {
        if (instruction.opcode() == Opcode.CALL) {
            return "call " + operand(instruction.operand(1), DataType.NONE)
                    + operand(instruction.operand(0), DataType.NONE) + operand(instruction.operand(2), DataType.NONE);
        }
        var list = new StringJoiner(", ", instruction.name() + " ", "").setEmptyValue(instruction.name());
        for (Operand operand : instruction.operands()) {
            boolean isAddress = operand instanceof Operand.Address;
            list.add(operand(operand, isAddress ? instruction.segment().addressType() : DataType.NONE));
        }
        return list.toString();
    }

    private static String operand(Operand operand, DataType addressType) {
        return switch (operand) {
            case Operand.Register register -> register.kind().prefix() + register.number();
            case Operand.Constant constant -> constant(constant);
            case Operand.Address address -> address(address, addressType);
            case Operand.Reference reference -> reference.target().name();
            case Operand.Text string -> quoted(string.text());
            case Operand.Arguments arguments ->
                "("
                        + String.join(
                                ", ",
                                arguments.symbols().stream().map(Symbol::name).toList()) + ")";
        };
    }

    /** Floats are written as their bits, the one form that keeps every NaN. */
    private static String constant(Operand.Constant constant) {
        long bits = constant.bits();
        return switch (constant.type()) {
            case F16 -> "0H" + HEX.toHexDigits((short) bits);
            case F32 -> "0F" + HEX.toHexDigits((int) bits);
            case F64 -> "0D" + HEX.toHexDigits(bits);
            case S8, S16, S32, S64 -> Long.toString(bits);
            default -> bits >>> 24 == 0 ? Long.toString(bits) : "0x" + Long.toHexString(bits);
        };
    }

    private static String address(Operand.Address address, DataType type) {
        Symbol symbol = address.symbol();
        Operand.Register register = address.register();
        String base = symbol == null ? "" : "[" + symbol.name() + "]";
        long offset = type == DataType.U32 ? (int) address.offset() : address.offset();
        if (register == null) {
            return symbol != null && offset == 0 ? base : base + "[" + offset + "]";
        }
        String displacement = offset > 0 ? "+" + offset : offset < 0 ? Long.toString(offset) : "";
        return base + "[" + operand(register, type) + displacement + "]";
    }

    /** An octal escape ends after three digits, whereas a hexadecimal one would swallow the digits that follow. */
    private static String quoted(String string) {
        var quoted = new StringBuilder("\"");
        for (byte b : string.getBytes(StandardCharsets.UTF_8)) {
            if (b == '"' || b == '\\') {
                quoted.append('\\').append((char) b);
            } else if (b >= ' ' && b <= '~') {
                quoted.append((char) b);
            } else {
                quoted.append('\\').append(b >> 6 & 3).append(b >> 3 & 7).append(b & 7);
            }
        }
        return quoted.append('"').toString();
    }
}
