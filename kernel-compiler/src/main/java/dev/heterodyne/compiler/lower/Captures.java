package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that a block has captured, which follow a header in its literal. In the block's kernel each is a kernarg
 * variable of its own, so that pointers and integers get all that the engine does for a kernel's arguments.
 */
final class Captures {
    /** The literal's size, its alignment and its function. */
    private static final int HEADER_BYTES = 16;

    private static final int MAX_BYTES = 1 << 20;

    /** The variable's size includes any padding after the value. The offset is from the end of the header. */
    private record Capture(LlvmType type, long offset, Variable variable) {}

    private final List<Capture> captures = new ArrayList<>();
    private final long bytes;

    /** Takes the type of the literal, or null for a block that captures nothing. */
    Captures(@Nullable LlvmType literal) {
        bytes = literal == null ? 0 : Math.max(0, literal.size() - HEADER_BYTES);
        if (bytes > MAX_BYTES) {
            throw new Refusal("an enqueued block captures more than " + MAX_BYTES + " bytes");
        } else if (literal == null || bytes == 0) {
            return;
        }
        int first = firstCapture(literal);
        if (first < 0) {
            add(literal, 0, bytes);
        }
        for (int i = first; first >= 0 && i < literal.count(); i++) {
            long end = i + 1 < literal.count() ? literal.offsetOf(i + 1) : literal.size();
            add(literal.member(i), literal.offsetOf(i) - HEADER_BYTES, end - literal.offsetOf(i));
        }
    }

    /** Negative if the optimiser has left the literal as plain bytes. */
    private static int firstCapture(LlvmType literal) {
        for (int i = 0; literal.kind() == LlvmType.Kind.STRUCT && i < literal.count(); i++) {
            if (literal.offsetOf(i) == HEADER_BYTES) {
                return i;
            }
        }
        return -1;
    }

    private void add(LlvmType type, long offset, long size) {
        if (size == 0) {
            return;
        }
        // No more than its place already has, so the variables lie as they do in the literal.
        int alignment = (int) Math.min(type.alignment(), Long.lowestOneBit(offset | KernelSignature.HIDDEN_BYTES));
        var variable = new Variable("capture." + captures.size(), Space.KERNARG, size, alignment);
        if (type.isPointer() && type.addressSpace() != Pointers.PRIVATE && type.addressSpace() != Pointers.LOCAL) {
            variable.setPointee(Space.GLOBAL);
        }
        captures.add(new Capture(type, offset, variable));
    }

    /** Their size in words of 32 bits. */
    int words() {
        return (int) Math.ceilDiv(bytes, Integer.BYTES);
    }

    /** In the parent: copies them from the literal, in private memory, to a request. */
    void send(Operations operations, Instr literal, Instr request) {
        for (Capture capture : captures) {
            copy(
                    operations,
                    capture,
                    new BulkMemory.Place(Space.GLOBAL, operations.pointers.plus(request, capture.offset())),
                    inLiteral(operations, literal, capture));
        }
    }

    /** In the block's kernel: declares their variables, and returns a private literal that holds them. */
    Variable receive(Operations operations) {
        Builder builder = operations.emit.builder();
        var literal = new Variable("block", Space.PRIVATE, HEADER_BYTES + bytes, HEADER_BYTES);
        for (Capture capture : captures) {
            builder.function().variables().add(capture.variable());
            copy(
                    operations,
                    capture,
                    inLiteral(operations, builder.addressOf(literal), capture),
                    new BulkMemory.Place(Space.KERNARG, builder.addressOf(capture.variable())));
        }
        return literal;
    }

    private static BulkMemory.Place inLiteral(Operations operations, Instr literal, Capture capture) {
        return new BulkMemory.Place(Space.PRIVATE, operations.pointers.plus(literal, HEADER_BYTES + capture.offset()));
    }

    /** Moves a value in the pieces that clang uses for it, which lets the optimiser keep the literal out of memory. */
    private static void copy(Operations operations, Capture capture, BulkMemory.Place to, BulkMemory.Place from) {
        LlvmType type = capture.type();
        if (type.isComposite() && !type.isVector()) {
            Instr size = operations.emit.builder().i64(capture.variable().size());
            new BulkMemory(operations.emit, operations.pointers).copy(to, from, size, false);
        } else {
            Instr[] value = operations.memory.load(from.space(), from.address(), type, false);
            operations.memory.store(to.space(), to.address(), type, value);
        }
    }

    /**
     * A single byte or indexed array keeps the whole literal in memory. Captures are constant, so every load from a
     * fixed place in it can read the argument instead. The literal goes if that leaves it unread.
     */
    void readInPlace(Function kernel, Variable literal) {
        boolean stillRead = false;
        for (Block block : kernel.blocks()) {
            Builder builder = new Builder(kernel, block);
            for (Instr phi : block.phis()) {
                stillRead |= usesPlaceIn(literal, phi, 0);
            }
            for (Instr instr : block.takeBody()) {
                Capture capture = instr.op() == Op.LOAD ? readBy(instr, literal) : null;
                if (capture == null) {
                    block.append(instr);
                    stillRead |=
                            !isPlaceIn(literal, instr) && usesPlaceIn(literal, instr, instr.op() == Op.STORE ? 1 : 0);
                } else {
                    builder.setLocation(instr.location());
                    long offset = Pointers.constantIn(instr.arg(0)) - HEADER_BYTES - capture.offset();
                    Instr address = builder.op(Op.ADD, builder.addressOf(capture.variable()), builder.i64(offset));
                    instr.replaceWith(builder.load(Space.KERNARG, instr.cell(), address));
                }
            }
        }
        if (!stillRead) {
            dropStores(kernel, literal);
        }
    }

    private @Nullable Capture readBy(Instr load, Variable literal) {
        if (load.space() != Space.PRIVATE || !isPlaceIn(literal, load.arg(0))) {
            return null;
        }
        long offset = Pointers.constantIn(load.arg(0)) - HEADER_BYTES;
        for (Capture capture : captures) {
            long inside = offset - capture.offset();
            if (inside >= 0
                    && inside + load.cell().bytes() <= capture.variable().size()) {
                return capture;
            }
        }
        return null;
    }

    private static void dropStores(Function kernel, Variable literal) {
        for (Block block : kernel.blocks()) {
            for (Instr instr : block.takeBody()) {
                if (instr.op() != Op.STORE || !isPlaceIn(literal, instr.arg(0))) {
                    block.append(instr);
                }
            }
        }
    }

    private static boolean usesPlaceIn(Variable literal, Instr instr, int firstOperand) {
        for (int i = firstOperand; i < instr.argCount(); i++) {
            if (isPlaceIn(literal, instr.arg(i))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isPlaceIn(Variable literal, Instr address) {
        Instr base = Pointers.withoutConstant(address);
        return base.op() == Op.ADDRESS_OF && literal.equals(base.variable());
    }
}
