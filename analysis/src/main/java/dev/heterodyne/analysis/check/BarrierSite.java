package dev.heterodyne.analysis.check;

import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;

/** Fires with a work-item's flat id as that goes on from a barrier. */
final class BarrierSite extends Site {
    final int flags;

    BarrierSite(Instr barrier) {
        super(barrier.location());
        // What a work-group function does to synchronise orders none of the program's accesses.
        flags = location.role() == Location.Role.INTERNAL ? 0 : (int) barrier.immediate();
    }

    @Override
    public long fire(Object worker, long item, long unused) {
        launchOf(worker).resume(this, (int) item);
        return 0;
    }

    String noun() {
        return location.role() == Location.Role.INTERNAL ? "work-group function" : "barrier";
    }
}
