package dev.heterodyne.analysis.check;

import dev.heterodyne.analysis.race.Origin;
import dev.heterodyne.analysis.shadow.Poison;
import dev.heterodyne.core.ir.Atomic;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Ordering;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.launch.GuestMemory;
import dev.heterodyne.core.launch.Layout;
import dev.heterodyne.core.launch.Worker;
import org.jspecify.annotations.Nullable;

/**
 * Fires before a load, store or atomic operation, with the address and the poison to store, or for a
 * compare-and-exchange the value that it expects. Gives the poison that is loaded.
 */
final class AccessSite extends Site {
    final int extent;
    final Cell cell;
    final Op op;
    final boolean writes;
    final int alignment;
    final Space space;
    final boolean internal;
    final boolean asynchronous;
    private final boolean compares;
    private @Nullable Origin originOfFailure;
    private final @Nullable Ordering ordering;
    /** Null until races have first been checked here. */
    @Nullable
    Origin origin;

    AccessSite(Instr access, int extent) {
        super(access.location());
        this.extent = extent;
        op = access.op();
        cell = access.cell();
        space = access.space();
        writes = Worker.writes(access);
        alignment = op == Op.ATOMIC ? cell.bytes() : access.access().alignment();
        ordering = op == Op.ATOMIC ? access.atomic().ordering() : null;
        asynchronous = location.role() == Location.Role.ASYNCHRONOUS;
        compares = op == Op.ATOMIC && access.atomic().kind() == Atomic.Kind.COMPARE_EXCHANGE;
        internal = location.role() == Location.Role.INTERNAL;
    }

    @Override
    public long fire(Object worker, long address, long stored) {
        LaunchCheck launch = launchOf(worker);
        Target target = extent == Layout.LOOKED_UP ? null : launch.target(extent);
        boolean plain = target == null
                ? launch.worker.allows(extent, address, cell.bytes(), writes)
                : address >= target.start
                        && address - target.start <= (writes ? target.writable : target.readable) - cell.bytes();
        if ((!plain || (address & (alignment - 1)) != 0) && !Faults.examine(this, launch, target, address)) {
            return 0;
        }
        if (space == Space.PRIVATE) {
            Variable ended = launch.scopes.endedAt(address);
            if (ended != null) {
                Faults.endedScope(this, launch, ended);
                return 0;
            }
            return move(launch, target, launch.privates, launch.privateAddress(address), address, stored);
        }
        if (space == Space.KERNARG || space == Space.READONLY) {
            return 0;
        }
        boolean local = space == Space.GROUP;
        if (op == Op.LOAD) {
            launch.patience.spend(Patience.LOAD);
        }
        if (launch.checksRaces) {
            // A compare-and-exchange that is going to fail only reads.
            boolean fails =
                    compares && GuestMemory.load(cell, local ? launch.worker.groupBase + address : address) != stored;
            checkRaces(launch, target, local, address, writes && !fails);
        }
        return move(launch, target, local ? launch.locals : launch.check.poison, address, address, stored);
    }

    private void checkRaces(LaunchCheck launch, @Nullable Target target, boolean local, long address, boolean changes) {
        if (internal) {
            if (writes && !local) {
                launch.races.sign(address);
            }
            return;
        }
        Origin known = changes == writes ? origin : originOfFailure;
        if (known == null) {
            known = launch.check.history.originOf(
                    launch.placeOf(location), changes, ordering == null ? null : ordering.scope());
            origin = changes == writes ? known : origin;
            originOfFailure = changes == writes ? originOfFailure : known;
        }
        launch.races.access(known, local, address, cell.bytes(), target == null ? launch : target, asynchronous);
        if (ordering != null && changes) {
            if (!local && ordering.scope() == Ordering.Scope.SYSTEM) {
                launch.check.beforeWriteToCpu(address);
            }
            launch.order.beforeAtomicWrite(address, local, ordering);
        }
    }

    private long move(LaunchCheck launch, @Nullable Target target, Poison poison, long at, long address, long stored) {
        if (!launch.checksPoison) {
            return 0;
        }
        long loaded = op == Op.STORE || (internal && space == Space.GROUP) ? 0 : poison.read(at, cell);
        if (loaded != 0) {
            launch.notePoisonAt(target, address);
        }
        if (writes) {
            poison.write(at, cell, target != null && target.holdsPoison && !compares ? stored : 0);
        }
        return loaded;
    }

    String verb() {
        String what = (op == Op.ATOMIC ? "atomic " : "") + (writes ? "write" : "read");
        return what + " of " + cell.bytes() + (cell.bytes() == 1 ? " byte" : " bytes");
    }
}
