package dev.heterodyne.hsail.brig;

import dev.heterodyne.hsail.model.Segment;
import java.util.List;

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
    static final int KIND_DIRECTIVE_FUNCTION = 0x1006;
    static final int KIND_DIRECTIVE_KERNEL = 0x1008;
    static final int KIND_DIRECTIVE_LABEL = 0x1009;
    static final int KIND_DIRECTIVE_LOC = 0x100a;
    static final int KIND_DIRECTIVE_MODULE = 0x100b;
    static final int KIND_DIRECTIVE_PRAGMA = 0x100c;
    static final int KIND_DIRECTIVE_VARIABLE = 0x100e;
    static final int KIND_INST_BEGIN = 0x2000;
    static final int KIND_INST_END = 0x2012;
    static final int KIND_OPERAND_ADDRESS = 0x3000;
    static final int KIND_OPERAND_CODE_LIST = 0x3002;
    static final int KIND_OPERAND_CODE_REF = 0x3003;
    static final int KIND_OPERAND_CONSTANT_BYTES = 0x3004;
    static final int KIND_OPERAND_REGISTER = 0x300a;
    static final int KIND_OPERAND_STRING = 0x300b;

    static final int TYPE_ARRAY = 128;
    static final int PROFILE_FULL = 1;
    static final int MACHINE_LARGE = 1;
    static final int ROUND_FLOAT_DEFAULT = 1;
    static final int ROUND_FLOAT_NEAR_EVEN = 2;
    static final int EXECUTABLE_DEFINITION = 1;
    static final int VARIABLE_DEFINITION = 1;
    static final int LINKAGE_PROGRAM = 1;
    static final int LINKAGE_MODULE = 2;
    static final int LINKAGE_FUNCTION = 3;
    static final int LINKAGE_ARG = 4;
    static final int ALLOCATION_PROGRAM = 1;
    static final int ALLOCATION_AGENT = 2;
    static final int ALLOCATION_AUTOMATIC = 3;

    /** The size of the entry for a kernel or function, and also of that for a variable. */
    static final int DEFINITION_BYTES = 28;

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

    static boolean isInstruction(int kind) {
        return kind >= KIND_INST_BEGIN && kind < KIND_INST_END;
    }

    static int allocationOf(Segment segment) {
        return segment == Segment.GLOBAL
                ? ALLOCATION_PROGRAM
                : segment == Segment.READONLY ? ALLOCATION_AGENT : ALLOCATION_AUTOMATIC;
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
        return isInstruction(kind) ? "an instruction" : "entry kind 0x" + Integer.toHexString(kind);
    }
}
