package dev.heterodyne.analysis.check;

import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.launch.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which private variables of each work-item have gone out of scope. */
final class Scopes {
    /** In place of a variable that is not known. */
    static final int ANY = -1;

    private final List<Layout.Extent> variables = new ArrayList<>();
    private final long[] starts;
    private final boolean[] ended;
    private int row;

    Scopes(Layout layout, int items) {
        for (Layout.Extent extent : layout.extents()) {
            if (extent.kind() == Layout.Kind.VARIABLE && extent.space() == Space.PRIVATE) {
                variables.add(extent);
            }
        }
        starts = new long[variables.size()];
        ended = new boolean[items * starts.length];
        for (int i = 0; i < starts.length; i++) {
            starts[i] = variables.get(i).start();
        }
    }

    int indexAt(long offset) {
        int found = Arrays.binarySearch(starts, offset);
        return Math.max(0, found >= 0 ? found : -found - 2);
    }

    void startGroup() {
        Arrays.fill(ended, false);
    }

    void switchTo(int item) {
        row = item * starts.length;
    }

    void set(long offset, boolean inScope) {
        ended[row + indexAt(offset)] = !inScope;
    }

    boolean isOpen(int variable) {
        return variable != ANY && !ended[row + variable];
    }

    /** The variable at an offset, if its scope has ended. */
    @Nullable
    Variable endedAt(long offset) {
        int index = indexAt(offset);
        return isOpen(index) ? null : variables.get(index).variable();
    }
}
