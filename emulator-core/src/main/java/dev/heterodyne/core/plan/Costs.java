package dev.heterodyne.core.plan;

import dev.heterodyne.core.analysis.Liveness;
import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.simd.HostVectors;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/**
 * Rough cycles for each work-item under a plan. Only the order of the results matters. The figures are our own
 * estimates, tuned on the kernels of the benchmarks module.
 */
final class Costs {
    /** A wider plan takes longer to compile, so it must cost less than this share of the best so far. */
    static final double WORTH_WIDENING = 0.88;

    private static final double LOOP_TURNS = 16;
    private static final double SCALAR_CYCLES = 0.25;
    private static final double VECTOR_CYCLES = 0.5;
    private static final double CYCLES_A_SCATTERED_LANE = 1.0;
    private static final double CYCLES_A_LOOPED_LANE = 2.5;
    private static final double CYCLES_A_STRAND = 4;
    private static final double CYCLES_A_LOCK = 20;
    private static final double CYCLES_A_MISS = 4;

    /** Operations in one plan beyond which widening costs more in compile time and code size than it gains. */
    private static final int MOST_WIDENED_OPERATIONS = 1200;

    private final Subject subject;
    private final Liveness liveness;
    private final Instr[] values;

    Costs(Subject subject) {
        this.subject = subject;
        liveness = new Liveness(subject.schedule.cfg());
        values = new Instr[subject.function.instrLimit()];
        for (Block block : subject.schedule.order()) {
            for (Instr phi : block.phis()) {
                values[phi.id()] = phi;
            }
            for (Instr instr : block.body()) {
                values[instr.id()] = instr;
            }
        }
    }

    boolean hasScattered(Plan plan) {
        for (Instr instr : values) {
            Transfer transfer = instr == null ? null : plan.transfers().at(instr);
            if (transfer != null
                    && (transfer.method() == Transfer.Method.SCATTERED
                            || transfer.method() == Transfer.Method.STRIDED)) {
                return true;
            }
        }
        return false;
    }

    /** A loop that reads beside its neighbours strides through memory, so one work-item at a time misses the cache. */
    double missesSparedBy(Plan plan) {
        double cycles = 0;
        for (Instr instr : values) {
            Transfer transfer = instr == null ? null : plan.transfers().at(instr);
            if (transfer != null
                    && transfer.method() == Transfer.Method.VECTOR
                    && transfer.first().space() == Space.GLOBAL) {
                int depth = subject.schedule.loops().depth(transfer.first().block());
                cycles += depth == 0 ? 0 : CYCLES_A_MISS * Math.pow(LOOP_TURNS, depth);
            }
        }
        return cycles;
    }

    /** How much code a plan makes, as the cycles of running each instruction once. */
    double bulkOf(Plan plan) {
        double bulk = 0;
        for (Instr instr : values) {
            bulk += instr == null || instr.op() == Op.PHI ? 0 : cyclesOf(plan, instr);
        }
        return bulk;
    }

    double of(Plan plan) {
        Geometry geometry = plan.geometry();
        int lanes = geometry.lanes();
        double total = CYCLES_A_STRAND;
        int operations = 0;
        double[] ready = new double[values.length];
        for (Block block : subject.schedule.order()) {
            Loop loop = subject.schedule.loops().loopOf(block);
            double cycles = 0;
            double longest = 0;
            for (Instr instr : block.body()) {
                cycles += cyclesOf(plan, instr);
                operations += plan.shapes().of(instr).linear() ? 0 : parts(instr, lanes);
                for (int i = 0; i < instr.argCount(); i++) {
                    Instr arg = instr.arg(i);
                    boolean carried =
                            arg.hasBlock() && arg.block() == block && (arg.op() == Op.PHI || ready[arg.id()] > 0);
                    if (carried && instr.op().isArithmetic()) {
                        ready[instr.id()] = Math.max(ready[instr.id()], ready[arg.id()] + latencyOf(instr));
                    }
                }
            }
            for (Instr phi : loop != null && loop.header() == block ? block.phis() : List.<Instr>of()) {
                Instr next = phi.incoming(Objects.requireNonNull(loop).latches().getFirst());
                longest = Math.max(longest, next.hasBlock() ? ready[next.id()] : 0);
            }
            // Where lanes wait, the wider the vector, the more of them do.
            boolean idles = loop != null && waitsIn(plan, loop, block);
            double waste = idles ? 1 + 0.15 * Integer.numberOfTrailingZeros(lanes) : 1;
            total += Math.max(cycles * spillFactor(plan, block), longest)
                    * waste
                    * Math.pow(LOOP_TURNS, subject.schedule.loops().depth(block));
        }
        if (lanes > HostVectors.BYTES / Integer.BYTES && operations > MOST_WIDENED_OPERATIONS) {
            return Double.MAX_VALUE;
        }
        long row = Math.min(geometry.size(geometry.axis()), subject.assumed.gridBound(geometry.axis()));
        return total * Math.ceilDiv(row, lanes) / row;
    }

    /** Whether lanes wait at a block of a loop that did not wait before it. */
    private boolean waitsIn(Plan plan, Loop loop, Block block) {
        Block preheader = subject.schedule.order().get(subject.schedule.position(loop.header()) - 1);
        Divergence divergence = plan.shapes().divergence();
        return !divergence.waitingAt(block).equals(divergence.waitingAt(preheader));
    }

    private static int parts(Instr value, int lanes) {
        Type type =
                value.type() == Type.I1 && value.argCount() > 0 ? value.arg(0).type() : value.type();
        return Math.max(1, lanes * Math.max(type.bits(), Integer.SIZE) / Byte.SIZE / HostVectors.BYTES);
    }

    private double spillFactor(Plan plan, Block block) {
        BitSet live = liveness.liveIn(block);
        int needed = 0;
        int lanes = plan.geometry().lanes();
        for (int id = live.nextSetBit(0); id >= 0; id = live.nextSetBit(id + 1)) {
            Instr value = values[id];
            needed += value == null
                            || value.type() == Type.I1
                            || plan.shapes().of(value).linear()
                    ? 0
                    : parts(value, lanes);
        }
        for (Instr phi : block.phis()) {
            needed += plan.shapes().of(phi).linear() || live.get(phi.id()) ? 0 : 3 * parts(phi, lanes) / 2;
        }
        int registers = HostVectors.HAS_AVX512 ? 28 : 13;
        return needed <= registers ? 1 : Math.min(2, (double) needed / registers);
    }

    private static double latencyOf(Instr instr) {
        return switch (instr.op()) {
            case FDIV, FSQRT, DIV_S, DIV_U, REM_S, REM_U -> 14;
            case MUL -> 3;
            default -> instr.type().isFloat() ? 4 : 1.5;
        };
    }

    private static double cyclesOf(Plan plan, Instr instr) {
        int lanes = plan.geometry().lanes();
        if (instr.op().accessesMemory()) {
            Transfer transfer = plan.transfers().at(instr);
            boolean locks = instr.op() == Op.ATOMIC && instr.space() == Space.GLOBAL;
            int locked = !locks ? 0 : plan.shapes().of(instr.arg(0)).isUniform() ? 1 : lanes;
            return transfer == null ? 0 : cyclesOf(transfer, lanes) + locked * CYCLES_A_LOCK;
        }
        if (instr.op() == Op.BARRIER) {
            return CYCLES_A_STRAND;
        }
        if (instr.op() == Op.BRANCH && plan.shapes().divergence().parts(instr.block())) {
            return 4 + parts(instr, lanes);
        }
        boolean divides = latencyOf(instr) > 4;
        if (instr.type() == Type.VOID || plan.shapes().of(instr).linear()) {
            return divides ? 4 : instr.type().isFloat() ? VECTOR_CYCLES : SCALAR_CYCLES;
        }
        return parts(instr, lanes) * (divides ? 8 : VECTOR_CYCLES);
    }

    private static double cyclesOf(Transfer transfer, int lanes) {
        Instr access = transfer.first();
        double check = transfer.checked() ? 1 : SCALAR_CYCLES;
        int parts = parts(access.op() == Op.STORE ? access.arg(1) : access, lanes);
        double test = transfer.guessed() ? 2 + parts + lanes * 0.2 : 0;
        return switch (transfer.method()) {
            case UNIFORM -> check + test + SCALAR_CYCLES;
            case VECTOR -> {
                double vectors = (double) transfer.hostStride() / access.cell().bytes();
                yield check + test + parts * vectors * (vectors > 1 ? 1.5 : 0.75);
            }
            case STRIDED -> check + 8 + lanes * CYCLES_A_SCATTERED_LANE;
            case SCATTERED ->
                8
                        + lanes
                                * (access.op() == Op.ATOMIC || !transfer.isUnrolled(lanes)
                                        ? CYCLES_A_LOOPED_LANE
                                        : CYCLES_A_SCATTERED_LANE);
        };
    }
}
