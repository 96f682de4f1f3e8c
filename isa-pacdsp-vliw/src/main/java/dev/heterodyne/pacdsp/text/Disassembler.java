package dev.heterodyne.pacdsp.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.pacdsp.image.Image;
import dev.heterodyne.pacdsp.image.Kernel;
import dev.heterodyne.pacdsp.isa.Operand;
import dev.heterodyne.pacdsp.isa.Operation;
import dev.heterodyne.pacdsp.isa.Packet;
import dev.heterodyne.pacdsp.isa.Register;
import dev.heterodyne.pacdsp.isa.Remark;
import dev.heterodyne.pacdsp.isa.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Prints an image as text that assembles to the same image. */
public final class Disassembler {
    private static final int LARGEST_DECIMAL = 0xffff;

    private final Image image;
    private final Map<Variable, String> variables = new LinkedHashMap<>();
    private final Set<String> names = new HashSet<>();
    private final Map<Remark, Integer> remarks = new LinkedHashMap<>();
    private final Map<Integer, List<String>> labels = new HashMap<>();

    private Disassembler(Image image) {
        this.image = image;
        image.labels()
                .forEach((name, packet) ->
                        labels.computeIfAbsent(packet, _ -> new ArrayList<>()).add(name));
    }

    public static String print(Image image) {
        return new Disassembler(image).text();
    }

    /** The labels and packets alone, each with its source line. */
    public static List<LaunchProfile.Row> listing(Image image) {
        var printer = new Disassembler(image);
        List<LaunchProfile.Row> rows = new ArrayList<>();
        Location line = Location.UNKNOWN;
        for (int pc = 0; pc < image.packets().size(); pc++) {
            Packet packet = image.packets().get(pc);
            for (Slot slot : Slot.ALL.reversed()) {
                Operation operation = packet.at(slot);
                line = operation != null && operation.remark().location().isKnown()
                        ? operation.remark().location().in(Location.Role.SOURCE)
                        : line;
            }
            for (String label : printer.labels.getOrDefault(pc, List.of())) {
                rows.add(new LaunchProfile.Row(line, label(label) + ":"));
            }
            rows.add(new LaunchProfile.Row(line, printer.packet(packet, false)));
        }
        return rows;
    }

    private String text() {
        image.data().variables().forEach(this::nameOf);
        var body = new StringBuilder();
        for (Kernel kernel : image.kernels()) {
            body.append(".entry %s, %s, %s, %d, %d"
                    .formatted(
                            quoted(kernel.name()),
                            label(kernel.entry()),
                            word(kernel.mode()),
                            kernel.stackBytes(),
                            kernel.itemBytes()));
            kernel.variables().forEach(variable -> body.append(", ").append(nameOf(variable)));
            body.append('\n');
        }
        code(body.append('\n'));
        var tables = new StringBuilder();
        remarks.forEach((remark, number) -> tables.append(".remark " + number + ", " + remark(remark) + "\n"));
        for (Program.Relocation relocation : image.data().relocations()) {
            tables.append(".relocate %s, %d, %s, %d\n"
                    .formatted(
                            nameOf(relocation.holder()),
                            relocation.offset(),
                            nameOf(relocation.target()),
                            relocation.addend()));
        }
        for (List<String> note : image.data().notes()) {
            tables.append(".note "
                    + String.join(", ", note.stream().map(Disassembler::quoted).toList()) + "\n");
        }
        var head = new StringBuilder(".version " + Assembler.VERSION + "\n");
        variables.forEach((variable, name) -> head.append(variable(variable, name)));
        return head + "\n" + body + "\n" + tables;
    }

    private void code(StringBuilder out) {
        for (int pc = 0; pc <= image.packets().size(); pc++) {
            for (String label : labels.getOrDefault(pc, List.of())) {
                out.append(label(label)).append(":\n");
            }
            if (pc < image.packets().size()) {
                out.append("    ").append(packet(image.packets().get(pc), true)).append('\n');
            }
        }
    }

    private String packet(Packet packet, boolean remarked) {
        var text = new StringJoiner(" | ", "{ ", " }");
        int used = 1;
        for (Slot slot : Slot.ALL) {
            used = packet.at(slot) == null ? used : slot.position() + 1;
        }
        for (Slot slot : Slot.ALL.subList(0, used)) {
            Operation operation = packet.at(slot);
            text.add(operation == null ? "NOP" : operation(operation, remarked));
        }
        return text.toString();
    }

    private String operation(Operation operation, boolean remarked) {
        String guard = operation.isGuarded() ? "(" + (operation.negated() ? "!" : "") + operation.guard() + ") " : "";
        var text = new StringJoiner(", ", guard + operation.opcode().mnemonic() + " ", "");
        operation.operands().forEach(operand -> text.add(operand(operand)));
        if (!remarked || operation.remark().equals(Remark.NONE)) {
            return text.toString().strip();
        }
        remarks.putIfAbsent(operation.remark(), remarks.size());
        return text.toString().strip() + " #" + remarks.get(operation.remark());
    }

    private String operand(Operand operand) {
        return switch (operand) {
            case Register register -> register.toString();
            case Operand.Constant(int value) ->
                Math.abs((long) value) <= LARGEST_DECIMAL ? Integer.toString(value) : "0x" + Integer.toHexString(value);
            case Operand.Label(String name) -> label(name);
            case Operand.Address(Variable variable, int addend, boolean upper) ->
                (upper ? "^" : "") + nameOf(variable) + (addend == 0 ? "" : " + " + addend);
        };
    }

    private static String label(String name) {
        return Tokens.isWord(name) && !Character.isDigit(name.charAt(0)) && Tokens.registerNamed(name) == null
                ? name
                : quoted(name);
    }

    private String nameOf(Variable variable) {
        return variables.computeIfAbsent(variable, _ -> {
            String plain = "@" + variable.name().replaceAll("[^\\w.]", "_")
                    + (variable.name().isEmpty() ? "_" : "");
            String name = plain;
            for (int number = variables.size(); !names.add(name); number++) {
                name = plain + "." + number;
            }
            return name;
        });
    }

    private static String variable(Variable variable, String name) {
        Space pointee = variable.pointee();
        byte[] initializer = variable.initializer();
        return ".variable %s, %s, %d, %d".formatted(name, word(variable.space()), variable.size(), variable.alignment())
                + (name.equals("@" + variable.name()) ? "" : ", name " + quoted(variable.name()))
                + (pointee == null ? "" : ", to " + word(pointee))
                + (initializer == null ? "" : ", bytes \"" + HexFormat.of().formatHex(initializer) + "\"")
                + "\n";
    }

    private String remark(Remark remark) {
        Location location = remark.location();
        String detail = switch (remark.detail()) {
            case Access access ->
                ", access, " + word(access.space()) + ", " + word(access.cell()) + ", " + access.alignment();
            case Atomic atomic ->
                ", atomic, " + word(atomic.space()) + ", " + word(atomic.kind()) + ", " + ordering(atomic.ordering());
            case Ordering ordering -> ", fence, " + ordering(ordering);
            case Variable variable -> ", variable, " + nameOf(variable);
            case null, default -> "";
        };
        return quoted(location.file()) + ", " + location.line() + ", " + word(location.role()) + detail;
    }

    private static String ordering(Ordering ordering) {
        return word(ordering.order()) + ", " + word(ordering.scope());
    }

    private static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    private static String quoted(String text) {
        var quoted = new StringBuilder("\"");
        for (byte each : text.getBytes(UTF_8)) {
            boolean plain = each >= ' ' && each <= '~' && each != '"' && each != '\\';
            quoted.append(
                    plain ? Character.toString(each) : "\\" + HexFormat.of().toHexDigits(each));
        }
        return quoted.append('"').toString();
    }
}
