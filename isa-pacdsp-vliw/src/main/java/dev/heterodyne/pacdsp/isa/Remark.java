package dev.heterodyne.pacdsp.isa;

import dev.heterodyne.core.ir.Detail;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import org.jspecify.annotations.Nullable;

/**
 * What the side table says of one operation. Only messages and checkers use it.
 *
 * @param detail the {@code Access}, {@code Atomic} or {@code Ordering} that the operation stands for, or the
 *     {@code Variable} whose address it yields or whose lifetime it marks. An access without one is to the stack
 */
public record Remark(Location location, @Nullable Detail detail) {
    public static final Remark NONE = new Remark(Location.UNKNOWN, null);

    /** For the one operation that does what an access, a fence or an {@code address_of} does. */
    public static Remark of(Instr instr) {
        return new Remark(instr.location(), instr.detail());
    }

    public static Remark at(Location location) {
        return new Remark(location, null);
    }
}
