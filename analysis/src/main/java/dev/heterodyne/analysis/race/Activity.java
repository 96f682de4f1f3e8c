package dev.heterodyne.analysis.race;

import dev.heterodyne.hsa.Moment;
import org.jspecify.annotations.Nullable;

/** A launch or a host command, as later ones need to know it. */
final class Activity {
    final Moment moment;

    /** Null for a host command. */
    final @Nullable GridShape shape;

    /** What it follows that its moment does not say: for a child, part of its parent. */
    final Knowledge inherited = new Knowledge();

    Activity(Moment moment, @Nullable GridShape shape) {
        this.moment = moment;
        this.shape = shape;
    }
}
