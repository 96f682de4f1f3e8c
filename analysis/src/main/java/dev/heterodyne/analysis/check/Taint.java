package dev.heterodyne.analysis.check;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.pass.FixedAddress;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which values may hold uninitialized bits. The rest need no shadow. */
final class Taint {
    private final BitSet tainted = new BitSet();
    private final @Nullable Variable[] sources;
    private final Set<Variable> unwritten = new HashSet<>();

    /** The blocks are in an order in which each comes after its dominators. */
    Taint(Function kernel, List<Block> order) {
        sources = new Variable[kernel.instrLimit()];
        for (Variable variable : kernel.variables()) {
            if (variable.space() == Space.PRIVATE) {
                unwritten.add(variable);
            }
        }
        for (Block block : order) {
            ruleOutWritten(block.phis());
            ruleOutWritten(block.body());
        }
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Block block : order) {
                changed |= spread(block.phis());
                changed |= spread(block.body());
            }
        }
    }

    private void ruleOutWritten(List<Instr> instrs) {
        for (Instr instr : instrs) {
            boolean harmless = instr.op() == Op.LIFETIME
                    || FixedAddress.variableOf(instr) != null
                    || (instr.op() == Op.LOAD
                            && FixedAddress.variableOf(instr.arg(0)) != null
                            && FixedAddress.isInside(instr));
            for (int i = 0; !harmless && i < instr.argCount(); i++) {
                unwritten.remove(FixedAddress.variableOf(instr.arg(i)));
            }
        }
    }

    private boolean spread(List<Instr> instrs) {
        boolean changed = false;
        for (Instr instr : instrs) {
            boolean taints =
                    instr.op().accessesMemory() && instr.space() != Space.KERNARG && instr.space() != Space.READONLY;
            Variable source = instr.op() == Op.LOAD ? unwrittenAt(instr.arg(0)) : null;
            for (int i = 0; !instr.op().accessesMemory() && i < instr.argCount(); i++) {
                taints |= has(instr.arg(i));
                source = source == null ? sourceOf(instr.arg(i)) : source;
            }
            if (taints && instr.type() != Type.VOID) {
                changed |= !has(instr);
                tainted.set(instr.id());
                sources[instr.id()] = source;
            }
        }
        return changed;
    }

    boolean has(Instr value) {
        return tainted.get(value.id());
    }

    /**
     * The variable at an address, if nothing ever writes it. That is what is left of one whose values live in
     * registers: it is read only for what it holds before its first assignment.
     */
    @Nullable
    Variable unwrittenAt(Instr address) {
        Variable variable = FixedAddress.variableOf(address);
        return unwritten.contains(variable) ? variable : null;
    }

    /** An unwritten variable that a value may come from. */
    @Nullable
    Variable sourceOf(Instr value) {
        return has(value) ? sources[value.id()] : null;
    }
}
