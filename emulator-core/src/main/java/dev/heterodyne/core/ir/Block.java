package dev.heterodyne.core.ir;

import java.util.ArrayList;
import java.util.List;

/** A basic block: phis, then a body whose last instruction is the terminator. */
public final class Block {
    private final int id;
    private final List<Instr> phis = new ArrayList<>();
    private List<Instr> body = new ArrayList<>();

    Block(int id) {
        this.id = id;
    }

    /** Unique within the function and below {@link Function#blockLimit}. */
    public int id() {
        return id;
    }

    /** Each has one operand for each predecessor. Remove from this list freely, but add with {@link #append}. */
    public List<Instr> phis() {
        return phis;
    }

    /** Remove from this list freely, but add with {@link #append}. */
    public List<Instr> body() {
        return body;
    }

    /** Adds a new instruction, or one taken from another block, after its kind and before any terminator. */
    public void append(Instr instr) {
        instr.setBlock(this);
        if (instr.op() == Op.PHI) {
            phis.add(instr);
        } else if (isTerminated()) {
            body.add(body.size() - 1, instr);
        } else {
            body.add(instr);
        }
    }

    /** Empties the body and returns what it held, for a pass that writes the block anew. */
    public List<Instr> takeBody() {
        List<Instr> taken = body;
        body = new ArrayList<>();
        return taken;
    }

    public boolean isTerminated() {
        return !body.isEmpty() && body.getLast().op().form() == Op.Form.TERMINATOR;
    }

    public Instr terminator() {
        return body.getLast();
    }

    public List<Block> successors() {
        return terminator().blocks();
    }

    /** Sends the edge to one block to another. The phis of both are the caller's concern. */
    public void retarget(Block from, Block to) {
        List<Block> targets = successors();
        targets.set(targets.indexOf(from), to);
    }

    /** Tells the phis that what came from one block now comes from another. */
    public void renamePredecessor(Block from, Block to) {
        for (Instr phi : phis) {
            phi.blocks().set(phi.indexOf(from), to);
        }
    }

    @Override
    public String toString() {
        return "b" + id;
    }
}
