package dev.heterodyne.pacdsp.chip;

import dev.heterodyne.pacdsp.image.Convention;
import dev.heterodyne.pacdsp.run.Surroundings.Refusal;
import dev.heterodyne.pacdsp.run.Surroundings.Span;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says why an access was not performed. */
public final class RefusalText {
    /** An access this near to an argument's buffer is put down to that. */
    private static final long NEAR_BYTES = 1 << 16;

    private RefusalText() {}

    public static String of(Launch launch, Refusal access, @Nullable Span holder) {
        String what = (access.atomic() ? "atomic " : "") + (access.writes() ? "write" : "read") + " of "
                + Integer.toUnsignedString(access.bytes()) + (access.bytes() == 1 ? " byte " : " bytes ");
        Span span = holder;
        String name = holder == null ? "" : nameOf(holder);
        long least = holder == null ? NEAR_BYTES : 1;
        for (Map.Entry<String, Integer> argument : launch.pointers.entrySet()) {
            Span buffer = launch.spanAt(argument.getValue());
            if (buffer != null && distance(buffer, access) < least) {
                least = distance(buffer, access);
                span = buffer;
                name = "the global buffer of argument " + argument.getKey();
            }
        }
        if (span == null) {
            return what + "at address 0x" + Integer.toHexString(access.address()) + " is "
                    + launch.iommu.describe(access.address());
        }
        String complaint = !span.holds(access.address(), Integer.toUnsignedLong(access.bytes()))
                ? " is out of bounds of "
                : access.writes() && !span.writable() ? " is not allowed in " : " is misaligned in ";
        return what + "at offset " + (access.address() - span.start()) + complaint + name + " (" + span.bytes()
                + " bytes" + (span.writable() ? ")" : ", read-only)");
    }

    private static long distance(Span span, Refusal access) {
        int offset = access.address() - span.start();
        return offset < 0 ? -(long) offset : Math.max(0, offset - span.bytes() + 1);
    }

    private static String nameOf(Span span) {
        return switch (span.start()) {
            case Convention.GROUP_BASE -> "local memory";
            case Convention.PRIVATE_BASE -> "private memory";
            case Convention.DISPATCH_BASE -> "argument memory";
            case Convention.SHARED_BASE -> "the chip's shared memory";
            default -> "an allocation";
        };
    }
}
