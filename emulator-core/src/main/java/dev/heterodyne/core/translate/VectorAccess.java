package dev.heterodyne.core.translate;

import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.jvm.Code;
import dev.heterodyne.core.jvm.Code.Integral;
import dev.heterodyne.core.jvm.Value;
import dev.heterodyne.core.plan.Transfer;
import dev.heterodyne.core.simd.Element;
import dev.heterodyne.core.simd.HostVectors;
import dev.heterodyne.core.simd.Lanes;
import dev.heterodyne.core.simd.VectorForm;
import dev.heterodyne.core.simd.Vectors;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A transfer done with whole vectors. Where each lane has several cells to itself, as with a float4, the vectors that
 * cover them all are moved, and permuted to or from one vector for each cell.
 */
final class VectorAccess {
    private final Code code;
    private final Lanes lanes;
    private final Vectors vectors;
    private final Transfer transfer;
    private final Value active;

    /** Whether narrow cells fill an int, and are moved as one. */
    private final boolean packed;

    /** The vectors in memory, and the same after widening. */
    private final VectorForm stored;

    private final VectorForm held;
    private final int cellsInLane;

    VectorAccess(Context context, Transfer transfer, Value active) {
        this.transfer = transfer;
        this.active = active;
        code = context.code;
        lanes = context.lanes;
        vectors = lanes.vectors();
        packed = isPacked(transfer);
        Element element = packed ? Element.INT : Element.of(transfer.first().cell());
        cellsInLane = (int) (transfer.hostStride() / element.bytes());
        stored = lanes.formOf(cellsInLane == 1 ? element : element.integral());
        held = element.bytes() < Integer.BYTES ? stored.with(Element.INT) : stored;
    }

    private static boolean isPacked(Transfer transfer) {
        return transfer.members().size() > 1 && transfer.hostStride() == Integer.BYTES && isDense(transfer);
    }

    private static boolean isDense(Transfer transfer) {
        return (long) transfer.members().size() * transfer.first().cell().bytes() == transfer.hostStride();
    }

    static boolean canMask(Transfer transfer) {
        return HostVectors.HAS_AVX512
                || transfer.first().cell().bytes() >= Integer.BYTES
                || isPacked(transfer)
                || usesMargin(transfer);
    }

    private static boolean usesMargin(Transfer transfer) {
        return transfer.first().op() == Op.LOAD
                ? transfer.margin() != Transfer.Margin.NONE
                : transfer.margin() == Transfer.Margin.OWN && !HostVectors.HAS_AVX512;
    }

    static boolean isPossible(Transfer transfer) {
        return transfer.method() == Transfer.Method.UNIFORM || canMask(transfer) || isDense(transfer);
    }

    /** The parts of each member. */
    Value[][] load(Value address) {
        List<Instr> members = transfer.members();
        Value[][] values = new Value[members.size()][lanes.count() / stored.lanes()];
        boolean signed = isSigned(transfer.first().cell()) && cellsInLane == 1;
        for (int part = 0; part < values[0].length; part++) {
            Value[] row = new Value[cellsInLane];
            for (int i = 0; i < row.length; i++) {
                Value place = placeOf(address, part, i);
                Value mask = usesMargin(transfer) ? null : maskOf(stored, part, i);
                Value loaded = mask == null ? vectors.load(stored, place) : vectors.load(stored, place, mask);
                row[i] = vectors.convert(signed ? Op.SEXT : Op.ZEXT, loaded, held);
            }
            Value[] cells = separate(row);
            for (int member = 0; member < values.length; member++) {
                values[member][part] = cells[packed ? 0 : cellOf(member)];
            }
        }
        for (int member = 0; member < values.length; member++) {
            Cell cell = members.get(member).cell();
            int above = Byte.SIZE * (Integer.BYTES - cell.bytes());
            if (packed || (isSigned(cell) && !signed)) {
                Value[] atTop = lanes.apply(
                        Op.SHL,
                        values[member],
                        above - (packed ? Byte.SIZE * transfer.offsets().get(member) : 0));
                values[member] = lanes.apply(isSigned(cell) ? Op.SHR_S : Op.SHR_U, atTop, above);
            }
            values[member] = lanes.reinterpret(values[member], Element.of(cell.type()));
        }
        return values;
    }

    private static boolean isSigned(Cell cell) {
        return cell == Cell.S8 || cell == Cell.S16;
    }

    void store(Value address, Value[][] values) {
        Value[][] cells = new Value[cellsInLane][];
        Arrays.fill(cells, packed ? pack(values) : lanes.reinterpret(values[0], held.element()));
        for (int member = 1; !packed && member < values.length; member++) {
            cells[cellOf(member)] = lanes.reinterpret(values[member], held.element());
        }
        Value[][] rows = new Value[cells[0].length][];
        for (int part = 0; part < rows.length; part++) {
            Value[] column = new Value[cellsInLane];
            for (int i = 0; i < column.length; i++) {
                column[i] = cells[i][part];
            }
            rows[part] = combine(column);
        }
        if (HostVectors.HAS_AVX512 || active.is(lanes.all()) || usesMargin(transfer)) {
            storeRows(address, rows, true);
            return;
        }
        // The mask is nearly always full, and AVX2's masked stores are slow even then.
        Detour masked = new Detour(code);
        code.require(code.usuallyZero(code.apply(Integral.XOR, active, lanes.all())), masked.get());
        storeRows(address, rows, false);
        masked.begin(false);
        storeRows(address, rows, true);
        masked.end();
    }

    private void storeRows(Value address, Value[][] rows, boolean masked) {
        boolean blends = usesMargin(transfer);
        for (int part = 0; part < rows.length; part++) {
            for (int i = 0; i < cellsInLane; i++) {
                Value place = placeOf(address, part, i);
                Value mask = masked ? maskOf(blends ? held : stored, part, i) : null;
                Value value = mask != null && blends
                        ? vectors.select(
                                mask, rows[part][i], vectors.convert(Op.ZEXT, vectors.load(stored, place), held))
                        : rows[part][i];
                Value narrowed = vectors.convert(Op.NARROW, value, stored);
                if (mask == null || blends) {
                    vectors.store(place, narrowed);
                } else {
                    vectors.store(place, narrowed, mask);
                }
            }
        }
    }

    private Value[] pack(Value[][] values) {
        int bits = Integer.SIZE / values.length;
        Value[] word = lanes.apply(Op.SHL, values[values.length - 1], Integer.SIZE - bits);
        for (int member = 0; member < values.length - 1; member++) {
            Value[] field = lanes.apply(Op.AND, values[member], (1L << bits) - 1);
            word = lanes.apply(Op.OR, word, lanes.apply(Op.SHL, field, (long) member * bits));
        }
        return word;
    }

    private int cellOf(int member) {
        return transfer.offsets().get(member) / stored.element().bytes();
    }

    private Value placeOf(Value address, int part, int index) {
        return code.add(address, ((long) part * cellsInLane + index) * stored.bytes());
    }

    /** Which cells of one vector in memory are touched; null for all. A load may read the gaps between lanes. */
    private @Nullable Value maskOf(VectorForm form, int part, int index) {
        int count = stored.lanes();
        boolean allActive = active.is(lanes.all());
        long[] owners = new long[count];
        long wanted = 0;
        for (int i = 0; i < count; i++) {
            int lane = (index * count + i) / cellsInLane;
            int offset = (index * count + i) % cellsInLane * stored.element().bytes();
            boolean inner = allActive && (part * count + lane < lanes.count() - 1 || offset < transfer.width());
            if (transfer.offsets().contains(offset)
                    || (inner && transfer.first().op() == Op.LOAD)) {
                owners[i] = 1L << lane;
                wanted |= 1L << i;
            }
        }
        if (allActive) {
            return Long.bitCount(wanted) == count ? null : lanes.maskFrom(form, Value.of(wanted));
        }
        Value bits = code.apply(Integral.USHR, active, (long) part * count);
        if (cellsInLane == 1) {
            return lanes.maskFrom(form, bits);
        }
        Value owned = vectors.apply(Op.AND, vectors.broadcast(held, bits), vectors.constant(held, owners));
        Value mask = vectors.compare(Op.NE, owned, vectors.broadcast(held, Value.of(0L)));
        return held == form ? mask : lanes.maskFrom(form, vectors.bitsOf(mask));
    }

    /** From vectors in the order of memory to one vector for each cell. Halving takes the fewest permutations. */
    private Value[] separate(Value[] row) {
        int count = held.lanes();
        Value[] cells = new Value[row.length];
        if (row.length % 2 == 1) {
            for (int cell = 0; cell < row.length; cell++) {
                cells[cell] = row.length == 1 ? row[0] : pick(row, cell, row.length);
            }
            return cells;
        }
        for (int parity = 0; parity < 2; parity++) {
            Value[] half = new Value[row.length / 2];
            for (int i = 0; i < half.length; i++) {
                half[i] = pick(row, 2 * i * count + parity, 2);
            }
            Value[] separated = separate(half);
            for (int i = 0; i < half.length; i++) {
                cells[2 * i + parity] = separated[i];
            }
        }
        return cells;
    }

    /** The inverse of {@link #separate}. */
    private Value[] combine(Value[] cells) {
        if (cells.length == 1) {
            return cells;
        }
        int ways = cells.length % 2 == 0 ? 2 : cells.length;
        int length = cells.length / ways;
        Value[] streams = new Value[cells.length];
        for (int way = 0; way < ways; way++) {
            Value[] own = new Value[length];
            for (int i = 0; i < length; i++) {
                own[i] = cells[i * ways + way];
            }
            System.arraycopy(combine(own), 0, streams, way * length, length);
        }
        Value[] row = new Value[cells.length];
        for (int i = 0; i < row.length; i++) {
            int[] indices = new int[held.lanes()];
            for (int lane = 0; lane < indices.length; lane++) {
                int at = i * indices.length + lane;
                indices[lane] = at % ways * length * indices.length + at / ways;
            }
            row[i] = pick(streams, indices);
        }
        return row;
    }

    private Value pick(Value[] sources, int start, int step) {
        int[] indices = new int[held.lanes()];
        for (int lane = 0; lane < indices.length; lane++) {
            indices[lane] = start + lane * step;
        }
        return pick(sources, indices);
    }

    /** The vector whose lanes are those that the indices name, counting through all the sources. */
    private Value pick(Value[] sources, int[] indices) {
        int count = indices.length;
        int firstSource = indices[0] / count;
        Value result = sources[firstSource];
        int[] places = new int[count];
        for (int lane = 0; lane < count; lane++) {
            places[lane] = indices[lane] % count;
        }
        for (int source = 0; source < sources.length; source++) {
            int[] step = places.clone();
            for (int lane = 0; source != firstSource && lane < count; lane++) {
                step[lane] = indices[lane] / count == source ? count + indices[lane] % count : step[lane];
            }
            if (!Arrays.equals(step, places)) {
                result = vectors.permute(result, sources[source], step);
                for (int lane = 0; lane < count; lane++) {
                    places[lane] = lane;
                }
            }
        }
        return result;
    }
}
