package dev.heterodyne.analysis.check;

import dev.heterodyne.analysis.finding.Kind;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Notice;

/** Fires with the bits of a {@link Notice}. */
final class NoticeSite extends Site {
    private final Notice notice;

    NoticeSite(Location location, Notice notice) {
        super(location);
        this.notice = notice;
    }

    @Override
    public long fire(Object worker, long bits, long unused) {
        if (notice == Notice.COPY_STARTS) {
            launchOf(worker).copies.start(this, bits);
        } else if (notice == Notice.COPIES_AWAITED) {
            launchOf(worker).copies.awaitAll();
        } else if (bits != 0 && !repeats(Kind.OUT_OF_BOUNDS)) {
            report(
                    launchOf(worker),
                    Kind.OUT_OF_BOUNDS,
                    "an index is out of bounds of an array that is a row or a member of a larger object");
        }
        return 0;
    }
}
