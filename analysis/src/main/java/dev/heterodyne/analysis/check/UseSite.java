package dev.heterodyne.analysis.check;

import dev.heterodyne.analysis.finding.Kind;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Variable;
import org.jspecify.annotations.Nullable;

/** Fires with the poison of a value where using that would be a fault. */
final class UseSite extends Site {
    private final String use;
    private final @Nullable Variable source;

    /**
     * Makes a site.
     *
     * @param use completes "an uninitialized value ..."
     * @param source a variable that may give the value before anything is stored in it
     */
    UseSite(Location location, String use, @Nullable Variable source) {
        super(location);
        this.use = use;
        this.source = source;
    }

    @Override
    public long fire(Object worker, long poison, long unused) {
        if (poison != 0 && !repeats(Kind.UNINITIALIZED)) {
            LaunchCheck launch = launchOf(worker);
            String from = launch.lastPoisonRead();
            if (from == null && source != null) {
                from = "private variable " + source + " (" + source.size() + " bytes)";
            }
            report(
                    launch,
                    Kind.UNINITIALIZED,
                    "an uninitialized value " + use + (from == null ? "" : "; it may come from " + from));
        }
        return 0;
    }
}
