package dev.heterodyne.hsail;

import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Fbarrier;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Label;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.RegisterKind;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.hsail.table.InstructionTable;
import dev.heterodyne.hsail.table.Role;
import dev.heterodyne.hsail.table.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A module with a kernel for each opcode, made from the instruction table. */
final class EveryInstruction {
    private final Routine callee = new Routine("&f", Routine.Kind.INDIRECT_FUNCTION, false, false);
    private final Routine signature = new Routine("&s", Routine.Kind.SIGNATURE, false, false);
    private final Fbarrier fbarrier = new Fbarrier("&b");
    private Label label;
    private Symbol spill;

    /** Each value of each field of a row, the others being at their greatest. */
    static List<Instruction> variants(Opcode opcode, Row row) {
        List<Field> fields = new ArrayList<>(row.format().stored());
        fields.add(Field.TYPE);
        List<Instruction> variants = new ArrayList<>();
        for (Field varied : fields) {
            for (int value : values(row, varied)) {
                var instruction = new Instruction(opcode, row.format());
                fields.forEach(
                        field -> instruction.set(field, values(row, field).getLast()));
                variants.add(instruction.set(varied, value));
            }
        }
        return variants;
    }

    private static List<Integer> values(Row row, Field field) {
        return IntStream.range(0, field.limit())
                .filter(value -> row.allows(field, value))
                .limit(40)
                .boxed()
                .toList();
    }

    static HsailModule module() {
        return new EveryInstruction().build();
    }

    private HsailModule build() {
        List<Statement> entries =
                new ArrayList<>(List.of(new Statement.Extension("IMAGE"), callee, signature, fbarrier));
        for (Opcode opcode : Opcode.values()) {
            var kernel = new Routine("&k_" + opcode.mnemonic(), Routine.Kind.KERNEL, true, false);
            label = new Label("@top");
            spill = new Symbol("%spill", Segment.SPILL, DataType.U64, true, 8, 8);
            kernel.body().addAll(List.of(spill, label));
            for (Row row : InstructionTable.rows(opcode)) {
                variants(opcode, row).stream()
                        .filter(EveryInstruction::suitsTheLargeModel)
                        .forEach(instruction -> {
                            instruction.setOperands(row.roles().stream()
                                    .map(role -> operand(role, instruction))
                                    .toList());
                            kernel.body()
                                    .addAll(
                                            row.roles().contains(Role.OUTPUTS)
                                                    ? List.of(
                                                            Statement.ArgBlock.START,
                                                            instruction,
                                                            Statement.ArgBlock.END)
                                                    : List.of(instruction));
                        });
            }
            entries.add(kernel);
        }
        return HsailModule.of("&m", entries);
    }

    /** Gives addresses and signals the sizes that they must have. */
    private static boolean suitsTheLargeModel(Instruction instruction) {
        switch (instruction.opcode()) {
            case LDA, NULLPTR ->
                instruction.set(Field.TYPE, instruction.segment().addressType().number());
            case STOF -> instruction.set(Field.TYPE, "u64").set(Field.SOURCE_TYPE, "u32");
            case FTOS -> instruction.set(Field.TYPE, "u32").set(Field.SOURCE_TYPE, "u64");
            case SEGMENTP -> instruction.set(Field.SOURCE_TYPE, "u64");
            case ICALL, KERNARGBASEPTR, SIGNAL, SIGNALNORET -> {
                return instruction.type().bytes() == 8 && instruction.sourceType() != DataType.SIG32;
            }
            default -> {}
        }
        // Arg variables and spilled signals need definitions of their own.
        String segment = instruction.spelling(Field.SEGMENT);
        return instruction.type() != DataType.SIG32
                && !segment.equals("arg")
                && !(segment.equals("spill") && instruction.type().compareTo(DataType.B128) > 0);
    }

    private Operand operand(Role role, Instruction instruction) {
        return switch (role) {
            case DIMENSION, BYTE, MASK -> new Operand.Constant(DataType.U32, 2);
            case ADDRESS ->
                new Operand.Address(
                        instruction.segment() == Segment.SPILL ? spill : null,
                        register(instruction.segment().addressType(), 1),
                        16);
            case LABEL -> new Operand.Reference(label);
            case LABELS -> new Operand.Targets(List.of(label, label));
            case CALLEE -> new Operand.Reference(callee);
            case CALLEES -> new Operand.Targets(List.of(callee));
            case SIGNATURE -> new Operand.Reference(signature);
            case NAMED_FBARRIER -> new Operand.Reference(fbarrier);
            case OUTPUTS, INPUTS -> new Operand.Arguments(List.of());
            default ->
                role.length(instruction) <= 1
                        ? register(role.typeIn(instruction), 1)
                        : new Operand.Vector(IntStream.range(0, role.length(instruction))
                                .<Operand>mapToObj(i -> register(role.typeIn(instruction), i))
                                .toList());
        };
    }

    private static Operand.Register register(DataType type, int number) {
        return new Operand.Register(RegisterKind.holding(type), number);
    }
}
