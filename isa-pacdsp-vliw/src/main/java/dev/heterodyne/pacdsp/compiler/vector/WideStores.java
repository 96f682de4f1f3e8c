package dev.heterodyne.pacdsp.compiler.vector;

import dev.heterodyne.compiler.narrow.Halves;
import dev.heterodyne.core.ir.Access;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.pacdsp.compiler.loop.AddressForms;
import dev.heterodyne.pacdsp.compiler.lower.Intrinsics;
import dev.heterodyne.pacdsp.isa.Opcode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Holds stores to external memory back, and writes neighbouring cells up to two words at a time. */
public final class WideStores {
    private static final int MOST_HELD = 32;

    private final Builder out;
    private final Map<Instr, Integer> laneClusters;

    /** In program order. No two overlap, unless they are different work-items' and so a race. */
    private final List<Instr> held = new ArrayList<>();

    private WideStores(Builder out, Map<Instr, Integer> laneClusters) {
        this.out = out;
        this.laneClusters = laneClusters;
    }

    /** The function's addresses have their {@link AddressForms form}. */
    public static void run(Function function, Map<Instr, Integer> laneClusters) {
        for (Block block : function.blocks()) {
            WideStores pass = new WideStores(new Builder(function, block), laneClusters);
            block.takeBody().forEach(pass::visit);
        }
    }

    private void visit(Instr instr) {
        if (instr.op() == Op.STORE && Intrinsics.isExternal(instr) && !Intrinsics.isGuard(instr.arg(0))) {
            if (held.size() == MOST_HELD || held.stream().anyMatch(earlier -> mayOverlap(earlier, instr))) {
                flush();
            }
            held.add(instr);
            return;
        }
        if (!Intrinsics.isPure(instr) && (!Intrinsics.isLoadOrStore(instr) || Intrinsics.isExternal(instr))) {
            flush();
        }
        out.block().append(instr);
    }

    private static Instr baseOf(Instr store) {
        return AddressForms.baseOf(store.arg(0));
    }

    private static int offsetOf(Instr store) {
        return AddressForms.offsetOf(store.arg(0));
    }

    private boolean mayOverlap(Instr a, Instr b) {
        if (baseOf(a) != baseOf(b)) {
            return Objects.equals(laneClusters.get(a), laneClusters.get(b));
        }
        int distance = offsetOf(b) - offsetOf(a);
        return distance < a.cell().bytes() && distance > -b.cell().bytes();
    }

    private void flush() {
        held.sort(Comparator.<Instr>comparingInt(store -> baseOf(store).id()).thenComparingInt(WideStores::offsetOf));
        for (int first = 0; first < held.size(); ) {
            Instr lead = held.get(first);
            int size = lead.cell().bytes();
            int count = 1;
            while (first + count < held.size()
                    && count * size < Long.BYTES
                    && continues(lead, held.get(first + count), count)) {
                count++;
            }
            count = Integer.highestOneBit(count);
            if (count == 1) {
                out.block().append(lead);
            } else {
                merge(held.subList(first, first + count));
            }
            first += count;
        }
        held.clear();
    }

    private static boolean continues(Instr lead, Instr store, int position) {
        int size = lead.cell().bytes();
        return baseOf(store) == baseOf(lead)
                && store.cell().bytes() == size
                && offsetOf(store) == offsetOf(lead) + position * size;
    }

    private void merge(List<Instr> stores) {
        Instr lead = stores.getFirst();
        int size = lead.cell().bytes();
        out.setLocation(lead.location());
        List<Instr> values = stores.stream().map(store -> store.arg(1)).toList();
        if (size == 1 && values.size() == 2) {
            values = List.of(Intrinsics.emit(
                    out, Opcode.INSERT, values.get(0), values.get(1), out.i32(Byte.SIZE), out.i32(Byte.SIZE)));
        } else if (size < Integer.BYTES) {
            values = Packed.pairs(out, Opcode.PACK2, values);
            values = size == 1 ? Packed.pairs(out, Opcode.PACK4, values) : values;
        }
        for (int i = 0; i < stores.size(); i++) {
            Instr store = stores.get(i);
            pin(store.arg(1), store);
            if (i * size % Integer.BYTES == 0) {
                pin(values.get(i * size / Integer.BYTES), store);
            }
        }
        Instr value = values.size() == 2 ? out.call(Halves.JOIN, values.get(0), values.get(1)) : values.getFirst();
        Instr merged = out.emit(
                Op.STORE,
                Type.VOID,
                0,
                new Access(lead.space(), Packed.cellOf(size * stores.size())),
                lead.arg(0),
                value);
        pin(merged, lead);
    }

    /** Keeps a work-item's work in its own cluster, although another one stores the result. */
    private void pin(Instr instr, Instr store) {
        Integer cluster = laneClusters.get(store);
        if (cluster != null && instr.hasBlock()) {
            laneClusters.put(instr, cluster);
        }
    }
}
