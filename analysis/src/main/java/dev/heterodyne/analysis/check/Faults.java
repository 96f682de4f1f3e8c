package dev.heterodyne.analysis.check;

import dev.heterodyne.analysis.finding.Kind;
import dev.heterodyne.core.ir.Misuse;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.memory.Region;
import org.jspecify.annotations.Nullable;

/** Says what is wrong with an access that is not plainly right. */
final class Faults {
    /** An address this low came from a null pointer and an index. */
    private static final long NEAR_NULL = 1L << 24;

    private Faults() {}

    /** Returns whether the access is to memory that the other checkers should hear of. */
    static boolean examine(AccessSite site, LaunchCheck launch, @Nullable Target target, long address) {
        Variable variable = target == null ? null : target.extent.variable();
        String misuse = variable == null ? null : Misuse.messageIn(variable);
        if (misuse != null) {
            if (!site.repeats(Kind.MISUSE)) {
                site.report(launch, Kind.MISUSE, misuse);
            }
            return false;
        }
        Kind kind = kindOf(site, launch, target, address);
        if (kind == null) {
            return true;
        }
        if (!site.repeats(kind)) {
            site.report(launch, kind, site.verb() + " " + complaint(kind, site, launch, target, address));
        }
        return kind == Kind.MISALIGNED || kind == Kind.MAPPED || (kind == Kind.ACCESS_FLAGS && !site.writes);
    }

    private static @Nullable Kind kindOf(AccessSite site, LaunchCheck launch, @Nullable Target target, long address) {
        int bytes = site.cell.bytes();
        boolean inside = target == null
                ? launch.worker.allows(Layout.LOOKED_UP, address, bytes, false)
                : address >= target.start && address - target.start <= target.size - bytes;
        if (inside) {
            if ((address & (site.alignment - 1)) != 0) {
                return Kind.MISALIGNED;
            }
            if (site.internal && !site.writes) {
                return null;
            }
            if (target == null || !(site.writes ? target.mayWrite : target.mayRead)) {
                return Kind.ACCESS_FLAGS;
            }
            return target.isMappedAgainst(address, bytes, site.writes) ? Kind.MAPPED : null;
        }
        if (site.space.addressType() == Type.I32) {
            // A null local or private pointer is the least offset.
            return address < Integer.MIN_VALUE + NEAR_NULL ? Kind.NULL_POINTER : Kind.OUT_OF_BOUNDS;
        }
        if (target != null && target.size > 0) {
            return address >= 0 && address < NEAR_NULL ? Kind.NULL_POINTER : Kind.OUT_OF_BOUNDS;
        }
        if (launch.check.memory.freedAt(address) != null) {
            return Kind.USE_AFTER_FREE;
        }
        return address > -NEAR_NULL && address < NEAR_NULL ? Kind.NULL_POINTER : Kind.OUT_OF_BOUNDS;
    }

    private static String complaint(
            Kind kind, AccessSite site, LaunchCheck launch, @Nullable Target target, long address) {
        String through = target != null && target.extent.kind() == Layout.Kind.POINTEE
                ? " through argument " + target.extent.variable()
                : "";
        if (kind == Kind.NULL_POINTER) {
            return "through a null pointer"
                    + (target != null && target.size == 0 ? through.replace(" through", ", which is") : "");
        }
        Region freed = kind == Kind.USE_AFTER_FREE ? launch.check.memory.freedAt(address) : null;
        if (freed != null) {
            return "at offset " + (address - freed.base()) + " of a released allocation (" + freed.size() + " bytes)"
                    + through;
        }
        if (kind == Kind.OUT_OF_BOUNDS) {
            return target == null || (target.size == 0 && !through.isEmpty())
                    ? outside(launch, address) + through
                    : "at offset " + (address - target.start) + " is out of bounds of " + target.name();
        }
        String where = "at " + (target == null ? launch : target).describe(address);
        return switch (kind) {
            case MISALIGNED -> where + " is not aligned to " + site.alignment + " bytes";
            case MAPPED -> where + ", while that is mapped on the host";
            default -> where + ", which is " + (site.writes ? "read-only" : "write-only");
        };
    }

    /** The usual way out of an allocation is just past its end. */
    private static String outside(LaunchCheck launch, long address) {
        for (long back = 0; back <= 1 << 12; back = 2 * back + 1) {
            Region region = launch.worker.regionAt(address - back);
            if (region != null) {
                return "at offset " + (address - region.base()) + " is out of bounds of an allocation (" + region.size()
                        + " bytes)";
            }
        }
        return "is outside every allocation";
    }

    static void endedScope(AccessSite site, LaunchCheck launch, Variable variable) {
        if (!site.repeats(Kind.ENDED_SCOPE)) {
            site.report(
                    launch,
                    Kind.ENDED_SCOPE,
                    site.verb() + " in private variable " + variable + " (" + variable.size()
                            + " bytes), whose scope has ended");
        }
    }
}
