package dev.heterodyne.hsail.brig;

import dev.heterodyne.hsail.model.Format;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Symbol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The numbers of BRIG 1.0, under the names that Brig.h gives them. */
final class Brig {
    static final String MAGIC = "HSA BRIG";
    static final int MAJOR = 1;
    static final int MINOR = 0;
    static final int HEADER_BYTES = 104;
    static final List<String> SECTION_NAMES = List.of("hsa_data", "hsa_code", "hsa_operand");

    static final int KIND_NONE = 0;
    static final int KIND_DIRECTIVE_ARG_BLOCK_END = 0x1000;
    static final int KIND_DIRECTIVE_ARG_BLOCK_START = 0x1001;
    static final int KIND_DIRECTIVE_COMMENT = 0x1002;
    static final int KIND_DIRECTIVE_CONTROL = 0x1003;
    static final int KIND_DIRECTIVE_EXTENSION = 0x1004;
    static final int KIND_DIRECTIVE_FBARRIER = 0x1005;
    static final int KIND_DIRECTIVE_FUNCTION = 0x1006;
    static final int KIND_DIRECTIVE_INDIRECT_FUNCTION = 0x1007;
    static final int KIND_DIRECTIVE_KERNEL = 0x1008;
    static final int KIND_DIRECTIVE_LABEL = 0x1009;
    static final int KIND_DIRECTIVE_LOC = 0x100a;
    static final int KIND_DIRECTIVE_MODULE = 0x100b;
    static final int KIND_DIRECTIVE_PRAGMA = 0x100c;
    static final int KIND_DIRECTIVE_SIGNATURE = 0x100d;
    static final int KIND_DIRECTIVE_VARIABLE = 0x100e;
    static final int KIND_OPERAND_ADDRESS = 0x3000;
    static final int KIND_OPERAND_ALIGN = 0x3001;
    static final int KIND_OPERAND_CODE_LIST = 0x3002;
    static final int KIND_OPERAND_CODE_REF = 0x3003;
    static final int KIND_OPERAND_CONSTANT_BYTES = 0x3004;
    static final int KIND_OPERAND_CONSTANT_IMAGE = 0x3006;
    static final int KIND_OPERAND_CONSTANT_OPERAND_LIST = 0x3007;
    static final int KIND_OPERAND_CONSTANT_SAMPLER = 0x3008;
    static final int KIND_OPERAND_OPERAND_LIST = 0x3009;
    static final int KIND_OPERAND_REGISTER = 0x300a;
    static final int KIND_OPERAND_STRING = 0x300b;
    static final int KIND_OPERAND_WAVESIZE = 0x300c;

    static final int OPCODE_FIRST_USER_DEFINED = 0x8000;
    static final int TYPE_ARRAY = 128;
    static final int DEFINITION = 1;
    static final int VARIABLE_CONST = 2;
    static final int LINKAGE_NONE = 0;
    static final int LINKAGE_PROGRAM = 1;
    static final int LINKAGE_MODULE = 2;
    static final int LINKAGE_FUNCTION = 3;
    static final int LINKAGE_ARG = 4;
    static final int ALLOCATION_PROGRAM = 1;
    static final int ALLOCATION_AGENT = 2;
    static final int ALLOCATION_AUTOMATIC = 3;

    /** The size of the entry for a kernel or function, and also of that for a variable. */
    static final int DEFINITION_BYTES = 28;

    static final int IMAGE_BYTES = 44;
    static final int SAMPLER_BYTES = 12;

    private static final List<String> DIRECTIVES = List.of(
            "end of an arg block",
            "arg block",
            "comment",
            "control",
            "extension",
            "fbarrier",
            "function",
            "indirect function",
            "kernel",
            "label",
            "loc",
            "module",
            "pragma",
            "signature",
            "variable");
    private static final List<String> OPERANDS = List.of(
            "address",
            "align",
            "code list",
            "code reference",
            "constant",
            "reserved",
            "image",
            "constant list",
            "sampler",
            "vector",
            "register",
            "string",
            "WAVESIZE");

    private Brig() {}

    static int kindOf(Routine.Kind kind) {
        return switch (kind) {
            case KERNEL -> KIND_DIRECTIVE_KERNEL;
            case FUNCTION -> KIND_DIRECTIVE_FUNCTION;
            case INDIRECT_FUNCTION -> KIND_DIRECTIVE_INDIRECT_FUNCTION;
            case SIGNATURE -> KIND_DIRECTIVE_SIGNATURE;
        };
    }

    static Routine.@Nullable Kind routineOfKind(int kind) {
        for (Routine.Kind candidate : Routine.Kind.values()) {
            if (kindOf(candidate) == kind) {
                return candidate;
            }
        }
        return null;
    }

    static int allocationOf(Symbol symbol) {
        return symbol.isPerAgent()
                ? ALLOCATION_AGENT
                : symbol.segment().isStatic() ? ALLOCATION_PROGRAM : ALLOCATION_AUTOMATIC;
    }

    /** A kind of entry, for messages. */
    static String describe(int kind) {
        int directive = kind - KIND_DIRECTIVE_ARG_BLOCK_END;
        int operand = kind - KIND_OPERAND_ADDRESS;
        if (directive >= 0 && directive < DIRECTIVES.size()) {
            return "the " + DIRECTIVES.get(directive) + " directive";
        } else if (operand >= 0 && operand < OPERANDS.size()) {
            return "the " + OPERANDS.get(operand) + " operand";
        }
        return Format.ofKind(kind) != null ? "an instruction" : "entry kind 0x" + Integer.toHexString(kind);
    }
}
