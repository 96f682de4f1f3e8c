package dev.heterodyne.analysis.check;

import dev.heterodyne.analysis.race.PlainWords;
import dev.heterodyne.analysis.race.Races;
import dev.heterodyne.analysis.shadow.Poison;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.launch.Launch;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.hsa.Monitor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The memory that some accesses of a launch are held to, and what they may do there. */
final class Target implements Races.Namer {
    final Layout.Extent extent;
    final long start;
    final long size;
    final List<Allocations.Mapping> mappings;
    final boolean holdsPoison;
    final boolean mayRead;
    final boolean mayWrite;

    // How far from the start an access of each sort can end and be plainly right.
    final long readable;
    final long writable;

    final Poison poison;
    final PlainWords races;

    /** Its number among the private variables, if it is one. */
    final int variable;

    Target(Layout.Extent extent, LaunchCheck owner, List<Monitor.View> views) {
        Launch launch = owner.worker.launch();
        Allocations memory = owner.check.memory;
        boolean local = extent.space() == Space.GROUP;
        poison = local ? owner.locals : extent.space() == Space.PRIVATE ? owner.privates : owner.check.poison;
        races = owner.races.plainWords(local);
        this.extent = extent;
        int index = indexIn(launch.layout, extent);
        Monitor.View view = extent.kind() == Layout.Kind.POINTEE
                ? viewOf(launch.layout.extents().get(index - 1), views)
                : null;
        start = view == null ? launch.start(index) : view.base();
        size = view == null ? launch.end(index) - start : view.size();
        variable = extent.kind() == Layout.Kind.VARIABLE ? owner.scopes.indexAt(start) : Scopes.ANY;
        mappings = view == null ? List.of() : memory.mappingsIn(start, size);
        holdsPoison = extent.space().addressType() == Type.I32 || memory.holdsPoison(start);
        mayRead = view == null || view.readable();
        mayWrite = launch.writeEnd(index) != launch.start(index) && (view == null || view.writable());
        readable = mayRead && mappings.isEmpty() ? size : 0;
        writable = mayWrite && mappings.isEmpty() ? size : 0;
    }

    /** The optimiser has renumbered the extents since the probes were made. */
    private static int indexIn(Layout layout, Layout.Extent extent) {
        Variable variable = extent.variable();
        if (variable == null) {
            return extent.space() == Space.GROUP
                    ? Layout.GROUP_SEGMENT
                    : extent.space() == Space.PRIVATE ? Layout.PRIVATE_SEGMENT : Layout.KERNARG_SEGMENT;
        }
        return extent.kind() == Layout.Kind.POINTEE ? layout.pointeeOf(variable) : layout.extentOf(variable);
    }

    private static Monitor.@Nullable View viewOf(Layout.Extent argument, List<Monitor.View> views) {
        for (Monitor.View view : views) {
            if (view.kernargOffset() == argument.start()) {
                return view;
            }
        }
        return null;
    }

    boolean isMappedAgainst(long address, int bytes, boolean writes) {
        for (Allocations.Mapping mapping : mappings) {
            if (mapping.forbids(address, bytes, writes)) {
                return true;
            }
        }
        return false;
    }

    String name() {
        return extent.name() + " (" + size + " bytes)";
    }

    @Override
    public String describe(long address) {
        return "offset " + (address - start) + " of " + name();
    }
}
