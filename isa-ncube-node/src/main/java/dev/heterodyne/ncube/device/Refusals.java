package dev.heterodyne.ncube.device;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.launch.Tool;
import dev.heterodyne.memory.Iommu;
import dev.heterodyne.ncube.dsm.Refused;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tells the user, or the checker if there is one, of the accesses that were not performed: once for each line. */
record Refusals(Dispatch dispatch, Iommu iommu, Consumer<String> listener, Tool.@Nullable Glimpse glimpse)
        implements Consumer<Refused> {
    /** An access this near to an argument's buffer is put down to that. */
    private static final long NEAR_BYTES = 1 << 16;

    @Override
    public void accept(Refused access) {
        Location line = access.line();
        if (!dispatch.kernel.reported().add(line.toString())) {
            return;
        }
        Iommu.Mapping holder = iommu.find(access.address());
        String misuse = holder == null ? null : dispatch.kernel.program().misuseIn(holder.region());
        String message = misuse != null ? misuse : action(access) + where(access, holder);
        if (glimpse != null) {
            glimpse.refused(line, message);
        } else {
            String outcome = access.writes() && !access.isAtomic() ? "; it was not performed" : "; it gave zero";
            listener.accept(line + ": kernel " + dispatch.kernel.symbol().name() + ": " + message
                    + (misuse == null ? outcome : ""));
        }
    }

    private static String action(Refused access) {
        return (access.isAtomic() ? "atomic " : "")
                + (access.writes() ? "write of " : "read of ")
                + access.bytes()
                + (access.bytes() == 1 ? " byte " : " bytes ");
    }

    private String where(Refused access, Iommu.@Nullable Mapping holder) {
        int inGroup = access.address() - KernelConvention.GROUP_BASE;
        if (Math.abs((long) inGroup) < KernelConvention.OWN_BYTES) {
            return "at offset " + inGroup + " is out of bounds of local memory";
        }
        Iommu.Mapping nearest = holder;
        String name = "an allocation";
        long least = holder == null ? NEAR_BYTES : 1;
        for (Map.Entry<String, Integer> argument : dispatch.pointers.entrySet()) {
            Iommu.Mapping buffer = iommu.find(argument.getValue());
            if (buffer != null && distance(buffer, access.address()) < least) {
                least = distance(buffer, access.address());
                nearest = buffer;
                name = "the global buffer of argument " + argument.getKey();
            }
        }
        if (nearest == null) {
            boolean isNull = Integer.toUnsignedLong(access.address()) < NEAR_BYTES;
            return "at address 0x" + Integer.toHexString(access.address()) + " is "
                    + (isNull ? "through a null pointer" : iommu.describe(access.address()));
        }
        long offset = offsetIn(nearest, access.address());
        long size = nearest.region().size();
        String complaint = offset < 0 || offset + access.bytes() > size
                ? " is out of bounds of "
                : access.writes() && !nearest.region().writable() ? " is not allowed in " : " is misaligned in ";
        return "at offset " + offset + complaint + name + " (" + size + " bytes"
                + (nearest.region().writable() ? ")" : ", read-only)");
    }

    private static long offsetIn(Iommu.Mapping buffer, int address) {
        return Integer.toUnsignedLong(address) - Integer.toUnsignedLong(buffer.start());
    }

    private static long distance(Iommu.Mapping buffer, int address) {
        long offset = offsetIn(buffer, address);
        return offset < 0 ? -offset : Math.max(0, offset - buffer.region().size() + 1);
    }
}
