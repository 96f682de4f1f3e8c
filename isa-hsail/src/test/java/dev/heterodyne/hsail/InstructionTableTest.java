package dev.heterodyne.hsail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.hsail.brig.BrigWriter;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Format;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Label;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.RegisterKind;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.hsail.table.InstructionTable;
import dev.heterodyne.hsail.table.Role;
import dev.heterodyne.hsail.table.Row;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

class InstructionTableTest {
    /** Each row with each value of each field, the others being as usual. */
    private static List<Instruction> variants(Row row) {
        List<Instruction> variants = new ArrayList<>();
        List<Field> fields = new ArrayList<>(row.instantiate().format().stored());
        fields.add(Field.TYPE);
        for (Field field : fields) {
            row.values(field).stream()
                    .limit(40)
                    .forEach(value -> variants.add(row.instantiate().set(field, value)));
        }
        return variants;
    }

    @Test
    void noRowHidesAnother() {
        for (Row row : InstructionTable.rows()) {
            for (Instruction instruction : variants(row)) {
                assertThat(InstructionTable.find(instruction))
                        .as(instruction.name())
                        .isSameAs(row);
            }
        }
    }

    @Test
    void hsailAsmEncodesAndSpellsEveryRowAsWeDo() throws Exception {
        var kernel = new Routine("&k", true, true);
        var label = new Label("@top");
        List<Symbol> spills = List.of(
                Symbol.scalar("%single", Segment.SPILL, DataType.U32),
                Symbol.scalar("%double", Segment.SPILL, DataType.U64));
        kernel.body().addAll(spills);
        kernel.body().add(label);
        for (Row row : InstructionTable.rows()) {
            for (Instruction instruction : variants(row)) {
                // These two need an arg block, and RoundTripTest has one.
                if (row.opcode() != Opcode.CALL && instruction.get(Field.SEGMENT) != Segment.ARG.number()) {
                    instruction.setOperands(row.roles().stream()
                            .map(role -> operand(role, instruction, label, spills))
                            .toList());
                    kernel.body().add(instruction);
                }
            }
        }
        byte[] brig = BrigWriter.write(new HsailModule("&m", List.of(kernel)));
        assertThat(Disassembler.print(HsailAsm.reassemble(brig))).isEqualTo(Disassembler.print(brig));
        assertThat(Sketch.lift(brig).functions()).hasSize(1);
    }

    private static Operand operand(Role role, Instruction instruction, Label label, List<Symbol> spills) {
        return switch (role) {
            case DIMENSION -> new Operand.Constant(DataType.U32, 2);
            case ADDRESS ->
                new Operand.Address(null, register(instruction.segment().addressType()), 16);
            case VARIABLE -> Operand.Address.of(spills.get(instruction.type().bytes() / 8));
            case LABEL -> new Operand.Reference(label);
            default -> register(role.typeIn(instruction));
        };
    }

    private static Operand.Register register(DataType type) {
        return new Operand.Register(RegisterKind.holding(type.carrier()), 1);
    }

    @Test
    void numbersAreThoseOfBrigH() throws Exception {
        Path header = Path.of("/usr/include/hsa/Brig.h");
        Assumptions.assumeTrue(Files.exists(header), "Brig.h is not installed (Debian's libhsa-runtime-dev)");
        Map<String, Integer> numbers = new HashMap<>();
        Matcher constant =
                Pattern.compile("BRIG_(\\w+)\\s*= (0x\\p{XDigit}+|\\d+)").matcher(Files.readString(header));
        while (constant.find()) {
            numbers.put(constant.group(1), Integer.decode(constant.group(2)));
        }
        Map<String, Integer> ours = new HashMap<>();
        Arrays.stream(Opcode.values()).forEach(opcode -> ours.put("OPCODE_" + opcode, opcode.number()));
        Arrays.stream(DataType.values()).forEach(type -> ours.put("TYPE_" + type, type.number()));
        Arrays.stream(Segment.values()).forEach(segment -> ours.put("SEGMENT_" + segment, segment.number()));
        Arrays.stream(Format.values()).forEach(format -> ours.put("KIND_INST_" + format, format.kind()));
        Arrays.stream(RegisterKind.values()).forEach(kind -> ours.put("REGISTER_KIND_" + kind, kind.number()));
        Map.of(
                        Field.COMPARE,
                        "COMPARE_",
                        Field.OPERATION,
                        "ATOMIC_",
                        Field.WIDTH,
                        "WIDTH_",
                        Field.ALIGN,
                        "ALIGNMENT_",
                        Field.TYPE,
                        "TYPE_")
                .forEach((field, prefix) -> {
                    for (int value = 0; value < field.limit(); value++) {
                        ours.put(prefix + field.spelling(value).toUpperCase(Locale.ROOT), value);
                    }
                });
        assertThat(numbers).containsAllEntriesOf(ours);
    }
}
