package dev.heterodyne.platform;

import dev.heterodyne.x86.linux.Extension;
import dev.heterodyne.x86.linux.GuestProcess;
import dev.heterodyne.x86.linux.GuestThread;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Tells the {@link Watchdog} where the threads of the emulated CPU are. */
final class GuestPlaces implements Extension {
    /** For a running thread to leave its translated code. */
    private static final long WAIT_NANOS = 200_000_000;

    private @Nullable GuestProcess process;

    @Override
    public void processStarts(GuestProcess started) {
        process = started;
        Watchdog watchdog = Watchdog.ofProcess(Settings.fromEnvironment());
        if (watchdog != null) {
            watchdog.watch(this);
        }
    }

    List<String> find() {
        List<GuestThread> threads = process == null ? List.of() : process.threads();
        threads.forEach(GuestThread::interrupt);
        LockSupport.parkNanos(WAIT_NANOS);
        List<String> places = new ArrayList<>();
        for (GuestThread thread : threads) {
            String doing = thread.isInSystemCall() ? " was in a system call at " : " was at ";
            places.add("thread " + thread.id() + doing + thread.process().symbolAt(thread.lastAddress()));
        }
        return places;
    }
}
