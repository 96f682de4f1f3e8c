package dev.heterodyne.core.launch;

import dev.heterodyne.core.analysis.Cfg;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the extent that each memory access is held to, by following addresses back to where they came from.
 *
 * <p>Safety does not rest on this: whatever extent is chosen, the access is checked against it. A wrong choice would
 * refuse a good access, so any doubt gives the widest extent of the space.
 */
public final class Extents {
    // A value's origin is an extent's index, or one of these.
    private static final int UNSEEN = -1;
    private static final int NULL_POINTER = -2;
    private static final int NO_POINTER = -3;
    private static final int MIXED = -4;

    private final Layout layout;
    private final int[] origins;

    private Extents(Function kernel, Layout layout) {
        this.layout = layout;
        origins = new int[kernel.instrLimit()];
        Arrays.fill(origins, UNSEEN);
    }

    /** The kernel has no slots, and is the one that the layout was made for or a transformed copy of it. */
    public static Extents of(Function kernel, Layout layout) {
        Extents extents = new Extents(kernel, layout);
        List<Block> order = new Cfg(kernel).reversePostorder();
        boolean changed;
        do {
            changed = false;
            for (Block block : order) {
                changed |= extents.visit(block);
            }
        } while (changed);
        return extents;
    }

    /** The extent of a load, store or atomic operation, or {@link Layout#LOOKED_UP}. */
    public int extentOf(Instr access) {
        Space space = access.space();
        int origin = originOf(access.arg(0));
        if (origin >= 0 && (isOffset(space) ? spaceOf(origin) == space : !isOffset(spaceOf(origin)))) {
            return origin;
        }
        return switch (space) {
            case GROUP -> Layout.GROUP_SEGMENT;
            case PRIVATE -> Layout.PRIVATE_SEGMENT;
            case KERNARG -> Layout.KERNARG_SEGMENT;
            case GLOBAL, READONLY -> Layout.LOOKED_UP;
            case FLAT -> throw new IllegalArgumentException("a flat access is not resolved");
        };
    }

    private Space spaceOf(int extent) {
        return layout.extents().get(extent).space();
    }

    private static boolean isOffset(Space space) {
        return space.addressType() == Type.I32;
    }

    /** Returns whether a phi changed. Phis only ever lose precision, which is why the analysis ends. */
    private boolean visit(Block block) {
        boolean changed = false;
        for (Instr phi : block.phis()) {
            int origin = origins[phi.id()];
            for (int i = 0; i < phi.argCount(); i++) {
                origin = meet(origin, originOf(phi.arg(i)));
            }
            changed |= origin != origins[phi.id()];
            origins[phi.id()] = origin;
        }
        for (Instr instr : block.body()) {
            origins[instr.id()] = instr.type() == Type.VOID || instr.type() == Type.I1 ? NO_POINTER : derive(instr);
        }
        return changed;
    }

    private int originOf(Instr value) {
        if (value.isConstant()) {
            return value.immediate() == 0 ? NULL_POINTER : NO_POINTER;
        }
        return origins[value.id()];
    }

    private static int meet(int a, int b) {
        if (a == b || b == UNSEEN) {
            return a;
        }
        if (a == UNSEEN || a == NULL_POINTER) {
            return b;
        }
        return b == NULL_POINTER ? a : MIXED;
    }

    /** In arithmetic, a null pointer is just zero. */
    private int operand(Instr instr, int index) {
        int origin = originOf(instr.arg(index));
        return origin == NULL_POINTER ? NO_POINTER : origin;
    }

    private int derive(Instr instr) {
        return switch (instr.op()) {
            case ADDRESS_OF -> layout.extentOf(instr.variable());
            case LOAD -> layout.pointeeLoadedBy(instr) < 0 ? NO_POINTER : layout.pointeeLoadedBy(instr);
            case ATOMIC -> NO_POINTER;
            case SELECT -> meet(originOf(instr.arg(1)), originOf(instr.arg(2)));
            case ADD -> operand(instr, 0) == NO_POINTER ? operand(instr, 1) : displaced(instr);
            case SUB ->
                operand(instr, 0) >= 0 && operand(instr, 0) == operand(instr, 1) ? NO_POINTER : displaced(instr);
            case OR -> instr.arg(1).isConstant() ? operand(instr, 0) : scrambled(instr);
            case AND -> instr.arg(1).isConstant() ? masked(instr) : scrambled(instr);
            case SEXT, ZEXT, NARROW ->
                operand(instr, 0) >= 0 && isOffset(spaceOf(operand(instr, 0))) ? operand(instr, 0) : scrambled(instr);
            default -> scrambled(instr);
        };
    }

    private int displaced(Instr instr) {
        return operand(instr, 1) == NO_POINTER ? operand(instr, 0) : MIXED;
    }

    /** A mask that clears low bits aligns a pointer; one that keeps only a few takes its misalignment. */
    private int masked(Instr and) {
        long mask = and.arg(1).immediate();
        if (mask >> Short.SIZE == -1) {
            return operand(and, 0);
        }
        return mask >= 0 && mask <= 0xfff ? NO_POINTER : scrambled(and);
    }

    private int scrambled(Instr instr) {
        for (int i = 0; i < instr.argCount(); i++) {
            if (operand(instr, i) != NO_POINTER) {
                return MIXED;
            }
        }
        return NO_POINTER;
    }
}
