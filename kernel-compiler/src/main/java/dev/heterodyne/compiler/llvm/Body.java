package dev.heterodyne.compiler.llvm;

import java.util.List;
import java.util.Map;

/**
 * A function as it was read.
 *
 * @param blocks the instructions of each block by its number; the entry is block 0
 * @param attachments the numbers of its metadata, by names such as {@code kernel_arg_type}
 * @param slotCount a bound on its {@link Value.Local#slot}s
 */
public record Body(
        LlvmType result,
        List<Parameter> parameters,
        List<List<Instruction>> blocks,
        Map<String, Integer> attachments,
        int slotCount) {
    /**
     * A formal parameter.
     *
     * @param byValue for a pointer that stands for the function's own copy of a structure, that structure; else void
     * @param alignment the alignment of that copy
     */
    public record Parameter(Value.Local value, LlvmType byValue, int alignment) {
        public boolean isByValue() {
            return byValue.kind() != LlvmType.Kind.VOID;
        }
    }
}
