package dev.heterodyne.analysis.compare;

import dev.heterodyne.compiler.Recipe;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that another executor needs to repeat one launch.
 *
 * @param binary what ran here
 * @param recipe null if the source is not known
 * @param buffers the contents of each allocation before the launch
 */
@SuppressWarnings("ArrayRecordComponent")
public record Replay(
        byte[] binary,
        @Nullable Recipe recipe,
        String kernel,
        int dimensions,
        long[] offset,
        long[] global,
        long[] local,
        List<Argument> arguments,
        List<byte[]> buffers)
        implements Serializable {
    /** One argument of the kernel. */
    sealed interface Argument extends Serializable {}

    /** A value, or a null pointer as its eight zero bytes. */
    record Value(byte[] bytes, boolean isNull) implements Argument {}

    record Local(int bytes) implements Argument {}

    /** A pointer into one of the buffers. */
    record Pointer(int buffer, int offset) implements Argument {}
}
