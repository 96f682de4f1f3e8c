package dev.heterodyne.core.cpu;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.memory.PageLimits;
import dev.heterodyne.memory.PageRights;
import org.jspecify.annotations.Nullable;

/**
 * Writes the checks of a region's accesses. Those at constant offsets from one value share a check, which grows as they
 * are met. A check that fails only hands over to the interpreter, so it may cover more than turns out to be needed.
 */
final class AccessChecks {
    /** One check, and those before it on the path. */
    static final class Check {
        private final Instr base;
        private final Instr first;
        private final Instr last;
        private final Instr entry;
        private final int stretch;
        private final @Nullable Check earlier;
        private boolean write;

        private Check(Instr first, Instr last, Instr entry, int stretch, @Nullable Check earlier) {
            base = first.arg(0);
            this.first = first;
            this.last = last;
            this.entry = entry;
            this.stretch = stretch;
            this.earlier = earlier;
        }
    }

    private final Emitter out;
    private final Builder ir;

    /** The last check on the path to where code is being written. */
    @Nullable
    Check latest;

    private int stretch;

    AccessChecks(Emitter out) {
        this.out = out;
        ir = out.ir;
    }

    /** The path has branched. What follows may well be guarded by that, so no earlier check grows for it. */
    void startStretch() {
        stretch++;
    }

    private static Instr baseOf(Instr address) {
        return address.op() == Op.ADD && address.arg(1).isConstant() ? address.arg(0) : address;
    }

    /** The condition that an access is allowed, or null if an earlier check now covers it. */
    @Nullable
    Instr conditionFor(Instr address, int bytes, boolean write) {
        Instr base = baseOf(address);
        long from = base.equals(address) ? 0 : address.arg(1).immediate();
        long to = from + bytes - 1;
        for (Check check = latest; check != null && from == (int) from; check = check.earlier) {
            if (check.base.equals(base) && covers(check, from, to, write)) {
                return null;
            }
        }
        // Unfolded, so that the constants can be changed.
        Instr first = ir.op(Op.ADD, base, ir.i64(from));
        Instr last = ir.op(Op.ADD, base, ir.i64(to));
        Instr offset =
                ir.op(Op.AND, ir.op(Op.SHR_U, first, ir.i32(PageLimits.ENTRY_SHIFT)), ir.i64(PageLimits.ENTRY_MASK));
        Instr entry = ir.op(Op.ADD, offset, ir.i64(out.machine.limits(write).base));
        if (from == (int) from) {
            latest = new Check(first, last, entry, stretch, latest);
            latest.write = write;
        }
        return ir.op(Op.LT_U, last, ir.load(Space.GLOBAL, Cell.I64, entry));
    }

    private boolean covers(Check check, long from, long to, boolean write) {
        long first = check.first.arg(1).immediate();
        long last = check.last.arg(1).immediate();
        if (from >= first && to <= last && (check.write || !write)) {
            return true;
        }
        if ((check.stretch != stretch && !isStackPointer(check.base))
                || Math.max(to, last) - Math.min(from, first) >= PageRights.PAGE_BYTES) {
            return false;
        }
        check.first.setArg(1, ir.i64(Math.min(from, first)));
        check.last.setArg(1, ir.i64(Math.max(to, last)));
        check.write |= write;
        check.entry.setArg(1, ir.i64(out.machine.limits(check.write).base));
        return true;
    }

    private boolean isStackPointer(Instr value) {
        return value.op() == Op.GET && value.immediate() == out.machine.registers.stackPointer;
    }
}
