package dev.heterodyne.pacdsp.compiler.lower;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Clears away what narrow types leave in the IR, and gives the operations that the core has one recognisable form. */
public final class Idioms {
    private final Function function;
    private final Ranges ranges = new Ranges();

    private Idioms(Function function) {
        this.function = function;
    }

    public static void run(Function function) {
        Idioms idioms = new Idioms(function);
        for (Block block : new Cfg(function).reversePostorder()) {
            idioms.rewrite(block);
        }
    }

    /** The x of max(x, -x), or null. */
    public static @Nullable Instr magnitudeOf(Instr instr) {
        for (int i = 0; instr.op() == Op.MAX_S && i < 2; i++) {
            Instr negated = instr.arg(1 - i);
            if (negated.op() == Op.SUB && negated.arg(0).isConstant(0) && negated.arg(1) == instr.arg(i)) {
                return instr.arg(i);
            }
        }
        return null;
    }

    private void rewrite(Block block) {
        Builder out = new Builder(function, block);
        block.phis().forEach(ranges::note);
        Instr lastAccess = null;
        for (Instr instr : block.takeBody()) {
            out.setLocation(instr.location());
            Instr simpler = instr.type() == Type.I32 && instr.op().isArithmetic() && instr.argCount() == 2
                    ? simpler(out, instr)
                    : null;
            if (simpler != null) {
                instr.replaceWith(simpler);
                continue;
            }
            if (instr.op() == Op.STORE) {
                storeUnmasked(instr);
                if (lastAccess != null && areAlternatives(lastAccess, instr)) {
                    block.body().remove(block.body().lastIndexOf(lastAccess));
                    storeEither(out, lastAccess, instr);
                }
            }
            lastAccess = Intrinsics.isPure(instr) ? lastAccess : instr;
            block.append(instr);
            ranges.note(instr);
        }
    }

    private @Nullable Instr simpler(Builder out, Instr instr) {
        Instr a = instr.arg(0);
        Instr b = instr.arg(1);
        int constant = b.isConstant() ? (int) b.immediate() : 0;
        return switch (instr.op()) {
            case AND ->
                Integer.bitCount(constant + 1) == 1
                                && b.isConstant()
                                && ranges.of(a).fitsUnsigned(Integer.bitCount(constant))
                        ? a
                        : null;
            case SHR_S ->
                a.op() == Op.SHL
                                && a.arg(1) == b
                                && constant > 0
                                && constant < Integer.SIZE
                                && ranges.of(a.arg(0)).fitsSigned(Integer.SIZE - constant)
                        ? a.arg(0)
                        : null;
            case SUB -> isDistance(a, b) ? distance(out, a.arg(0), a.arg(1)) : null;
            default -> null;
        };
    }

    private boolean isDistance(Instr greater, Instr less) {
        boolean unsigned = greater.op() == Op.MAX_U && less.op() == Op.MIN_U;
        if (!unsigned && (greater.op() != Op.MAX_S || less.op() != Op.MIN_S)) {
            return false;
        }
        Ranges.Range both = ranges.of(less.arg(0)).union(ranges.of(less.arg(1)));
        return new HashSet<>(List.of(greater.args())).equals(new HashSet<>(List.of(less.args())))
                && (unsigned ? both.fitsUnsigned(Integer.SIZE - 1) : both.fitsSigned(Integer.SIZE - 1));
    }

    private Instr distance(Builder out, Instr a, Instr b) {
        Instr difference = out.op(Op.SUB, a, b);
        Instr negated = out.op(Op.SUB, out.i32(0), difference);
        Instr distance = out.op(Op.MAX_S, difference, negated);
        List.of(difference, negated, distance).forEach(ranges::note);
        return distance;
    }

    private static void storeUnmasked(Instr store) {
        Instr value = store.arg(1);
        if (value.op() == Op.AND
                && value.arg(1).isConstant()
                && Long.numberOfTrailingZeros(~value.arg(1).immediate())
                        >= Byte.SIZE * store.cell().bytes()) {
            store.setArg(1, value.arg(0));
        }
    }

    /** Whether they are the stores to one place from the two arms of a branch. */
    private static boolean areAlternatives(Instr first, Instr second) {
        if (first.op() != Op.STORE || !first.access().equals(second.access())) {
            return false;
        }
        Instr a = first.arg(0);
        Instr b = second.arg(0);
        return Intrinsics.isGuard(a)
                && Intrinsics.isGuard(b)
                && a.arg(0) == b.arg(0)
                && a.arg(1) == b.arg(1)
                && a.arg(2) != b.arg(2);
    }

    private void storeEither(Builder out, Instr first, Instr second) {
        Instr guard = second.arg(0);
        boolean truth = Intrinsics.truthOf(guard);
        Instr value = out.select(guard.arg(1), (truth ? second : first).arg(1), (truth ? first : second).arg(1));
        ranges.note(value);
        second.setArg(0, guard.arg(0));
        second.setArg(1, value);
    }
}
