package dev.heterodyne.analysis.check;

import dev.heterodyne.analysis.finding.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds the work-items of a group to making the same asynchronous copies, and to waiting for them. */
final class Copies {
    private record Call(Site site, long arguments) {}

    private final LaunchCheck launch;

    /** What the first work-item has done since its last barrier. */
    private final List<Call> calls = new ArrayList<>();

    private boolean leading;
    private int matched;
    private @Nullable Site pending;

    Copies(LaunchCheck launch) {
        this.launch = launch;
    }

    void start(Site site, long arguments) {
        pending = site;
        if (leading) {
            calls.add(new Call(site, arguments));
        } else if (matched == calls.size() || calls.get(matched).site() != site) {
            diverge(site, "only some work-items of a group make this asynchronous copy");
            return;
        } else if (calls.get(matched).arguments() != arguments) {
            diverge(site, "the work-items of a group give this asynchronous copy different arguments");
        }
        matched++;
    }

    void awaitAll() {
        pending = null;
    }

    /** The running work-item has stopped, at a barrier or for good. */
    void endTurn() {
        if (matched < calls.size()) {
            diverge(calls.get(matched).site(), "only some work-items of a group make this asynchronous copy");
        }
        matched = calls.size();
    }

    /** The next work-item starts its turn, perhaps as the first of a round. */
    void startTurn(boolean first) {
        leading = first;
        matched = 0;
        if (first) {
            calls.clear();
        }
    }

    void endGroup() {
        if (pending != null && !pending.repeats(Kind.MISUSE)) {
            pending.report(launch, Kind.MISUSE, "the kernel ends without waiting for this asynchronous copy");
        }
        pending = null;
    }

    private void diverge(Site site, String message) {
        if (!site.repeats(Kind.BARRIER_DIVERGENCE)) {
            site.report(launch, Kind.BARRIER_DIVERGENCE, message);
        }
    }
}
