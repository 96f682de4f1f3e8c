package dev.heterodyne.hsail.valid;

import dev.heterodyne.hsail.model.Named;

/** A rule that a module breaks. Whoever reads the module adds the place. */
public final class Invalid extends Exception {
    public Invalid(String cause) {
        super(cause, null, false, false);
    }

    public static void unless(boolean holds, String cause) throws Invalid {
        if (!holds) {
            throw new Invalid(cause);
        }
    }

    /** The same for a complaint that follows a name. */
    static void unless(boolean holds, Named subject, String complaint) throws Invalid {
        if (!holds) {
            throw new Invalid(subject.name() + " " + complaint);
        }
    }
}
