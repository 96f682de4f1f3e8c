package dev.heterodyne.core.run;

import dev.heterodyne.core.launch.GroupExecutor;
import dev.heterodyne.core.launch.PreparedKernel;
import dev.heterodyne.core.launch.Worker;
import dev.heterodyne.core.plan.Assumptions;
import dev.heterodyne.core.plan.Geometry;
import dev.heterodyne.core.plan.Plan;
import dev.heterodyne.core.plan.Planner;
import dev.heterodyne.core.plan.Subject;
import dev.heterodyne.core.translate.Translation;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A kernel's code for the launches that some assumptions hold of: scalar code, until vector code is ready. */
final class Variant {
    // Our own estimates, fitted to outside kernels in a JVM that has just started.
    private static final double VECTOR_START_NANOS = 10e6;
    private static final double VECTOR_NANOS_A_BULK = 0.45e6;
    private static final double SCALAR_START_NANOS = 25e6;
    private static final double SCALAR_NANOS_AN_INSTRUCTION = 0.4;

    /** A launch of fewer instructions never waits. */
    private static final double LARGE_WORK = 8e6;

    /** The longest that a large launch waits for vector code before it starts on scalar code. */
    private static final long PATIENCE_MILLIS = 2000;

    /** Reading the clock costs as much as a small block, so one block in this many is timed. */
    private static final int TIMED_EVERY = 8;

    private final Engine engine;
    private final Plan plan;
    private final Tier tier;
    private final String name;
    private final double work;
    /** How long making the vector code takes. It is asked for once scalar code has run for half of that. */
    private final double vectorNanos;

    private final AtomicLong scalarNanos = new AtomicLong();
    private final CountDownLatch settled = new CountDownLatch(1);
    private final AtomicBoolean warming = new AtomicBoolean();
    private @Nullable Translation scalar;
    private boolean abandoned;
    private volatile boolean retired;

    /** Only the warmer's thread uses this. */
    private @Nullable Translation vector;

    /** The vector code, while C2's code stands behind it. */
    private volatile @Nullable Translation warm;

    Variant(Engine engine, PreparedKernel kernel, Assumptions assumed) {
        this.engine = engine;
        tier = engine.options().tier();
        name = kernel.function().name();
        Planner.Choice choice = Planner.choose(new Subject(kernel, assumed), tier == Tier.SIMD);
        plan = choice.plan();
        work = plan.subject().work();
        vectorNanos = VECTOR_START_NANOS + VECTOR_NANOS_A_BULK * choice.bulk();
        if (plan.geometry().lanes() == 1 || tier == Tier.SCALAR) {
            warming.set(true);
            abandon(tier == Tier.SCALAR ? "that tier was asked for" : choice.declined());
        }
    }

    Assumptions assumed() {
        return plan.subject().assumed();
    }

    double workOfAnItem() {
        return work;
    }

    boolean isWarm() {
        return warm != null;
    }

    /** The size of the groups that this code is to be launched in. */
    int[] blockSize() {
        Geometry geometry = plan.geometry();
        return new int[] {geometry.sizeX(), geometry.sizeY(), geometry.sizeZ()};
    }

    /** Waits for vector code, if that pays for a launch of so many instructions, or if that tier was asked for. */
    void prepare(double launchWork, boolean isFirst) {
        if (settled.getCount() == 0 || !(tier == Tier.SIMD || isWorthWaiting(launchWork, isFirst))) {
            return;
        }
        warmUp();
        try {
            if (!settled.await(tier == Tier.SIMD ? Long.MAX_VALUE : PATIENCE_MILLIS, TimeUnit.MILLISECONDS)) {
                settled.countDown();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A kernel that is launched twice will be launched often. A first launch may be the only one like it. */
    private boolean isWorthWaiting(double launchWork, boolean isFirst) {
        double running =
                launchWork * SCALAR_NANOS_AN_INSTRUCTION / engine.options().threads();
        return launchWork >= LARGE_WORK && (!isFirst || SCALAR_START_NANOS + running > vectorNanos);
    }

    /** Another variant has taken its launches over, so the compiler is not to spend time on it. */
    void retire() {
        retired = true;
        settled.countDown();
    }

    private void warmUp() {
        if (warming.compareAndSet(false, true)) {
            engine.warmer().add(this);
        }
    }

    /** Takes a step towards compiled vector code, and returns whether none is left to take. */
    boolean knock() {
        if (retired) {
            return true;
        }
        Translation code = vector;
        if (code == null) {
            code = Translation.of(plan);
            vector = code;
        }
        if (!code.routine().isCompiled()) {
            return false;
        }
        if (settled.getCount() > 0) {
            Geometry geometry = plan.geometry();
            explain("runs " + geometry.lanes() + " work-items at a time, along dimension " + geometry.axis());
        }
        warming.set(false);
        warm = code;
        settled.countDown();
        return true;
    }

    /** Leaves the variant on scalar code for good. */
    synchronized void abandon(String reason) {
        abandoned = true;
        scalar = null;
        explain("runs one work-item at a time: " + reason);
        settled.countDown();
    }

    private void explain(String what) {
        engine.options().explanations().accept("kernel " + name + " " + what);
    }

    private synchronized Translation scalar() {
        if (scalar == null) {
            scalar = Translation.scalar(plan, !abandoned);
        }
        return scalar;
    }

    GroupExecutor executor(Assumptions facts) {
        return new Executor(facts);
    }

    /** The code that a worker last ran in its launch, and the frame that it has readied for that. */
    private static final class Entered {
        final Translation code;
        final long frame;
        int blocks;

        Entered(Translation code, long frame) {
            this.code = code;
            this.frame = frame;
        }
    }

    private final class Executor implements GroupExecutor {
        private final Assumptions facts;

        Executor(Assumptions facts) {
            this.facts = facts;
        }

        @Override
        public void run(Worker worker) {
            Translation code = warm;
            if (code != null && !code.routine().isCompiled()) {
                // A rare path was taken for the first time, and HotSpot has thrown its code away.
                warm = null;
                code = null;
                warmUp();
            }
            Entered entered = worker.executorState instanceof Entered kept ? kept : null;
            if (entered == null || (entered.code.geometry().lanes() > 1) != (code != null)) {
                Translation next = code == null ? scalar() : code;
                entered = new Entered(next, next.enter(worker, facts));
                worker.executorState = entered;
            }
            if (code != null || warming.get() || entered.blocks++ % TIMED_EVERY != 0) {
                entered.code.run(worker, entered.frame);
                return;
            }
            long start = System.nanoTime();
            entered.code.run(worker, entered.frame);
            if (scalarNanos.addAndGet((System.nanoTime() - start) * Math.min(entered.blocks, TIMED_EVERY))
                    > vectorNanos / 2) {
                warmUp();
            }
        }
    }
}
