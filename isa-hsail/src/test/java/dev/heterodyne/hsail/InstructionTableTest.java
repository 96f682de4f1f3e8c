package dev.heterodyne.hsail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.hsail.brig.BrigWriter;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Format;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.RegisterKind;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.table.InstructionTable;
import dev.heterodyne.hsail.table.Row;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

class InstructionTableTest {
    @Test
    void noRowHidesAnother() {
        for (Opcode opcode : Opcode.values()) {
            for (Row row : InstructionTable.rows(opcode)) {
                for (Instruction instruction : EveryInstruction.variants(opcode, row)) {
                    assertThat(InstructionTable.find(instruction))
                            .as(instruction.name())
                            .isSameAs(row);
                }
            }
        }
    }

    @Test
    void hsailAsmEncodesAndSpellsEveryRowAsWeDo() throws Exception {
        byte[] brig = BrigWriter.write(EveryInstruction.module());
        String text = Disassembler.print(brig);
        assertThat(HsailAsm.disassemble(brig)).isEqualTo(text);
        assertThat(Disassembler.print(HsailAsm.assemble(text))).isEqualTo(text);
        assertThat(Disassembler.print(Assembler.assemble(text.getBytes(StandardCharsets.UTF_8), "all.hsail")))
                .isEqualTo(text);
    }

    @Test
    void everyRowLiftsToWellFormedIr() throws Exception {
        assertThat(Sketch.lift(BrigWriter.write(EveryInstruction.module())).functions())
                .hasSizeGreaterThan(130);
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
        Arrays.stream(DataType.values())
                .filter(type -> !type.isPacked())
                .forEach(type -> ours.put("TYPE_" + type, type.number()));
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
                        Field.GEOMETRY,
                        "GEOMETRY_",
                        Field.IMAGE_QUERY,
                        "IMAGE_QUERY_")
                .forEach((field, prefix) -> {
                    for (int value = 0; value < field.limit(); value++) {
                        ours.put(prefix + field.spelling(value).toUpperCase(Locale.ROOT), value);
                    }
                });
        assertThat(numbers).containsAllEntriesOf(ours);
    }
}
