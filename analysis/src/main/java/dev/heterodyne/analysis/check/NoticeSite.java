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
        switch (notice) {
            case COPY_STARTS -> launchOf(worker).copies.start(this, bits);
            case COPY_HAS_EVENT -> launchOf(worker).copies.returns(this, bits);
            case EVENT_AWAITED -> launchOf(worker).copies.await(this, bits);
            case COPIES_AWAITED -> launchOf(worker).copies.awaitAll();
            case INDEX_OUTSIDE -> {
                if (bits != 0 && !repeats(Kind.OUT_OF_BOUNDS)) {
                    report(
                            launchOf(worker),
                            Kind.OUT_OF_BOUNDS,
                            "an index is out of bounds of an array that is a row or a member of a larger object");
                }
            }
        }
        return 0;
    }
}
