package dev.heterodyne.core.pass;

import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Detail;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Copies blocks, within a function or into another. What was neither copied nor mapped stands for itself. */
public final class Cloner {
    private final Function target;
    private final int firstSlot;
    private final IdentityHashMap<Instr, Instr> values = new IdentityHashMap<>();
    private final IdentityHashMap<Block, Block> blocks = new IdentityHashMap<>();
    private final IdentityHashMap<Variable, Variable> variables = new IdentityHashMap<>();
    private Location fallback = Location.UNKNOWN;

    /** Copies into another function get slots of their own. */
    public Cloner(Function source, Function target) {
        this.target = target;
        firstSlot = source == target ? 0 : target.slots().size();
        if (source != target) {
            target.slots().addAll(source.slots());
        }
    }

    /** A function like the given one, with the very same variables. */
    public static Function copy(Function source) {
        List<Type> paramTypes = new ArrayList<>();
        for (Instr param : source.params()) {
            paramTypes.add(param.type());
        }
        Function copy = source.isKernel()
                ? Function.kernel(source.name())
                : Function.function(source.name(), source.result(), paramTypes);
        copy.variables().addAll(source.variables());
        Cloner cloner = new Cloner(source, copy);
        for (int i = 0; i < paramTypes.size(); i++) {
            cloner.map(source.params().get(i), copy.params().get(i));
        }
        cloner.copyBlocks(source.blocks());
        return copy;
    }

    /** Makes the copies use another value. An instruction that is mapped beforehand is not copied. */
    public void map(Instr original, Instr value) {
        values.put(original, value);
    }

    public void map(Block original, Block block) {
        blocks.put(original, block);
    }

    public void map(Variable original, Variable variable) {
        variables.put(original, variable);
    }

    /** Gives a source line to the copies of instructions that have none. */
    public void setFallbackLocation(Location location) {
        fallback = location;
    }

    public Instr valueOf(Instr original) {
        return original.isConstant()
                ? target.constant(original.type(), original.immediate())
                : values.getOrDefault(original, original);
    }

    public Block blockOf(Block original) {
        return blocks.getOrDefault(original, original);
    }

    /** Adds a copy of each block to the target. Edges into and out of the set are the caller's concern. */
    public List<Block> copyBlocks(List<Block> originals) {
        List<Block> copies = new ArrayList<>();
        List<Instr> made = new ArrayList<>();
        for (Block original : List.copyOf(originals)) {
            Block copy = target.newBlock();
            blocks.put(original, copy);
            copies.add(copy);
            copyInto(copy, original.phis(), made);
            copyInto(copy, original.body(), made);
        }
        for (Instr copy : made) {
            for (int i = 0; i < copy.argCount(); i++) {
                copy.setArg(i, valueOf(copy.arg(i)));
            }
            List<Block> named = copy.blocks();
            for (int i = 0; i < named.size(); i++) {
                named.set(i, blockOf(named.get(i)));
            }
        }
        return copies;
    }

    private void copyInto(Block block, List<Instr> originals, List<Instr> made) {
        for (Instr original : originals) {
            if (values.containsKey(original) || original.isReplaced()) {
                continue;
            }
            Op op = original.op();
            long immediate = original.immediate() + (op == Op.GET || op == Op.SET ? firstSlot : 0);
            Detail detail = op == Op.ADDRESS_OF
                    ? variables.getOrDefault(original.variable(), original.variable())
                    : original.detail();
            Location location = original.location().isKnown() ? original.location() : fallback;
            Instr copy = target.create(op, original.type(), immediate, detail, location, original.args());
            if (op == Op.PHI || op.form() == Op.Form.TERMINATOR) {
                copy.setBlocks(original.blocks().toArray(new Block[0]));
            }
            block.append(copy);
            values.put(original, copy);
            made.add(copy);
        }
    }
}
