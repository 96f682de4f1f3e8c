package dev.heterodyne.ncube.link;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.ncube.assembly.Definition;
import dev.heterodyne.ncube.assembly.Statement;
import dev.heterodyne.ncube.isa.Encoding;
import dev.heterodyne.ncube.isa.Instruction;
import dev.heterodyne.ncube.isa.Opcode;
import dev.heterodyne.ncube.isa.Operand;
import dev.heterodyne.ncube.isa.Operation;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Assembles one definition. Labels are reached relative to the PC, in the shortest form that will do. */
public final class Assembler {
    private static final int MAX_BYTES = 1 << 30;

    private final Definition definition;
    private final Map<String, Integer> labels = new HashMap<>();
    /** Where each statement started in the pass before. Distances only grow from pass to pass, so they settle. */
    private final int[] earlierStarts;

    private final List<Section.Relocation> relocations = new ArrayList<>();
    private final List<Row> rows = new ArrayList<>();
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private long size;

    private Assembler(Definition definition) {
        this.definition = definition;
        earlierStarts = new int[definition.body().size()];
        for (int i = 0; i < earlierStarts.length; i++) {
            if (definition.body().get(i) instanceof Statement.Label(String name)) {
                labels.put(name, i);
            }
        }
    }

    public static List<Section> assemble(List<Definition> definitions) throws CompileException {
        List<Section> sections = new ArrayList<>();
        for (Definition definition : definitions) {
            sections.add(new Assembler(definition).settle());
        }
        return sections;
    }

    private Section settle() throws CompileException {
        for (int[] starts = pass(); !labels.isEmpty() && !Arrays.equals(starts, earlierStarts); starts = pass()) {
            System.arraycopy(starts, 0, earlierStarts, 0, starts.length);
        }
        return new Section(
                definition.name(),
                definition.binding(),
                definition.isFunction(),
                definition.alignment(),
                (int) size,
                bytes.toByteArray(),
                relocations,
                rows);
    }

    private int[] pass() throws CompileException {
        relocations.clear();
        rows.clear();
        bytes.reset();
        size = 0;
        if (definition.isFunction()) {
            rows.add(new Row(0, Location.UNKNOWN, 0));
        }
        int[] starts = new int[earlierStarts.length];
        for (int i = 0; i < starts.length; i++) {
            starts[i] = (int) size;
            switch (definition.body().get(i)) {
                case Statement.Label _ -> {}
                case Statement.Code(Instruction instruction) -> write(encode(instruction, earlierStarts[i]));
                case Statement.Line(Location location) ->
                    note(location, lastRow().frameBytes());
                case Statement.Frame(int frameBytes) -> note(lastRow().location(), frameBytes);
                case Statement.Bytes(byte[] given) -> write(given);
                case Statement.Zeros(int count) -> size += count;
                case Statement.Word(Operand constant) -> {
                    relocate(constant, 0);
                    write(ByteBuffer.allocate(Integer.BYTES)
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .putInt((int) constant.value())
                            .array());
                }
            }
            if (size > MAX_BYTES) {
                throw new CompileException(
                        "error: '" + definition.name() + "' takes more than " + MAX_BYTES + " bytes\n");
            }
        }
        return starts;
    }

    private Row lastRow() {
        return Row.find(rows, Integer.MAX_VALUE);
    }

    private void note(Location location, int frameBytes) {
        if (!rows.isEmpty() && rows.getLast().offset() == size) {
            rows.removeLast();
        }
        rows.add(new Row((int) size, location, frameBytes));
    }

    private void write(byte[] more) {
        bytes.writeBytes(new byte[(int) size - bytes.size()]);
        bytes.writeBytes(more);
        size += more.length;
    }

    private byte[] encode(Instruction instruction, int earlierStart) {
        Opcode opcode = instruction.opcode();
        ByteBuffer out = ByteBuffer.allocate(Encoding.MAX_BYTES).put((byte) opcode.code);
        for (int i = 0; i < opcode.operandCount(); i++) {
            Operand operand = instruction.operand(i);
            Integer label = operand.register() == Operand.NO_BASE ? labels.get(operand.symbol()) : null;
            if (label != null) {
                int distance = (int) (earlierStarts[label] - earlierStart + operand.value());
                boolean isTarget = opcode.use(i) == Operation.Use.ADDRESS && operand.mode() == Operand.Mode.OFFSET;
                operand = isTarget && Encoding.isLiteral(distance)
                        ? Operand.constant(distance)
                        : new Operand(operand.mode(), Operand.PC, distance);
            }
            Encoding.write(operand, opcode.type(i), out);
            relocate(operand, out.position() - Integer.BYTES);
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    private void relocate(Operand operand, int within) {
        String symbol = operand.symbol();
        if (symbol != null) {
            relocations.add(new Section.Relocation((int) size + within, symbol));
        }
    }
}
