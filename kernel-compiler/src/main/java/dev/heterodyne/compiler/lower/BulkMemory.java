package dev.heterodyne.compiler.lower;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import java.util.ArrayList;
import java.util.List;

/** {@code memcpy}, {@code memmove} and {@code memset}. They move 32-bit words, the width of most SIMD lanes. */
final class BulkMemory {
    /** A {@code double16}, the largest built-in type. */
    private static final int MAX_UNROLLED_BYTES = 128;

    /** An address and its space. */
    record Place(Space space, Instr address) {}

    private final Emitter emit;
    private final Builder builder;
    private final Pointers pointers;

    BulkMemory(Emitter emit, Pointers pointers) {
        this.emit = emit;
        builder = emit.builder();
        this.pointers = pointers;
    }

    void copy(Place to, Place from, Instr length, boolean mayOverlap) {
        if (isShort(length)) {
            copyUnrolled(to, from, 0, length.immediate());
            return;
        }
        boolean mixed = to.space() != from.space() && (to.space() == Space.FLAT || from.space() == Space.FLAT);
        boolean overlaps = mayOverlap && (mixed || to.space() == from.space());
        Cell cell = length.isConstant() && !overlaps ? Cell.I32 : Cell.U8;
        Instr backward = !overlaps
                ? builder.bool(false)
                : mixed ? emit.op(Op.LT_U, flat(from), flat(to)) : emit.op(Op.LT_U, from.address(), to.address());
        Instr count = cellCount(length, cell);
        CountedLoop loop = new CountedLoop(builder, count);
        Instr fromEnd = emit.op(Op.ADD, count, emit.not(loop.index()));
        Instr index = emit.select(backward, fromEnd, loop.index());
        builder.store(to.space(), cell, at(to, index, cell), builder.load(from.space(), cell, at(from, index, cell)));
        loop.end();
        if (cell == Cell.I32) {
            copyUnrolled(to, from, length.immediate() & -4, length.immediate());
        }
    }

    private Instr flat(Place place) {
        return pointers.toFlat(place.space(), place.address());
    }

    /** All loads come before the first store, which makes overlap harmless. */
    private void copyUnrolled(Place to, Place from, long start, long end) {
        List<Instr> loads = new ArrayList<>();
        for (long offset = start; offset < end; offset += loads.getLast().cell().bytes()) {
            loads.add(builder.load(from.space(), cellFor(end - offset), pointers.plus(from.address(), offset)));
        }
        long offset = start;
        for (Instr load : loads) {
            builder.store(to.space(), load.cell(), pointers.plus(to.address(), offset), load);
            offset += load.cell().bytes();
        }
    }

    void fill(Place to, Instr value, Instr length) {
        Instr word = emit.op(Op.MUL, emit.extend(value, 8, false), 0x0101_0101);
        if (!isShort(length)) {
            Cell cell = length.isConstant() ? Cell.I32 : Cell.U8;
            CountedLoop loop = new CountedLoop(builder, cellCount(length, cell));
            builder.store(to.space(), cell, at(to, loop.index(), cell), word);
            loop.end();
        }
        long end = length.isConstant() ? length.immediate() : 0;
        for (long offset = isShort(length) ? 0 : end & -4; offset < end; ) {
            Cell cell = cellFor(end - offset);
            builder.store(to.space(), cell, pointers.plus(to.address(), offset), word);
            offset += cell.bytes();
        }
    }

    private static boolean isShort(Instr length) {
        return length.isConstant() && length.immediate() <= MAX_UNROLLED_BYTES;
    }

    private static Cell cellFor(long bytesLeft) {
        return Memory.largestCell(Math.min(bytesLeft, 4), false);
    }

    private Instr cellCount(Instr length, Cell cell) {
        Instr count = emit.op(Op.SHR_U, length, Integer.numberOfTrailingZeros(cell.bytes()));
        return emit.unsignedBits(count) < 32 ? emit.low(count) : count;
    }

    private Instr at(Place place, Instr index, Cell cell) {
        Instr address = place.address();
        Instr fitted = address.type() == Type.I32
                ? emit.low(index)
                : index.type() == Type.I32 ? emit.widen(index, false) : index;
        Instr moved = emit.op(Op.ADD, Pointers.withoutConstant(address), pointers.scale(fitted, cell.bytes()));
        return emit.op(Op.ADD, moved, Pointers.constantIn(address));
    }
}
