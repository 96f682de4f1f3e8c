package dev.heterodyne.analysis.check;

import dev.heterodyne.analysis.finding.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds the work-items of a group to making the same asynchronous copies, and to waiting for them. */
final class Copies {
    private record Call(Site site, long arguments, String what) {}

    private final LaunchCheck launch;

    /** What the first work-item has done since its last barrier. */
    private final List<Call> calls = new ArrayList<>();

    private boolean leading;
    private int matched;

    /** What goes wrong in the group after that only follows from it. */
    private boolean diverged;

    /** The group's events, each with its latest copy. */
    private final Map<Long, Site> pending = new LinkedHashMap<>();

    private final Set<Long> returned = new HashSet<>();

    Copies(LaunchCheck launch) {
        this.launch = launch;
    }

    void start(Site site, long arguments) {
        match(new Call(site, arguments, "asynchronous copy"));
    }

    void returns(Site site, long event) {
        returned.add(event);
        pending.put(event, site);
    }

    void await(Site site, long event) {
        match(new Call(site, event, "wait for copies"));
        pending.remove(event);
        if (!diverged && !returned.contains(event) && !site.repeats(Kind.MISUSE)) {
            site.report(launch, Kind.MISUSE, "wait_group_events is given an event that no asynchronous copy returned");
        }
    }

    void awaitAll() {
        pending.clear();
    }

    private void match(Call call) {
        if (leading) {
            calls.add(call);
        } else if (matched == calls.size() || calls.get(matched).site() != call.site()) {
            boolean skips =
                    calls.subList(matched, calls.size()).stream().anyMatch(later -> later.site() == call.site());
            madeBySome(skips ? calls.get(matched) : call);
            return;
        } else if (calls.get(matched).arguments() != call.arguments()) {
            diverge(call.site(), "the work-items of a group give this " + call.what() + " different arguments");
        }
        matched++;
    }

    /** The running work-item has stopped, at a barrier or for good. */
    void endTurn() {
        if (matched < calls.size()) {
            madeBySome(calls.get(matched));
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
        for (Site copy : pending.values()) {
            if (!copy.repeats(Kind.MISUSE)) {
                copy.report(launch, Kind.MISUSE, "the kernel ends without waiting for this asynchronous copy");
            }
        }
        pending.clear();
        returned.clear();
        diverged = false;
    }

    private void madeBySome(Call call) {
        diverge(call.site(), "only some work-items of a group make this " + call.what());
    }

    private void diverge(Site site, String message) {
        if (!diverged && !site.repeats(Kind.BARRIER_DIVERGENCE)) {
            site.report(launch, Kind.BARRIER_DIVERGENCE, message);
        }
        diverged = true;
    }
}
