package dev.heterodyne.hsail.model;

import dev.heterodyne.core.ir.Location.Role;
import dev.heterodyne.hsail.model.Statement.Pragma;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The side table: what HSAIL cannot say, as pragmas whose first operand is one of these tags. See docs/hsail.md. */
public enum SideFact {
    /** The version of this format. It comes before any other fact. */
    VERSION("heterodyne.version"),
    /** A row of the program's notes: any number of strings. */
    NOTE("heterodyne.note"),
    /** A variable or routine, and its name in the source where the identifier differs. */
    NAME("heterodyne.name"),
    /** A kernel argument, and the segment that it points into. */
    POINTEE("heterodyne.pointee"),
    /** A variable, and its size and alignment where the size is 0 or the alignment is past HSAIL's greatest. */
    LAYOUT("heterodyne.layout"),
    /** A variable, an offset in it, the variable whose address goes there, and an addend. */
    RELOCATION("heterodyne.relocation"),
    /** OpenCL's fence flags for the next barrier. */
    BARRIER("heterodyne.barrier"),
    /** Which of {@link #ROLES} the code has from here to the next line or role. */
    ROLE("heterodyne.role"),
    /** A private variable, and 1 where its scope starts or 0 where that ends. */
    LIFETIME("heterodyne.lifetime");

    public static final int CURRENT_VERSION = 1;

    /** The fence flags of a barrier that has no fact: local and global. */
    public static final int DEFAULT_BARRIER_FLAGS = 3;

    /** The roles, by their numbers in a binary. */
    public static final List<Role> ROLES =
            List.of(Role.SOURCE, Role.COPY, Role.BUILT_IN, Role.INTERNAL, Role.ASYNCHRONOUS);

    public static final int MAX_ALIGNMENT = 1 << 16;

    private static final SideFact[] ALL = values();

    private final String tag;

    SideFact(String tag) {
        this.tag = tag;
    }

    /** Whether a pragma claims to be one of ours. HSAIL lets an agent pass over all others. */
    public static boolean claims(Pragma pragma) {
        return pragma.operands().getFirst() instanceof Operand.Text first
                && first.text().startsWith("heterodyne.");
    }

    public static @Nullable SideFact of(Pragma pragma) {
        if (claims(pragma)) {
            for (SideFact fact : ALL) {
                if (fact.tag.equals(pragma.text(0))) {
                    return fact;
                }
            }
        }
        return null;
    }

    public Pragma pragma(Operand... operands) {
        List<Operand> all = new ArrayList<>(operands.length + 1);
        all.add(Operand.Text.of(tag));
        all.addAll(List.of(operands));
        return new Pragma(all);
    }
}
