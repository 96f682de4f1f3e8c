package dev.heterodyne.core.launch;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Misuse;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.memory.Region;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Tells the user of a kernel's refused accesses, once for each source line. Thread-safe. */
public final class FaultReporter {
    private final String kernel;
    private final Consumer<String> listener;
    private final Set<Location> reported = ConcurrentHashMap.newKeySet();

    public FaultReporter(String kernel, Consumer<String> listener) {
        this.kernel = kernel;
        this.listener = listener;
    }

    void report(Launch launch, Instr access, int extent, long address) {
        if (reported.add(access.location())) {
            Variable target = extent == Layout.LOOKED_UP
                    ? null
                    : launch.layout.extents().get(extent).variable();
            String misuse = target == null ? null : Misuse.messageIn(target);
            if (misuse != null) {
                listener.accept(access.location() + ": kernel " + kernel + ": " + misuse);
                return;
            }
            int size = access.cell().bytes();
            String what = (access.op() == Op.ATOMIC ? "atomic " : "") + (Worker.writes(access) ? "write" : "read");
            String outcome = access.op() == Op.STORE ? "it was not performed" : "it gave zero";
            listener.accept(access.location() + ": kernel " + kernel + ": " + what + " of " + size
                    + (size == 1 ? " byte " : " bytes ") + cause(launch, access, extent, address) + "; " + outcome);
        }
    }

    private static String cause(Launch launch, Instr access, int extent, long address) {
        if (extent == Layout.LOOKED_UP) {
            Region region = launch.memory.find(address);
            return region == null
                    ? "at address 0x" + Long.toHexString(address) + " is " + launch.memory.describe(address)
                    : cause(access, address, region, "an allocation");
        }
        long start = launch.start(extent);
        Region region = new Region(start, launch.end(extent) - start, launch.writeEnd(extent) != start);
        Layout.Extent described = launch.layout.extents().get(extent);
        if (described.kind() == Layout.Kind.POINTEE && described.space() != Space.GROUP && region.size() == 0) {
            long pointer = launch.valueOf(extent - 1);
            return "is through argument " + described.variable() + ", which is "
                    + (pointer == 0 ? "null or outside every allocation" : launch.memory.describe(pointer));
        }
        return cause(access, address, region, described.name());
    }

    private static String cause(Instr access, long address, Region region, String name) {
        long offset = address - region.base();
        String complaint;
        if (offset < 0 || offset > region.size() - access.cell().bytes()) {
            complaint = " is out of bounds of ";
        } else if (Worker.writes(access) && !region.writable()) {
            complaint = " is not allowed in ";
        } else {
            complaint = " is misaligned in ";
        }
        return "at offset " + offset + complaint + name + " (" + region.size() + " bytes"
                + (region.writable() || region.size() == 0 ? ")" : ", read-only)");
    }
}
