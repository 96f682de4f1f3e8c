package dev.heterodyne.core.translate;

import dev.heterodyne.core.jvm.Routine;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.launch.Worker;
import dev.heterodyne.core.plan.Assumptions;
import dev.heterodyne.core.plan.Geometry;
import dev.heterodyne.core.plan.Plan;
import java.util.List;

/**
 * A kernel as JVM code.
 *
 * @param lookUps the frame offsets at which looked-up accesses remember their regions
 */
public record Translation(Routine routine, Layout layout, Geometry geometry, List<Long> lookUps) {
    /** A function with more parameters has to be inlined. */
    public static final int MOST_PARAMETERS = 16;

    public static Translation of(Plan plan) {
        return new Translator(plan).translate(false);
    }

    /**
     * Scalar code for the blocks of any plan.
     *
     * @param interim whether vector code is expected to take its place
     */
    public static Translation scalar(Plan plan, boolean interim) {
        Plan scalar = plan.geometry().lanes() == 1
                ? plan
                : Plan.of(plan.subject(), plan.geometry().scalar());
        return new Translator(scalar).translate(interim);
    }

    /** Readies a worker's frame for its launch, and returns the frame. */
    public long enter(Worker worker, Assumptions facts) {
        long frame = worker.workArea(routine.frameBytes());
        Frame.fill(frame, worker, layout, facts);
        for (long entry : lookUps) {
            Frame.describe(frame + entry, 0, 0, 0);
        }
        return frame;
    }

    /** Runs the block that the worker stands at. */
    public void run(Worker worker, long frame) {
        Frame.moveTo(frame, worker, geometry.partial());
        routine.run(worker, frame);
    }
}
