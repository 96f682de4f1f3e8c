package dev.heterodyne.ncube.cube;

import dev.heterodyne.core.ir.Location;
import dev.heterodyne.hsa.profile.LaunchProfile;
import dev.heterodyne.hsa.profile.LaunchProfile.Activity;
import org.jspecify.annotations.Nullable;

/** Counts messages and, for a profile, says what each node spent its time on. Times are picoseconds. */
public final class Accounts {
    private final CubeModel model;
    private final @Nullable LaunchProfile profile;
    private final long[] accountedUntil;
    private long messages;
    private long bytes;

    public Accounts(CubeModel model, @Nullable LaunchProfile profile) {
        this.model = model;
        this.profile = profile;
        this.accountedUntil = new long[model.nodes()];
    }

    public long messages() {
        return messages;
    }

    public long bytes() {
        return bytes;
    }

    /** A node has spent the time of a send, which ends now. */
    void sent(int node, long now) {
        spend(node, Activity.COMPUTING, now - model.timeOf(model.cycleAt(model.sendTime())));
        spend(node, Activity.COMMUNICATING, now);
    }

    public void answered(int node, long askedAt, long now, long cost) {
        spend(node, Activity.COMPUTING, askedAt);
        spend(node, Activity.WAITING, now);
        spend(node, Activity.COMMUNICATING, now + cost);
    }

    public void exited(int node, long now) {
        spend(node, Activity.COMPUTING, now);
    }

    public void delivered(Location site, int from, int to, long size, long sentAt, long now) {
        messages++;
        bytes += size;
        if (profile != null) {
            profile.message(site, new LaunchProfile.Message(from, to, size, sentAt, now));
            int[] route = model.topology().route(model.nodes(), from, to);
            for (int i = 1; i < route.length; i++) {
                profile.carried(route[i - 1], route[i], size);
            }
        }
    }

    private void spend(int node, Activity activity, long until) {
        if (profile != null && until > accountedUntil[node]) {
            profile.span(node, activity, accountedUntil[node], until);
            accountedUntil[node] = until;
        }
    }
}
