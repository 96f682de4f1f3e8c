package dev.heterodyne.hsail.text;

import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Fbarrier;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Label;
import dev.heterodyne.hsail.model.Linkable;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Property;
import dev.heterodyne.hsail.model.RegisterKind;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Prints a module as HSAIL text, laid out as HSAILasm does it so that the two can be compared. */
public final class HsailPrinter {
    /** A listing that is only there to be quoted from has no need of long arrays. */
    private static final int LISTED_BYTES = 16;

    private final StringBuilder text = new StringBuilder();
    private final boolean numbers;
    private final boolean large;
    private int depth;
    private int line = 1;

    private HsailPrinter(HsailModule module, boolean numbers) {
        this.numbers = numbers;
        large = module.header().large();
    }

    /** One of the module's instructions, on one line. */
    public static String print(HsailModule module, Instruction instruction) {
        var printer = new HsailPrinter(module, false);
        printer.instruction(instruction);
        return printer.text.toString().replace('\t', ' ');
    }

    public static String print(HsailModule module) {
        var printer = new HsailPrinter(module, false);
        module.entries().forEach(printer::statement);
        return printer.text.toString();
    }

    /** The same with arrays cut short, and gives each instruction the number of the line that it is printed on. */
    public static String printNumbering(HsailModule module) {
        var printer = new HsailPrinter(module, true);
        module.entries().forEach(printer::statement);
        return printer.text.toString();
    }

    private void newLine(int indent) {
        text.append('\n').repeat('\t', indent);
        line++;
    }

    private void statement(Statement statement) {
        if (statement instanceof Label
                || (statement instanceof Routine routine
                        && (routine.isKernel() || routine.kind() == Routine.Kind.FUNCTION))) {
            newLine(0);
        }
        depth -= statement == Statement.ArgBlock.END ? 1 : 0;
        text.repeat('\t', statement instanceof Label ? 0 : depth);
        depth += statement == Statement.ArgBlock.START ? 1 : 0;
        switch (statement) {
            case Instruction instruction -> instruction(instruction);
            case Label label -> text.append(label.name()).append(':');
            case Symbol symbol -> variable(symbol);
            case Routine routine -> routine(routine);
            case Fbarrier fbarrier -> linkage(fbarrier).append("fbarrier ").append(fbarrier.name());
            case HsailModule.Header header ->
                text.append("module " + header.name() + ":1:0:" + (header.fullProfile() ? "$full:" : "$base:")
                        + (header.large() ? "$large:$" : "$small:$") + Field.ROUND.spelling(header.rounding()));
            case Statement.SourceLine source ->
                text.append("loc " + Integer.toUnsignedString(source.line())
                        + (source.column() == 1 ? " " : " " + Integer.toUnsignedString(source.column()) + " ")
                        + Literals.quoted(Operand.Text.of(source.file())));
            case Statement.Pragma pragma -> {
                text.append("pragma ");
                for (int i = 0; i < pragma.operands().size(); i++) {
                    text.append(i == 0 ? "" : ", ");
                    Operand operand = pragma.operands().get(i);
                    boolean obvious = operand instanceof Operand.Constant constant
                            && (constant.type() == DataType.U64
                                    || constant.type().isFloat());
                    operand(operand, !obvious);
                }
            }
            case Statement.Control control -> control(control);
            case Statement.Extension extension ->
                text.append("extension ").append(Literals.quoted(Operand.Text.of(extension.name())));
            case Statement.Comment comment ->
                comment.text().chars().forEach(c -> text.append(c >= ' ' && c <= '~' ? (char) c : '.'));
            case Statement.ArgBlock brace -> text.append(brace == Statement.ArgBlock.START ? '{' : '}');
        }
        text.append(
                statement instanceof Label
                                || statement instanceof Statement.Comment
                                || statement instanceof Statement.ArgBlock
                        ? ""
                        : ";");
        newLine(0);
    }

    private void control(Statement.Control control) {
        text.append(control.kind().spelling());
        for (int i = 0; i < control.operands().size(); i++) {
            text.append(i == 0 ? " " : ", ");
            text.append(
                    control.operands().get(i) instanceof Operand.Constant constant
                            ? Literals.withoutSign(constant)
                            : "WAVESIZE");
        }
    }

    private StringBuilder linkage(Linkable linkable) {
        return text.append(linkable.isDeclaration() ? "decl " : "").append(linkable.isExported() ? "prog " : "");
    }

    private void routine(Routine routine) {
        linkage(routine).append(routine.kind().spelling()).append(' ').append(routine.name());
        if (!routine.isKernel()) {
            formals(routine.outputs());
        }
        formals(routine.inputs());
        if (routine.hasBody()) {
            newLine(0);
            text.append('{');
            newLine(0);
            depth++;
            routine.body().forEach(this::statement);
            depth--;
            text.append('}');
        }
    }

    private void formals(List<Symbol> symbols) {
        text.append('(');
        for (int i = 0; i < symbols.size(); i++) {
            text.append(i == 0 ? "" : ",");
            if (symbols.size() > 1) {
                newLine(1);
            }
            variable(symbols.get(i));
        }
        text.append(')');
    }

    private void variable(Symbol symbol) {
        linkage(symbol)
                .append(symbol.isPerAgent() && symbol.segment() != Segment.READONLY ? "alloc(agent) " : "")
                .append(symbol.alignment() == symbol.type().bytes() ? "" : "align(" + symbol.alignment() + ") ")
                .append(symbol.isConstant() ? "const " : "")
                .append(symbol.segment().spelling() + "_" + symbol.type().spelling())
                .append(symbol.name().isEmpty() ? "" : " " + symbol.name())
                .append(
                        symbol.hasOpenSize()
                                ? "[]"
                                : symbol.isArray() ? "[" + Long.toUnsignedString(symbol.length()) + "]" : "");
        Operand initializer = symbol.initializer();
        if (initializer != null) {
            text.append(" = ");
            operand(initializer, false);
        }
    }

    private void instruction(Instruction instruction) {
        if (numbers) {
            instruction.setLine(line);
        }
        text.append(instruction.name());
        List<Operand> operands = new ArrayList<>(instruction.operands());
        boolean calls = !operands.isEmpty() && operands.getFirst() instanceof Operand.Arguments;
        if (calls) {
            Collections.swap(operands, 0, 1);
        }
        for (int i = 0; i < operands.size(); i++) {
            text.append(i == 0 ? "\t" : calls || instruction.opcode() == Opcode.SBR ? " " : ", ");
            operand(operands.get(i), false);
        }
    }

    /** A number is typed by writing its type around it. */
    private void operand(Operand operand, boolean typed) {
        switch (operand) {
            case Operand.Register register ->
                text.append(register.kind().prefix()).append(register.number());
            case Operand.Constant constant ->
                text.append(
                        typed && (constant.type().isInteger() || constant.type().isFloat())
                                ? constant.type().spelling() + "(" + Literals.spell(constant) + ")"
                                : Literals.spell(constant.type(), constant.bytes(), 0));
            case Operand.Bytes bytes -> {
                text.append(bytes.array() ? bytes.type().spelling() + "[](" : "");
                for (int at = 0;
                        at < (numbers ? Math.min(bytes.bytes().length, LISTED_BYTES) : bytes.bytes().length);
                        at += bytes.type().bytes()) {
                    text.append(at == 0 ? "" : ", ").append(Literals.spell(bytes.type(), bytes.bytes(), at));
                }
                text.append(bytes.array() ? ")" : "");
            }
            case Operand.Address address -> address(address);
            case Operand.Reference reference -> text.append(reference.target().name());
            case Operand.Arguments arguments -> names(arguments.symbols(), "(", ")");
            case Operand.Targets list -> names(list.targets(), "[", "]");
            case Operand.Text string -> text.append(Literals.quoted(string));
            case Operand.WaveSize _ -> text.append("WAVESIZE");
            case Operand.Align align ->
                text.append("align(").append(align.bytes()).append(')');
            case Operand.Opaque opaque -> opaque(opaque);
            case Operand.Aggregate list -> aggregate(list);
            case Operand.Vector vector -> {
                for (int i = 0; i < vector.elements().size(); i++) {
                    text.append(i == 0 ? "(" : ", ");
                    operand(vector.elements().get(i), false);
                }
                text.append(')');
            }
        }
    }

    private void names(List<? extends Named> list, String open, String close) {
        text.append(list.stream().map(Named::name).collect(Collectors.joining(", ", open, close)));
    }

    private void aggregate(Operand.Aggregate list) {
        boolean mixed = list.type() == DataType.NONE;
        boolean several = list.elements().size() > 1;
        text.append(mixed ? "{" : list.type().spelling() + "[](");
        for (int i = 0; i < list.elements().size(); i++) {
            text.append(i == 0 ? "" : ", ");
            if (several) {
                newLine(depth + 1);
            }
            operand(list.elements().get(i), true);
        }
        if (several) {
            newLine(0);
        }
        text.repeat('\t', mixed ? 0 : depth).append(mixed ? '}' : ')');
    }

    private void opaque(Operand.Opaque opaque) {
        var list = new StringJoiner(", ", opaque.type().spelling() + "(", ")");
        for (Property property : Property.of(opaque.type())) {
            long value = opaque.get(property);
            if (value != 0 || !property.isSize()) {
                list.add(property.spelling() + " = "
                        + (property.isSize()
                                ? Long.toUnsignedString(value)
                                : property.words().get((int) value)));
            }
        }
        text.append(list);
    }

    private void address(Operand.Address address) {
        Symbol symbol = address.symbol();
        Operand.Register register = address.register();
        boolean narrow = register != null
                ? register.kind() == RegisterKind.SINGLE
                : symbol != null && symbol.segment().addressBytes(large) == Integer.BYTES;
        long offset = narrow ? (int) address.offset() : address.offset();
        text.append(symbol == null ? "" : "[" + symbol.name() + "]");
        if (register != null) {
            text.append("[" + register.kind().prefix() + register.number() + (offset > 0 ? "+" : "")
                    + (offset == 0 ? "" : offset) + "]");
        } else if (symbol == null || offset != 0) {
            text.append('[')
                    .append(symbol == null ? Long.toUnsignedString(offset) : Long.toString(offset))
                    .append(']');
        }
    }
}
