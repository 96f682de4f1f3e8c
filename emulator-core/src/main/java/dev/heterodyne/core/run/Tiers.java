package dev.heterodyne.core.run;

import dev.heterodyne.core.interp.Interpreter;
import dev.heterodyne.core.launch.Launch;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.launch.PreparedKernel;
import dev.heterodyne.core.plan.Assumptions;
import dev.heterodyne.core.plan.Specializer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses how each launch of one kernel is run, and keeps the code made for it. Thread-safe. */
final class Tiers implements Runner {

    /** Interpreting this many instructions takes about as long as translating, and warming up what comes out. */
    private static final double INTERPRETED_WORK = 3e5;

    /** Less than this is over before another thread could wake and help, when interpreted and when translated. */
    private static final double LONE_INTERPRETED_WORK = 2e4;

    private static final double LONE_TRANSLATED_WORK = 1e5;

    /** From here on, it costs next to nothing to look for groups that the kernel's own guard leaves idle. */
    private static final double HUGE_ITEMS = 0x1p27;

    /** After this many variants for one group size, the next assumes almost nothing. */
    private static final int MOST_SPECIALIZED = 3;

    private static final int MOST_VARIANTS = 48;

    private final Engine engine;
    private final PreparedKernel kernel;
    private final List<Variant> variants = new ArrayList<>();
    private @Nullable Interpreter interpreter;
    private double interpreted;
    private volatile boolean translatedBefore;

    Tiers(Engine engine, PreparedKernel kernel) {
        this.engine = engine;
        this.kernel = kernel;
    }

    @Override
    public Layout layout() {
        return kernel.layout();
    }

    @Override
    public void run(Launch launch) throws KernelAbort {
        run(launch, 0, launch.groups(), false);
    }

    /** Runs some of the groups. Unless that is all of them, the kernel has to keep its groups. */
    void run(Launch launch, long from, long end, boolean alone) throws KernelAbort {

        double items = (double) launch.groups() * launch.groupItems();
        boolean trims = items >= HUGE_ITEMS && end - from == launch.groups();
        IdleGroups.Busy busy = trims ? IdleGroups.trim(kernel, launch) : null;
        items = busy == null ? items : (double) (busy.end() - busy.first()) * launch.groupItems();
        Interpreter first = interpreterFor(items * kernel.size());
        if (first != null) {
            engine.pool()
                    .run(
                            new Job(kernel, launch, first, engine.pool())
                                    .only(busy == null ? from : busy.first(), busy == null ? end : busy.end()),
                            alone || (!kernel.hasLoops() && items * kernel.size() < LONE_INTERPRETED_WORK));
            return;
        }
        Assumptions facts = new Assumptions(kernel.layout(), launch);
        Variant variant = variantFor(facts);
        double work = items * variant.workOfAnItem();
        variant.prepare(work, !translatedBefore);
        translatedBefore = true;
        Launch blocks = launch.inGroupsOf(variant.blockSize());
        Job job = new Job(kernel, blocks, variant.executor(facts), engine.pool());
        if (trims) {
            busy = IdleGroups.trim(kernel, blocks);
            job.only(busy.first(), busy.end());
        } else if (kernel.keepsGroups()) {
            job.only(from, end);
        }
        engine.pool().run(job, alone || (!kernel.hasLoops() && work < LONE_TRANSLATED_WORK));
    }

    /** Null if the launch is to be translated. A loop may run for any time, and a group cannot change tiers. */
    private synchronized @Nullable Interpreter interpreterFor(double work) {
        Tier tier = engine.options().tier();
        interpreted += work;
        if (tier != Tier.INTERPRETER
                && (tier != Tier.AUTOMATIC || kernel.hasLoops() || interpreted > INTERPRETED_WORK)) {
            return null;
        }
        if (interpreter == null) {
            interpreter = new Interpreter(kernel);
        }
        return interpreter;
    }

    /** The first variant takes everything about its launch for granted. Each later one gives up what has changed. */
    private synchronized Variant variantFor(Assumptions facts) {
        Variant usable = null;
        Variant latest = null;
        int alike = 0;
        for (Variant variant : variants) {
            if (variant.assumed().holdFor(facts)) {
                if (variant.isWarm()) {
                    return variant;
                }
                usable = variant;
            } else if (variant.assumed().hasGroupsOf(facts)) {
                latest = variant;
                alike++;
            }
        }
        if (usable != null) {
            return usable;
        }
        Assumptions assumed = latest == null
                ? facts.about(Specializer.integerArguments(kernel))
                : latest.assumed().sharedWith(facts);
        if (latest != null && !latest.isWarm()) {
            latest.retire();
        }
        if (variants.size() == MOST_VARIANTS) {
            variants.removeFirst();
        }
        variants.add(new Variant(engine, kernel, alike < MOST_SPECIALIZED ? assumed : assumed.loosened()));
        return variants.getLast();
    }
}
