package dev.heterodyne.compiler.clang;

import dev.heterodyne.compiler.CompileException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.HashSet;
import java.util.Set;

/**
 * Checks the physical layout of a SPIR-V module (section 2.3 of its specification). The translator assumes that much,
 * and takes a module that is cut short between two functions for a whole one.
 */
final class SpirvWords {
    private static final int MAX_BYTES = 64 << 20;
    private static final int MAGIC = 0x07230203;
    private static final int HEADER_WORDS = 5;
    private static final int BOUND_AT = 3;

    /** The universal limit of section 2.17. */
    private static final int MAX_BOUND = 4_194_303;

    private static final int OP_MEMORY_MODEL = 14;
    private static final int OP_ENTRY_POINT = 15;
    private static final int OP_FUNCTION = 54;
    private static final int OP_FUNCTION_END = 56;
    private static final int PHYSICAL_64 = 2;
    private static final int OPENCL_MODEL = 2;

    private SpirvWords() {}

    /** The module in little-endian order, which is the only one that the translator reads. */
    static byte[] checked(byte[] module) throws CompileException {
        require(module.length <= MAX_BYTES, "is larger than " + MAX_BYTES + " bytes");
        require(module.length >= HEADER_WORDS * Integer.BYTES, "is shorter than a header");
        ByteBuffer given = ByteBuffer.wrap(module);
        given.order(given.getInt(0) == MAGIC ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        require(given.getInt(0) == MAGIC, "does not start with SPIR-V's magic number");
        require(module.length % Integer.BYTES == 0, "is not a whole number of words");
        IntBuffer words = given.asIntBuffer();
        require(words.get(BOUND_AT) > 0 && words.get(BOUND_AT) <= MAX_BOUND, "has an impossible bound on its ids");
        checkInstructions(words);
        ByteBuffer little = ByteBuffer.allocate(module.length).order(ByteOrder.LITTLE_ENDIAN);
        little.asIntBuffer().put(words);
        return little.array();
    }

    private static void checkInstructions(IntBuffer words) throws CompileException {
        Set<Integer> undefinedKernels = new HashSet<>();
        boolean hasModel = false;
        boolean inFunction = false;
        for (int at = HEADER_WORDS; at < words.limit(); at += words.get(at) >>> Short.SIZE) {
            int opcode = words.get(at) & 0xffff;
            int length = words.get(at) >>> Short.SIZE;
            boolean isRead = opcode == OP_MEMORY_MODEL || opcode == OP_ENTRY_POINT || opcode == OP_FUNCTION;
            if (length < (isRead ? 3 : 1) || length > words.limit() - at) {
                throw refusal("has an instruction of impossible length at word " + at);
            }
            switch (opcode) {
                case OP_MEMORY_MODEL -> {
                    require(words.get(at + 2) == OPENCL_MODEL, "is not for OpenCL");
                    require(words.get(at + 1) == PHYSICAL_64, "does not have 64-bit addresses");
                    hasModel = true;
                }
                case OP_ENTRY_POINT -> undefinedKernels.add(words.get(at + 2));
                case OP_FUNCTION -> {
                    undefinedKernels.remove(words.get(at + 2));
                    inFunction = true;
                }
                case OP_FUNCTION_END -> inFunction = false;
                default -> {}
            }
        }
        require(hasModel && !inFunction && undefinedKernels.isEmpty(), "is incomplete");
    }

    private static void require(boolean holds, String complaint) throws CompileException {
        if (!holds) {
            throw refusal(complaint);
        }
    }

    static CompileException refusal(String complaint) {
        return new CompileException("error: the SPIR-V module " + complaint + "\n");
    }
}
