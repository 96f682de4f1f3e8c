package dev.heterodyne.pacdsp.compiler.backend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Where a register is mentioned, and where it is live. Operations are numbered through the function; number n reads at
 * position 2n and writes at 2n + 1.
 */
final class Life {
    /** One mention. */
    record Site(MachineOp op, Mention mention, int block, int number, float frequency) {}

    final Reg reg;
    final List<Site> sites = new ArrayList<>(2);

    /** The start and the exclusive end of each range, rising. */
    int[] bounds = new int[2];

    int boundCount;

    Life(Reg reg) {
        this.reg = reg;
    }

    /** Ranges are added in the order of their starts. */
    void extend(int start, int end) {
        if (boundCount > 0 && start <= bounds[boundCount - 1]) {
            bounds[boundCount - 1] = Math.max(bounds[boundCount - 1], end);
            return;
        }
        if (boundCount == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * boundCount);
        }
        bounds[boundCount++] = start;
        bounds[boundCount++] = end;
    }

    int start() {
        return bounds[0];
    }

    int end() {
        return bounds[boundCount - 1];
    }

    int size() {
        int size = 0;
        for (int i = 0; i < boundCount; i += 2) {
            size += bounds[i + 1] - bounds[i];
        }
        return size;
    }
}
