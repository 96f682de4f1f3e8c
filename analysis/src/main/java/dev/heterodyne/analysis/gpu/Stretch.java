package dev.heterodyne.analysis.gpu;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Mark;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.launch.Worker;
import dev.heterodyne.hsa.profile.Counter;
import dev.heterodyne.hsa.profile.Counts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The machine instructions of one basic block, which all run equally often. Its number is also its counter's. */
final class Stretch {
    /** Of issuing for one wavefront. Most instructions take one. */
    private static final int WIDE_CYCLES = 2;

    private static final int LONG_CYCLES = 4;

    /** What one work-item's pass through one line's part of the stretch comes to. */
    static final class Share {
        final Counts counts = new Counts();
        int issueCycles;
    }

    /** One instruction that accesses global or local memory. */
    static final class Site {
        final int number;
        final Location location;
        final boolean local;
        final boolean writes;
        final boolean atomic;
        final int bytes;

        /** How many accesses of the IR it is, as for a vector's lanes. */
        int parts;

        Site(int number, Instr access) {
            this.number = number;
            location = access.location();
            local = access.space() == Space.GROUP;
            writes = Worker.writes(access);
            atomic = access.op() == Op.ATOMIC;
            bytes = access.cell().bytes();
        }
    }

    final int number;
    final Map<Location, Share> shares = new LinkedHashMap<>();
    final List<Site> sites = new ArrayList<>();

    /** Where it ends in a conditional branch. */
    @Nullable
    Location branch;

    /** Of the stretches that a wavefront's lanes wait at, it runs the one with the least rank. */
    long rank;

    /** For a loop's head, its rank when it is reached from inside: after all of the loop. */
    long rankOfNextTurn;

    Stretch(int number) {
        this.number = number;
    }

    static boolean isTraced(Instr instr) {
        return instr.op().accessesMemory() && instr.space() != Space.KERNARG && instr.space() != Space.PRIVATE;
    }

    /** Takes in one machine instruction, as its mark and the IR that stands for it. */
    void add(Instr mark, List<Instr> meaning) {
        Share share = shares.computeIfAbsent(mark.location(), _ -> new Share());
        Counter kind = Counter.INTEGER_INSTRUCTIONS;
        int cycles = 1;
        for (Instr instr : meaning) {
            if (instr.op().accessesMemory()) {
                kind = Counter.MEMORY_INSTRUCTIONS;
                share.counts.add(bytesOf(instr.space()), instr.cell().bytes());
                share.counts.add(Counter.ATOMICS, instr.op() == Op.ATOMIC ? 1 : 0);
            } else if (kind != Counter.MEMORY_INSTRUCTIONS && isFloating(instr.op())) {
                kind = Counter.FLOAT_INSTRUCTIONS;
            }
            share.counts.add(Counter.FLOAT_OPERATIONS, floatOperations(instr.op()));
            share.counts.add(
                    Counter.BARRIERS, instr.op() == Op.BARRIER && (instr.immediate() & Builder.TURN) == 0 ? 1 : 0);
            cycles = Math.max(cycles, cyclesOf(instr));
        }
        boolean controls = mark.detail() instanceof Mark detail && detail.controls();
        share.counts.add(Counter.INSTRUCTIONS, 1).add(controls ? Counter.CONTROL_INSTRUCTIONS : kind, 1);
        share.issueCycles += cycles;
    }

    private static Counter bytesOf(Space space) {
        return switch (space) {
            case GLOBAL, FLAT -> Counter.GLOBAL_BYTES;
            case READONLY, KERNARG -> Counter.CONSTANT_BYTES;
            case GROUP -> Counter.LOCAL_BYTES;
            case PRIVATE -> Counter.PRIVATE_BYTES;
        };
    }

    private static boolean isFloating(Op op) {
        return switch (op.form()) {
            case FLOAT_UNARY, FLOAT_BINARY, FLOAT_TERNARY, FLOAT_COMPARE -> true;
            case CONVERSION -> op != Op.SEXT && op != Op.ZEXT && op != Op.NARROW && op != Op.BITCAST;
            default -> false;
        };
    }

    private static int floatOperations(Op op) {
        return switch (op) {
            case FMA -> 2;
            case FADD, FSUB, FMUL, FDIV, FSQRT -> 1;
            default -> 0;
        };
    }

    private static int cyclesOf(Instr instr) {
        int width = instr.type() == Type.F64 || instr.type() == Type.I64 ? WIDE_CYCLES : 1;
        return switch (instr.op()) {
            case FDIV, FSQRT, DIV_S, DIV_U, REM_S, REM_U -> LONG_CYCLES * width;
            case FADD, FSUB, FMUL, FMA, MUL, MULHI_S, MULHI_U -> width;
            default -> 1;
        };
    }
}
