package dev.heterodyne.core.ir;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An instruction, and the value that it yields.
 *
 * <p>There are no use lists. {@link #replaceWith} leaves a forwarding pointer, which operands follow when read.
 */
public final class Instr {
    private static final Block[] NO_BLOCKS = {};

    private final int id;
    private final Op op;
    private final Type type;
    private final long immediate;
    private final @Nullable Detail detail;
    private final Location location;
    private Instr[] args;
    private Block[] blocks = NO_BLOCKS;
    /** The unused entries at the end of both arrays, which let a phi grow and shrink in constant time. */
    private int spare;
    /** Only a hint, so threads that share a function may race on it. */
    private int lastFound;

    private @Nullable Block block;
    private @Nullable Instr replacement;

    Instr(int id, Op op, Type type, long immediate, @Nullable Detail detail, Location location, Instr[] args) {
        this.id = id;
        this.op = op;
        this.type = type;
        this.immediate = immediate;
        this.detail = detail;
        this.location = location;
        this.args = args;
    }

    /** Unique within the function and below {@link Function#instrLimit}, so that analyses can use arrays. */
    public int id() {
        return id;
    }

    public Op op() {
        return op;
    }

    public Type type() {
        return type;
    }

    public long immediate() {
        return immediate;
    }

    public @Nullable Detail detail() {
        return detail;
    }

    public Location location() {
        return location;
    }

    public boolean isConstant() {
        return op == Op.CONST;
    }

    public boolean isConstant(long bits) {
        return op == Op.CONST && immediate == type.canonical(bits);
    }

    /** False for constants and parameters, which are available everywhere. */
    public boolean hasBlock() {
        return block != null;
    }

    public Block block() {
        return Objects.requireNonNull(block);
    }

    void setBlock(Block home) {
        block = home;
    }

    public int argCount() {
        return args.length - spare;
    }

    public Instr arg(int index) {
        Instr arg = args[index];
        if (arg.replacement != null) {
            arg = arg.resolved();
            args[index] = arg;
        }
        return arg;
    }

    /** A copy of the operands. */
    public Instr[] args() {
        Instr[] copy = new Instr[argCount()];
        for (int i = 0; i < copy.length; i++) {
            copy[i] = arg(i);
        }
        return copy;
    }

    public void setArg(int index, Instr value) {
        args[index] = value;
    }

    /** Makes every use see another value. The instruction leaves its block at the next {@link Function#sweep}. */
    public void replaceWith(Instr value) {
        Instr target = value.resolved();
        if (target != this) {
            replacement = target;
        }
    }

    public boolean isReplaced() {
        return replacement != null;
    }

    /** The value that stands for this one now. */
    public Instr resolved() {
        Instr end = this;
        while (end.replacement != null) {
            end = end.replacement;
        }
        for (Instr link = this; link.replacement != null; ) {
            Instr next = link.replacement;
            link.replacement = end;
            link = next;
        }
        return end;
    }

    /** A terminator's targets, or the predecessor that each operand of a phi comes from. */
    public List<Block> blocks() {
        return spare == 0 ? Arrays.asList(blocks) : Arrays.asList(blocks).subList(0, argCount());
    }

    public void setBlocks(Block... newBlocks) {
        if (spare > 0) {
            args = args();
            spare = 0;
        }
        blocks = newBlocks;
    }

    /** Gives a phi its value for one more predecessor. */
    public void addIncoming(Block predecessor, Instr value) {
        int index = argCount();
        if (spare == 0) {
            spare = 1 + index / 2;
            args = Arrays.copyOf(args, index + spare);
            blocks = Arrays.copyOf(blocks, index + spare);
        }
        spare--;
        args[index] = value;
        blocks[index] = predecessor;
    }

    /**
     * Which of a phi's operands comes from a block, or -1. Passes ask in the order of the operands or its reverse, so
     * searching outward from the last answer keeps them linear after a switch of thousands of cases.
     */
    public int indexOf(Block predecessor) {
        int count = argCount();
        int start = Math.min(lastFound, count - 1);
        for (int step = 0; step < count; step++) {
            int index = Math.floorMod(start + (step % 2 == 0 ? -step / 2 : (step + 1) / 2), count);
            if (blocks[index] == predecessor) {
                lastFound = index;
                return index;
            }
        }
        return -1;
    }

    public Instr incoming(Block predecessor) {
        return arg(indexOf(predecessor));
    }

    /** Takes away a phi's value for a predecessor. The last entry takes its place. */
    public void removeIncoming(Block predecessor) {
        int index = indexOf(predecessor);
        int last = argCount() - 1;
        args[index] = args[last];
        blocks[index] = blocks[last];
        spare++;
    }

    public Access access() {
        return (Access) Objects.requireNonNull(detail);
    }

    /** Whether this is an atomic operation that changes nothing: a load, or an addition of zero. */
    public boolean isAtomicRead() {
        return op == Op.ATOMIC
                && (atomic().kind() == Atomic.Kind.LOAD
                        || (atomic().kind() == Atomic.Kind.ADD && arg(1).isConstant(0)));
    }

    public Atomic atomic() {
        return (Atomic) Objects.requireNonNull(detail);
    }

    public Ordering ordering() {
        return (Ordering) Objects.requireNonNull(detail);
    }

    public Variable variable() {
        return (Variable) Objects.requireNonNull(detail);
    }

    public Probe probe() {
        return (Probe) Objects.requireNonNull(detail);
    }

    public Function callee() {
        return (Function) Objects.requireNonNull(detail);
    }

    /** The space of a load, store or atomic operation, or that which an operation on a flat address names. */
    public Space space() {
        if (detail instanceof Space space) {
            return space;
        }
        return op == Op.ATOMIC ? atomic().space() : access().space();
    }

    /** What a load, store or atomic operation moves. */
    public Cell cell() {
        return op == Op.ATOMIC ? Cell.of(type) : access().cell();
    }

    @Override
    public String toString() {
        return "%" + id + " (" + op + " " + type + ")";
    }
}
