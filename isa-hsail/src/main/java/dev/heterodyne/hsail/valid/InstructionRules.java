package dev.heterodyne.hsail.valid;

import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Format;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.table.InstructionTable;
import dev.heterodyne.hsail.table.Row;

/** Whether an instruction is in the table, and fits its module's profile and machine model. */
public final class InstructionRules {
    private InstructionRules() {}

    public static Row rowOf(Instruction instruction) throws Invalid {
        Row row = InstructionTable.find(instruction);
        if (row == null) {
            throw new Invalid("HSAIL has no instruction " + instruction.name());
        }
        return row;
    }

    static void check(Instruction instruction, HsailModule.Header module, boolean images) throws Invalid {
        Row row = rowOf(instruction);
        OperandRules.check(row, instruction, module.large());
        checkType(instruction.type(), module, images);
        checkType(instruction.sourceType(), module, images);
        Opcode opcode = instruction.opcode();
        Invalid.unless(
                images || (opcode != Opcode.IMAGEFENCE && opcode != Opcode.QUERYSAMPLER),
                "images need extension \"IMAGE\"");
        if (!fitsModel(instruction, module.large())) {
            throw new Invalid(instruction.name() + " has a type of the wrong size for the "
                    + (module.large() ? "large" : "small") + " machine model");
        } else if (!module.fullProfile() && !fitsBaseProfile(row, instruction)) {
            throw new Invalid(instruction.name()
                    + " is not in the base profile, which needs ftz and has only the default rounding");
        }
    }

    static void checkType(DataType type, HsailModule.Header module, boolean images) throws Invalid {
        Invalid.unless(module.fullProfile() || type.element() != DataType.F64, "the base profile has no f64");
        Invalid.unless(images || !type.isImageOrSampler(), "images need extension \"IMAGE\"");
        Invalid.unless(
                type != (module.large() ? DataType.SIG32 : DataType.SIG64),
                "the type of a signal must be that of the machine model");
    }

    private static boolean fitsModel(Instruction instruction, boolean large) {
        int word = large ? Long.BYTES : Integer.BYTES;
        int result = instruction.type().bytes();
        int source = instruction.sourceType().bytes();
        return switch (instruction.opcode()) {
            case LDA, NULLPTR -> result == instruction.segment().addressBytes(large);
            case STOF -> result == word && source == Integer.BYTES;
            case FTOS -> result == Integer.BYTES && source == word;
            case SEGMENTP -> source == word;
            case ICALL, KERNARGBASEPTR, SIGNAL, SIGNALNORET -> result == word;
            default -> true;
        };
    }

    private static boolean fitsBaseProfile(Row row, Instruction instruction) {
        String rounding = instruction.format() == Format.BASIC ? "none" : instruction.spelling(Field.ROUND);
        return instruction.opcode() != Opcode.ICALL
                && (instruction.has(Field.FTZ) || !row.allows(Field.FTZ, 1))
                && (rounding.equals("none") || rounding.equals("default") || rounding.contains("zeroi"));
    }
}
