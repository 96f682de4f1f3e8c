package dev.heterodyne.ncube.assembly;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.ncube.isa.Instruction;
import dev.heterodyne.ncube.isa.Operand;
import dev.heterodyne.ncube.isa.OperandSyntax;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Writes definitions as the text that {@link AssemblyParser} reads. */
public final class Listing {
    private static final String INDENT = "        ";
    private static final int BYTES_IN_A_LINE = 16;

    private Listing() {}

    public static String of(List<Definition> definitions) {
        StringBuilder text = new StringBuilder();
        for (Definition definition : definitions) {
            text.append(definition.isFunction() ? ".function " : ".variable ")
                    .append(OperandSyntax.printName(definition.name()))
                    .append(',')
                    .append(definition.binding().name().toLowerCase(Locale.ROOT))
                    .append(definition.isFunction() ? "" : "," + definition.alignment())
                    .append('\n');
            for (Statement statement : definition.body()) {
                text.append(statement instanceof Statement.Label ? "" : INDENT)
                        .append(print(statement))
                        .append('\n');
            }
            text.append('\n');
        }
        return text.toString();
    }

    private static String print(Statement statement) {
        return switch (statement) {
            case Statement.Label(String name) -> OperandSyntax.printName(name) + ":";
            case Statement.Code(Instruction instruction) -> instruction.toString();
            case Statement.Line(Location location) ->
                ".line \"" + location.file().replaceAll("[\"\\p{Cntrl}]", "?") + "\"," + location.line();
            case Statement.Frame(int bytes) -> ".frame " + bytes;
            case Statement.Bytes(byte[] bytes) -> printBytes(bytes);
            case Statement.Zeros(int count) -> ".zero " + count;
            case Statement.Word(Operand constant) -> ".word " + OperandSyntax.printSum(constant);
        };
    }

    private static String printBytes(byte[] bytes) {
        StringJoiner lines = new StringJoiner("\n" + INDENT);
        HexFormat format = HexFormat.ofDelimiter(",").withPrefix("0x");
        for (int at = 0; at < bytes.length; at += BYTES_IN_A_LINE) {
            lines.add(".byte " + format.formatHex(bytes, at, Math.min(at + BYTES_IN_A_LINE, bytes.length)));
        }
        return lines.toString();
    }
}
