package dev.heterodyne.ncube.link;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.ncube.isa.DataType;
import dev.heterodyne.ncube.isa.Encoding;
import dev.heterodyne.ncube.isa.Instruction;
import dev.heterodyne.ncube.isa.Operand;
import dev.heterodyne.ncube.isa.Operation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Prints an image's code, with its names and source lines. */
public final class Disassembler {
    private final Image image;
    private final Map<Integer, String> names = new HashMap<>();

    private Disassembler(Image image) {
        this.image = image;
        for (Image.Symbol symbol : image.symbols()) {
            names.put(symbol.address(), symbol.name());
        }
    }

    /** One instruction, with its bytes in hexadecimal. */
    public record Entry(long address, Location location, String bytes, String instruction) {}

    public static List<Entry> entriesOf(Image image) {
        return new Disassembler(image).entries();
    }

    public static String print(Image image) {
        Disassembler disassembler = new Disassembler(image);
        StringBuilder text = new StringBuilder();
        Location shown = Location.UNKNOWN;
        for (Entry entry : disassembler.entries()) {
            String name = disassembler.names.get((int) entry.address);
            if (name != null) {
                text.append(text.isEmpty() ? "" : "\n").append(name).append(":\n");
            }
            if (entry.location.isKnown() && !entry.location.equals(shown)) {
                text.append("; ").append(entry.location).append('\n');
            }
            shown = entry.location;
            text.append("%08x  %-22s  %s\n".formatted(entry.address, entry.bytes, entry.instruction));
        }
        return text.toString();
    }

    private List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        for (ByteBuffer in = ByteBuffer.wrap(image.text()); in.hasRemaining(); ) {
            int start = in.position();
            long address = Image.TEXT_START + start;
            Instruction instruction = Encoding.read(in);
            if (instruction == null) {
                in.position(start + 1);
            }
            String bytes = HexFormat.of().formatHex(image.text(), start, in.position());
            String text = instruction == null
                    ? ".byte 0x" + bytes
                    : named(instruction, address).toString();
            entries.add(new Entry(address, image.rowAt(address).location(), bytes, text));
        }
        return entries;
    }

    private Instruction named(Instruction instruction, long address) {
        List<Operand> operands = new ArrayList<>();
        for (Operand operand : instruction.operands()) {
            int index = operands.size();
            long target =
                    instruction.opcode().use(index) == Operation.Use.ADDRESS ? instruction.fixedTarget(address) : -1;
            Operand plain = target < 0 ? operand : Operand.offset(Operand.NO_BASE, (int) target);
            boolean isAddress = plain.isInMemory() || instruction.opcode().type(index) == DataType.WORD;
            String name = isAddress ? names.get((int) plain.value()) : null;
            operands.add(name == null ? plain : new Operand(plain.mode(), plain.register(), 0, name));
        }
        return new Instruction(instruction.opcode(), operands);
    }
}
