package dev.heterodyne.hsa;

/**
 * A name at the module scope of finalized code.
 *
 * @param used whether a kernel needs it; true of every definition
 */
public record CodeSymbol(String name, String module, boolean exported, boolean defined, boolean used, Detail detail) {
    /** What kind of thing it names. */
    public sealed interface Detail {}

    /** A variable of the global or readonly segment. */
    public record Variable(boolean readonly, boolean perAgent, boolean constant, long bytes, int alignment)
            implements Detail {}

    /** A kernel. If it has a stack, that is in addition to its private bytes. */
    public record Kernel(int kernargBytes, int kernargAlignment, int groupBytes, int privateBytes, boolean hasStack)
            implements Detail {}

    /** A function that {@code icall} can reach. */
    public record IndirectFunction() implements Detail {}
}
