package dev.heterodyne.analysis.race;

import dev.heterodyne.hsa.Moment;
import org.jspecify.annotations.Nullable;

/** A launch, a host command or a stretch of the CPU's work, as later ones need to know it. */
final class Activity {
    final Moment moment;

    /** Null unless it is a launch. */
    final @Nullable GridShape shape;

    /** What it follows that its moment does not say: for a child, part of its parent. */
    final Knowledge inherited;

    Activity(Moment moment, @Nullable GridShape shape, Knowledge inherited) {
        this.inherited = inherited;
        this.moment = moment;
        this.shape = shape;
    }
}
