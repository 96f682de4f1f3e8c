package dev.heterodyne.pacdsp.compiler.vector;

import dev.heterodyne.core.analysis.Loop;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** How each value of a loop over work-items differs between neighbours, given that they all take the same way. */
final class Shapes {
    private static final long VARYING = Long.MAX_VALUE;
    private static final long UNSEEN = Long.MIN_VALUE;

    /** These include what comparisons of 64-bit ids are made of. */
    private static final Set<Op> SMOOTH = Set.of(Op.ADD, Op.SUB, Op.SELECT, Op.OR, Op.XOR, Op.MIN_S, Op.MAX_S, Op.PHI);

    private final Loop loop;
    private final Instr counter;
    private final Map<Instr, Long> strides = new HashMap<>();

    /** The values that differ because of what the work-items have read. */
    private final Set<Instr> dataDependent = new HashSet<>();

    /** The values that come from an id's low bits, or from anything else but sums and comparisons. */
    private final Set<Instr> erratic = new HashSet<>();

    Shapes(Loop loop, Instr counter) {
        this.loop = loop;
        this.counter = counter;
        boolean changed = true;
        while (changed) {
            changed = false;
            for (Block block : loop.blocks()) {
                for (Instr phi : block.phis()) {
                    changed |= update(phi);
                }
                for (Instr instr : block.body()) {
                    changed |= update(instr);
                }
            }
        }
    }

    boolean isInside(Instr value) {
        return value.hasBlock() && loop.contains(value.block());
    }

    private long shape(Instr value) {
        return isInside(value) ? strides.getOrDefault(value, UNSEEN) : 0;
    }

    boolean isUniform(Instr value) {
        return shape(value) == 0;
    }

    /** Whether it takes a value for each work-item, and not just the first one's and a stride. */
    boolean isVarying(Instr value) {
        return shape(value) == VARYING;
    }

    int stride(Instr value) {
        return (int) shape(value);
    }

    boolean dependsOnData(Instr value) {
        return dataDependent.contains(value);
    }

    /** Whether a condition changes at only a few places along a row. */
    boolean changesRarely(Instr condition) {
        return !erratic.contains(condition);
    }

    /** Whether neighbours always access neighbouring cells. */
    boolean isContiguous(Instr access) {
        return shape(access.arg(0)) == access.cell().bytes();
    }

    private boolean update(Instr instr) {
        long before = shape(instr);
        long derived = derive(instr);
        long now = before == UNSEEN || before == derived ? derived : VARYING;
        strides.put(instr, now);
        boolean fromData = instr.op() == Op.LOAD && now != 0;
        boolean jumps = now == VARYING && instr.type() != Type.I1 && !SMOOTH.contains(instr.op());
        for (int i = 0; i < instr.argCount(); i++) {
            fromData |= dataDependent.contains(instr.arg(i));
            jumps |= erratic.contains(instr.arg(i));
        }
        boolean changed = fromData && dataDependent.add(instr);
        changed |= jumps && erratic.add(instr);
        return changed || now != before;
    }

    private long derive(Instr instr) {
        if (instr == counter) {
            return 1;
        }
        boolean uniform = true;
        long common = UNSEEN;
        for (int i = 0; i < instr.argCount(); i++) {
            long shape = shape(instr.arg(i));
            if (shape == VARYING) {
                return VARYING;
            } else if (shape != UNSEEN) {
                uniform &= shape == 0;
                common = common == UNSEEN || common == shape ? shape : VARYING;
            }
        }
        if (uniform || instr.op() == Op.PHI) {
            return uniform ? 0 : common;
        }
        int a = stride(instr.arg(0));
        Instr last = instr.arg(instr.argCount() - 1);
        int linear;
        switch (instr.op()) {
            case ADD -> linear = a + stride(last);
            case SUB -> linear = a - stride(last);
            case MUL, SHL -> {
                if (!last.isConstant()) {
                    return VARYING;
                }
                linear = instr.op() == Op.MUL ? a * (int) last.immediate() : a << last.immediate();
            }
            case EQ, NE -> {
                return common == VARYING ? VARYING : 0;
            }
            default -> {
                return VARYING;
            }
        }
        return linear;
    }
}
