package dev.heterodyne.hsail.helper;

import dev.heterodyne.core.launch.Worker;
import org.jspecify.annotations.Nullable;

/** What helpers keep for the work-group that a worker is running. */
final class Group {
    /** Operands past a helper's first two, and results past its first. */
    final long[] words = new long[Helper.MOST_OPERANDS];

    final Worker worker;

    /** The exceptions that have been detected. */
    int exceptions;

    int impatience;
    int rests;

    private final int x;
    private final int y;
    private final int z;
    private @Nullable Wavefronts wavefronts;
    private long[] lastSeen = {};

    private Group(Worker worker) {
        this.worker = worker;
        x = worker.groupX;
        y = worker.groupY;
        z = worker.groupZ;
    }

    static Group of(Object probed) {
        var worker = (Worker) probed;
        if (worker.guestState instanceof Group group
                && group.x == worker.groupX
                && group.y == worker.groupY
                && group.z == worker.groupZ) {
            return group;
        }
        var group = new Group(worker);
        worker.guestState = group;
        return group;
    }

    /** For each item. */
    long[] lastSeen() {
        if (lastSeen.length == 0) {
            lastSeen = new long[items()];
        }
        return lastSeen;
    }

    private int items() {
        return worker.itemsIn(0) * worker.itemsIn(1) * worker.itemsIn(2);
    }

    Wavefronts wavefronts() {
        if (wavefronts == null) {
            wavefronts = new Wavefronts(items());
        }
        return wavefronts;
    }
}
