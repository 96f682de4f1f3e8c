package dev.heterodyne.compiler.serial;

import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The record that each work-item has for what must outlast its turn: private variables, and values. */
final class Context {
    private static final String NAME = "__work_items";

    private record Place(long offset, int bytes, BitSet taken) {}

    private final List<Place> places = new ArrayList<>();
    private final Map<Object, Long> offsets = new HashMap<>();
    private long bytes;
    private int alignment = Integer.BYTES;
    private @Nullable Variable records;

    void reserve(Object owner, long size, int ownAlignment) {
        alignment = Math.max(alignment, ownAlignment);
        long offset = Math.ceilDiv(bytes, ownAlignment) * ownAlignment;
        offsets.put(owner, offset);
        bytes = offset + size;
    }

    /** Values that never cross the same barrier share a place. */
    void reserve(Instr value, BitSet barriers) {
        int size = cellOf(value.type()).bytes();
        for (Place place : places) {
            if (place.bytes == size && !place.taken.intersects(barriers)) {
                place.taken.or(barriers);
                offsets.put(value, place.offset);
                return;
            }
        }
        reserve(value, size, size);
        places.add(new Place(bytes - size, size, (BitSet) barriers.clone()));
    }

    /** Ends the layout. Gives null if the records are empty. */
    @Nullable
    Variable allocate(int items) {
        bytes = Math.ceilDiv(bytes, alignment) * alignment;
        records = bytes == 0 ? null : new Variable(NAME, Space.PRIVATE, bytes * items, alignment);
        return records;
    }

    long bytesPerItem() {
        return bytes;
    }

    boolean holds(Object owner) {
        return offsets.containsKey(owner);
    }

    Instr addressOf(Builder out, Object owner, ItemLoop loop) {
        Instr start = out.op(Op.MUL, loop.linear, out.i32((int) bytes));
        Instr record = out.op(Op.ADD, out.addressOf(Objects.requireNonNull(records)), start);
        return out.op(Op.ADD, record, out.constant(Type.I32, Objects.requireNonNull(offsets.get(owner))));
    }

    void save(Builder out, Object owner, ItemLoop loop, Instr value) {
        Instr bits = value.type() == Type.I1 ? out.select(value, out.i32(1), out.i32(0)) : value;
        out.store(Space.PRIVATE, cellOf(value.type()), addressOf(out, owner, loop), bits);
    }

    Instr restore(Builder out, Object owner, ItemLoop loop, Type type) {
        Instr bits = out.load(Space.PRIVATE, cellOf(type), addressOf(out, owner, loop));
        return type == Type.I1 ? out.op(Op.NE, bits, out.i32(0)) : bits;
    }

    private static Cell cellOf(Type type) {
        return type == Type.I1 ? Cell.I32 : Cell.of(type);
    }
}
