package dev.heterodyne.platform;

import dev.heterodyne.x86.gdb.GdbStub;
import dev.heterodyne.x86.linux.Launch;
import dev.heterodyne.x86.linux.Tracer;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a process on the emulated CPU together. */
public final class GuestMain {
    private GuestMain() {}

    /** The CPU's launcher calls this, and it never returns. */
    public static void start() {
        try {
            var launch = new Launch();
            boolean supervised = launch.variable(Setting.SUPERVISOR.variable()) != null;
            launch.run(
                    debugger(launch),
                    supervised ? List.of(new GuestOpenCl(), new GuestPlaces()) : List.of(new GuestOpenCl()));
        } catch (RuntimeException | Error e) {
            Launch.fail(e);
        }
    }

    private static @Nullable Tracer debugger(Launch launch) {
        String port = launch.option("gdb");
        try {
            return port != null && launch.isFirst() ? new GdbStub(Integer.parseInt(port), new StandardError()) : null;
        } catch (IOException e) {
            throw Launch.refuse(String.valueOf(e.getMessage()));
        }
    }
}
