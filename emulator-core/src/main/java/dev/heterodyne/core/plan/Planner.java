package dev.heterodyne.core.plan;

import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.simd.HostVectors;
import org.jspecify.annotations.Nullable;

/** Picks the axis and the number of lanes, by estimating what each choice would cost. */
public final class Planner {
    private static final int FEWEST_LANES = 4;
    private static final int MOST_LANES = 64;

    /** Rows this long amortise a call and suit the prefetcher. */
    private static final int MERGED_ROW = 1024;

    /** Merging stops short of leaving fewer blocks than this to share among threads. */
    private static final int FEWEST_BLOCKS = 32;

    /** The private memory of all lanes, in all strands that a barrier keeps alive. */
    private static final long MOST_PRIVATE_BYTES = 64L << 20;

    private final Subject subject;
    private final Assumptions assumed;
    private final boolean cooperates;

    /**
     * A plan, and why it has one lane if it does.
     *
     * @param declined empty if there are several lanes
     * @param bulk a measure of how long its vector code takes to make
     */
    public record Choice(Plan plan, String declined, double bulk) {
        Choice(Plan scalar, String declined) {
            this(scalar, declined, 0);
        }
    }

    private Planner(Subject subject) {
        this.subject = subject;
        assumed = subject.assumed;
        boolean usesGroupMemory = false;
        for (Layout.Extent extent : subject.layout.extents()) {
            usesGroupMemory |= extent.kind() != Layout.Kind.SEGMENT && extent.space() == Space.GROUP;
        }
        cooperates = usesGroupMemory
                || subject.keepsGroups
                || subject.has(Op.PROBE)
                || subject.has(Op.BARRIER)
                || accessesGroupMemory();
    }

    /** The cheapest plan. If the caller insists, that has several lanes wherever it can, even at a loss. */
    public static Choice choose(Subject subject, boolean insist) {
        return new Planner(subject).choose(insist);
    }

    /** The plan for a function that is called with one set of arguments. */
    public static Plan forCall(Subject subject) {
        return Plan.of(subject, new Geometry(0, 1, 1, 1, 1, false, false));
    }

    private Choice choose(boolean insist) {
        Plan scalar = Plan.of(subject, geometry(0, 1));
        if (!HostVectors.areUsable()) {
            return new Choice(scalar, "the processor has neither AVX2 nor AVX-512");
        }
        if (subject.has(Op.PROBE)) {
            return new Choice(scalar, "a tool is watching it, or one of its instructions needs a helper");
        }
        Instr waits = atomicThatMayWait();
        if (waits != null) {
            return new Choice(scalar, "the loop at " + waits.location() + " may wait for another work-item");
        }
        Costs costs = new Costs(subject);
        int natural = HostVectors.BYTES / Integer.BYTES;
        Plan best = scalar;
        double least = Double.MAX_VALUE;
        int bestAxis = -1;
        for (int axis = 0; axis < assumed.dimensions(); axis++) {
            for (int lanes = natural; lanes >= FEWEST_LANES; lanes /= 2) {
                Geometry geometry = geometry(axis, lanes);
                if (fits(geometry)) {
                    Plan plan = Plan.of(subject, geometry);
                    double cost = costs.of(plan);
                    bestAxis = cost < least ? axis : bestAxis;
                    best = cost < least ? plan : best;
                    least = Math.min(cost, least);
                    if (!geometry.ragged() && !costs.hasScattered(plan)) {
                        break;
                    }
                }
            }
        }
        for (int lanes = 2 * natural;
                bestAxis >= 0 && lanes <= MOST_LANES && fits(geometry(bestAxis, lanes));
                lanes *= 2) {
            Plan plan = Plan.of(subject, geometry(bestAxis, lanes));
            double cost = costs.of(plan);
            if (cost > least * Costs.WORTH_WIDENING) {
                break;
            }
            best = plan;
            least = cost;
        }
        if (bestAxis >= 0 && (insist || least < costs.of(scalar) + costs.missesSparedBy(best))) {
            return new Choice(best, "", costs.bulkOf(best));
        }
        return new Choice(scalar, bestAxis < 0 ? "its work-groups are too narrow" : "it would not gain from vectors");
    }

    private boolean fits(Geometry geometry) {
        int lanes = geometry.lanes();
        long row = Math.min(geometry.size(geometry.axis()), assumed.gridBound(geometry.axis()));
        long copies = (long) lanes * (subject.has(Op.BARRIER) ? geometry.strands() : 1);
        return row > lanes / 2 && copies * subject.layout.privateBytes() <= MOST_PRIVATE_BYTES;
    }

    private Geometry geometry(int axis, int lanes) {
        int[] sizes = {assumed.groupSize(0), assumed.groupSize(1), assumed.groupSize(2)};
        int group = sizes[axis];
        if (!cooperates && !subject.has(Op.LOCAL_ID, axis) && !subject.has(Op.GROUP_ID, axis)) {
            sizes[axis] = mergedRow(axis, lanes);
        }
        int row = sizes[axis];
        long grid = assumed.gridSize(axis);
        boolean partial = !assumed.wholeGroups() || (row != group && (grid == 0 || grid % row != 0));
        boolean ragged = row % lanes != 0 || (partial && !assumed.gridDividesBy(axis, lanes));
        return new Geometry(axis, lanes, sizes[0], sizes[1], sizes[2], partial, ragged);
    }

    /** Work-items that cannot tell which group they are in may be dealt out afresh, in rows that fill the lanes. */
    private int mergedRow(int axis, int lanes) {
        int across = assumed.groupSize((axis + 1) % 3) * assumed.groupSize((axis + 2) % 3);
        long blocks = 1;
        for (int d = 0; d < 3; d++) {
            blocks *= d == axis ? 1 : Math.min(FEWEST_BLOCKS, Math.ceilDiv(assumed.gridBound(d), assumed.groupSize(d)));
        }
        // With loops, the rows of a narrow block reuse what the row before brought into the cache.
        int row = subject.schedule.loops().all().isEmpty() ? MERGED_ROW : Math.max(lanes, 16);
        while (row > Math.max(lanes, 16)
                && (row > assumed.gridBound(axis)
                        || (long) row * across > MERGED_ROW * 16
                        || blocks * Math.ceilDiv(assumed.gridBound(axis), row) < FEWEST_BLOCKS)) {
            row /= 2;
        }
        return row;
    }

    private boolean accessesGroupMemory() {
        for (Block block : subject.schedule.order()) {
            for (Instr instr : block.body()) {
                if (instr.op().accessesMemory() && instr.space() == Space.GROUP) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A lane that spins on a lock would hold up the lane that has it, for ever. */
    private @Nullable Instr atomicThatMayWait() {
        for (Loop loop : subject.schedule.loops().roots()) {
            for (Block block : loop.blocks()) {
                for (Instr instr : block.body()) {
                    Atomic.Kind kind = instr.op() == Op.ATOMIC ? instr.atomic().kind() : null;
                    if (kind == Atomic.Kind.LOAD
                            || kind == Atomic.Kind.EXCHANGE
                            || kind == Atomic.Kind.COMPARE_EXCHANGE) {
                        return instr;
                    }
                }
            }
        }
        return null;
    }
}
