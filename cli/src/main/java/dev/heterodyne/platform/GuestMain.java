package dev.heterodyne.platform;

import dev.heterodyne.x86.linux.Launch;
import java.util.List;

/** Puts a process on the emulated CPU together. */
public final class GuestMain {
    private GuestMain() {}

    /** The CPU's launcher calls this, and it never returns. */
    public static void start() {
        try {
            var launch = new Launch();
            launch.run(null, List.of(new GuestOpenCl()));
        } catch (RuntimeException | Error e) {
            Launch.fail(e);
        }
    }
}
