package dev.heterodyne.pacdsp.image;

import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.launch.Layout;
import java.util.List;

/**
 * A place where a dispatch can start.
 *
 * @param entry a label
 * @param variables its arguments and group variables, in order. Each kind is laid out as {@link Layout} does it
 * @param stackBytes for one dispatch, with all that it calls
 * @param itemBytes the private memory that serialized code keeps for each work-item
 */
public record Kernel(String name, String entry, Mode mode, List<Variable> variables, int stackBytes, int itemBytes) {
    /** What one dispatch runs. */
    public enum Mode {
        /** One work-item. */
        PLAIN,
        /** One work-item, in code whose remarks are complete enough for every checker. */
        CHECKED,
        /** A whole work-group. */
        SERIALIZED
    }

    public Kernel {
        variables = List.copyOf(variables);
    }

    public boolean isCheckable() {
        return mode == Mode.CHECKED;
    }

    public int kernargBytes() {
        return Layout.segmentBytes(variables, Space.KERNARG);
    }

    public int groupBytes() {
        return Layout.segmentBytes(variables, Space.GROUP);
    }
}
