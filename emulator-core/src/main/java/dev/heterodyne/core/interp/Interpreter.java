package dev.heterodyne.core.interp;

import dev.heterodyne.core.launch.GroupExecutor;
import dev.heterodyne.core.launch.PreparedKernel;
import dev.heterodyne.core.launch.Worker;
import java.util.Arrays;

/**
 * Runs any prepared kernel, one work-item at a time and each as far as its next barrier.
 *
 * <p>The work-items share one frame, and each keeps only the values that are live across its barrier. A barrier waits
 * for the work-items that are still running, wherever they stop, so one that not all of them reach cannot hang.
 */
public final class Interpreter implements GroupExecutor {
    private static final int FINISHED = -1;

    private final Code code;

    public Interpreter(PreparedKernel kernel) {
        code = Flattener.flatten(kernel);
    }

    @Override
    public void run(Worker worker) {
        Group group = worker.executorState instanceof Group kept ? kept : new Group(code, worker);
        worker.executorState = group;
        group.run();
    }

    /** The state of a work-group, reused for each that one worker runs in a launch. */
    private static final class Group {
        private final Code code;
        private final Worker worker;
        private final WorkItem item;
        private final long[] frame;
        private final int[] resumeAt;
        private final long[] saved;

        Group(Code code, Worker worker) {
            this.code = code;
            this.worker = worker;
            item = new WorkItem(worker, code);
            frame = code.frame().clone();
            resumeAt = new int[worker.launch().groupItems()];
            saved = new long[Math.multiplyExact(resumeAt.length, code.savedValues())];
        }

        void run() {
            Arrays.fill(resumeAt, 0);
            int[] size = worker.launch().groupSize;
            int itemsX = worker.itemsIn(0);
            int itemsY = worker.itemsIn(1);
            int itemsZ = worker.itemsIn(2);
            boolean waiting;
            do {
                waiting = false;
                for (int z = 0; z < itemsZ; z++) {
                    for (int y = 0; y < itemsY; y++) {
                        for (int x = 0; x < itemsX; x++) {
                            waiting |= resume(x, y, z, x + size[0] * (y + size[1] * z));
                        }
                    }
                }
            } while (waiting);
        }

        /** Returns whether the work-item stopped at a barrier. */
        private boolean resume(int x, int y, int z, int flatId) {
            int start = resumeAt[flatId];
            if (start == FINISHED) {
                return false;
            }
            Step[] steps = code.steps();
            int base = flatId * code.savedValues();
            if (start > 0) {
                int[] live = steps[start - 1].values;
                for (int i = 0; i < live.length; i++) {
                    frame[live[i]] = saved[base + i];
                }
            }
            item.become(x, y, z, flatId);
            int end = item.run(steps, frame, start);
            int[] live = steps[end].values;
            for (int i = 0; i < live.length; i++) {
                saved[base + i] = frame[live[i]];
            }
            boolean atBarrier = steps[end].kind == Step.BARRIER;
            resumeAt[flatId] = atBarrier ? end + 1 : FINISHED;
            return atBarrier;
        }
    }
}
