package dev.heterodyne.compiler;

import java.util.List;

/**
 * What a host needs to know to call a kernel.
 *
 * @param requiredGroupSize the three sizes of {@code reqd_work_group_size}, or empty
 * @param attributes the kernel's attributes as {@code CL_KERNEL_ATTRIBUTES} gives them
 * @param prints whether it may call printf, and so needs a printf buffer
 * @param nonUniform whether it may run on a grid that is no multiple of the work-group size
 */
public record KernelSignature(
        String name,
        List<Argument> arguments,
        List<Integer> requiredGroupSize,
        String attributes,
        boolean prints,
        boolean nonUniform) {
    /** Where the three 64-bit global offsets lie in the kernarg block. The layout is that of AMD's compiler. */
    public static final int GLOBAL_OFFSETS_AT = 0;

    /** Where the address of the printf buffer lies. */
    public static final int PRINTF_BUFFER_AT = 24;

    /** For device enqueue: the address of the queues and events, and that of the memory for this kernel's requests. */
    public static final int DEVICE_QUEUES_AT = 32;

    public static final int OUTBOX_AT = 40;

    /** The user's arguments start here. */
    public static final int HIDDEN_BYTES = 48;

    /** How an argument is passed. */
    public enum Kind {
        VALUE,
        /** A 64-bit address. */
        GLOBAL,
        /** A 64-bit address. */
        CONSTANT,
        /** The 64-bit address of a pipe. Its qualifiers are "pipe" and "read_only" or "write_only". */
        PIPE,
        /** The address of a descriptor, and then a copy of it: see {@code ImageField}. */
        IMAGE,
        /** A 64-bit value: see {@code SamplerBits}. */
        SAMPLER,
        /** The number of a device queue within its launch, in 64 bits. */
        QUEUE,
        /** A 32-bit offset into the group segment. */
        LOCAL
    }

    /**
     * One of the user's arguments.
     *
     * @param qualifiers those of "const", "restrict" and "volatile" that apply, separated by spaces; for an image,
     *     its access qualifier and its type, as in "read_only image2d"
     * @param offset its place in the kernarg block
     * @param size the bytes that it takes there
     */
    public record Argument(String name, String typeName, String qualifiers, Kind kind, int offset, int size) {}
}
