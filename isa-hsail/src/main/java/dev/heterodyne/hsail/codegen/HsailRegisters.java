package dev.heterodyne.hsail.codegen;

import dev.heterodyne.compiler.regalloc.RegisterFile;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.hsail.model.RegisterKind;
import dev.heterodyne.hsail.model.Segment;
import java.util.List;

/** HSAIL's registers as the allocator sees them, and the values of a function that an operand can hold instead. */
final class HsailRegisters implements RegisterFile {
    /** Kept back in each bank. A rotation of spilled values needs the most: two operands, two halves and a result. */
    static final int SCRATCH = 5;

    private static final int SINGLE = RegisterKind.SINGLE.number();
    private static final int DOUBLE = RegisterKind.DOUBLE.number();

    /** Our code has no use for q registers. */
    private static final int BANKS = DOUBLE + 1;

    /** By id, the values with a use that an address operand cannot absorb. */
    private final boolean[] needed;

    HsailRegisters(Function function) {
        needed = new boolean[function.instrLimit()];
        for (Block block : function.blocks()) {
            markUses(block.phis());
            markUses(block.body());
        }
    }

    private void markUses(List<Instr> users) {
        for (Instr user : users) {
            for (int i = 0; i < user.argCount(); i++) {
                needed[user.arg(i).id()] |= i != 0 || !absorbs(user, user.arg(i));
            }
        }
    }

    /** A displacement stays in its own block, so that lifting does not move work back into a loop. */
    private static boolean absorbs(Instr user, Instr address) {
        if (!user.op().accessesMemory()) {
            return false;
        } else if (address.op() == Op.ADDRESS_OF) {
            return Segment.of(address.variable().space()) == Accesses.segmentOf(user);
        }
        return isDisplacement(address) && address.block() == user.block();
    }

    private static boolean isDisplacement(Instr value) {
        return value.op() == Op.ADD
                && value.arg(1).isConstant()
                && !value.arg(0).isConstant();
    }

    boolean isInline(Instr value) {
        return value.isConstant() || (!needed[value.id()] && (value.op() == Op.ADDRESS_OF || isDisplacement(value)));
    }

    @Override
    public int banks() {
        return BANKS;
    }

    @Override
    public int bankOf(Instr value) {
        return isInline(value) ? INLINE : RegisterKind.holding(value.type()).number();
    }

    /** Singles and doubles each get half of the words, and whatever the other leaves. */
    @Override
    public int[] share(int[] demand) {
        int words = RegisterKind.WORDS - 3 * SCRATCH;
        int[] limits = new int[BANKS];
        limits[RegisterKind.CONTROL.number()] = RegisterKind.CONTROL.limit() - SCRATCH;
        limits[DOUBLE] = Math.min(demand[DOUBLE], Math.max(words / 2, words - demand[SINGLE]) / 2);
        limits[SINGLE] = words - 2 * limits[DOUBLE];
        return limits;
    }
}
