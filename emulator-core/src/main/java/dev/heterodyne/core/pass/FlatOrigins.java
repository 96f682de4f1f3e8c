package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the spaces that each flat address may point into, by following it back to where it came from. */
final class FlatOrigins {
    // A value's origins are a set of these and of one bit for each space. Null has none.
    /** A pointer that came out of memory or was made from a number. */
    private static final int UNKNOWN = 1 << 16;
    /** Not even known to be a pointer, so that in a sum it may be the distance and not the base. */
    private static final int NUMBER = 1 << 17;

    private static final List<Space> SPACES = List.of(Space.GROUP, Space.PRIVATE, Space.GLOBAL);

    private final int[] origins;
    /** The spaces whose flat addresses the function lets out of sight. An unknown pointer can be in no other. */
    private int escaped = bit(Space.GLOBAL);

    FlatOrigins(Function function, List<Block> reversePostorder) {
        origins = new int[function.instrLimit()];
        boolean changed;
        do {
            changed = false;
            for (Block block : reversePostorder) {
                changed |= visit(block.phis());
                changed |= visit(block.body());
            }
        } while (changed);
        for (Block block : reversePostorder) {
            for (Instr instr : block.body()) {
                for (int i = 0; i < instr.argCount(); i++) {
                    escaped |= keepsInSight(instr, i) ? 0 : originsOf(instr.arg(i));
                }
            }
        }
    }

    /** Read-only and kernarg addresses are global ones. */
    private static int bit(Space space) {
        return space == Space.GROUP ? 1 : space == Space.PRIVATE ? 2 : 4;
    }

    private boolean visit(List<Instr> instrs) {
        boolean changed = false;
        for (Instr instr : instrs) {
            if (instr.type() == Type.I64) {
                int before = origins[instr.id()];
                origins[instr.id()] |= derive(instr);
                changed |= origins[instr.id()] != before;
            }
        }
        return changed;
    }

    private int derive(Instr instr) {
        if (instr.op() == Op.TO_FLAT && instr.space() != Space.FLAT) {
            return bit(instr.space());
        }
        int merged = 0;
        boolean inherits = false;
        for (int i = 0; i < instr.argCount(); i++) {
            if (passesOn(instr, i)) {
                merged |= originsOf(instr.arg(i));
                inherits = true;
            }
        }
        if (instr.op() == Op.TO_FLAT) {
            return merged & ~NUMBER;
        }
        return inherits ? merged : UNKNOWN | NUMBER;
    }

    private int originsOf(Instr value) {
        if (!value.hasBlock()) {
            return value.isConstant(0) ? 0 : UNKNOWN | NUMBER;
        }
        return origins[value.id()];
    }

    /** Whether an instruction's result points into the same space as an operand. */
    static boolean passesOn(Instr instr, int operand) {
        return switch (instr.op()) {
            case PHI -> true;
            case SELECT -> operand > 0;
            case ADD -> operand == 0;
            case TO_FLAT -> instr.space() == Space.FLAT;
            default -> false;
        };
    }

    /** Whether an instruction needs to know the space of its first operand. */
    static boolean asksForSpace(Instr instr) {
        return instr.op().accessesMemory()
                ? instr.space() == Space.FLAT
                : (instr.op() == Op.FROM_FLAT || instr.op() == Op.POINTS_INTO) && instr.space() != Space.FLAT;
    }

    private static boolean keepsInSight(Instr instr, int operand) {
        return passesOn(instr, operand) || instr.op().isComparison() || (operand == 0 && asksForSpace(instr));
    }

    /** Whether a value's space shows only in its own bits, and not in its operands. */
    boolean isOpaque(Instr value) {
        return switch (value.op()) {
            case PHI, SELECT, TO_FLAT -> false;
            case ADD -> (originsOf(value) & NUMBER) != 0;
            default -> true;
        };
    }

    /** One space or more, of which the global one is last. What can only be null counts as global. */
    List<Space> spacesOf(Instr value) {
        int known = originsOf(value);
        int possible = (known & UNKNOWN) == 0 ? known : known | escaped;
        List<Space> spaces = new ArrayList<>();
        for (Space space : SPACES) {
            if ((possible & bit(space)) != 0) {
                spaces.add(space);
            }
        }
        return spaces.isEmpty() ? List.of(Space.GLOBAL) : spaces;
    }

    /** The group or private space, if this compares two addresses that are either in it or null. */
    @Nullable
    Space offsetsComparedBy(Instr instr) {
        if (instr.op().form() != Op.Form.INTEGER_COMPARE || instr.arg(0).type() != Type.I64) {
            return null;
        }
        int both = originsOf(instr.arg(0)) | originsOf(instr.arg(1));
        return both == bit(Space.GROUP) ? Space.GROUP : both == bit(Space.PRIVATE) ? Space.PRIVATE : null;
    }
}
