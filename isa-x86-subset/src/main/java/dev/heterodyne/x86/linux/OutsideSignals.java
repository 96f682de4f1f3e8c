package dev.heterodyne.x86.linux;

import org.jspecify.annotations.Nullable;

/** Every host thread blocks the signals that come from outside. They are fetched here, and posted to the guest. */
final class OutsideSignals implements Runnable {
    private static final long FETCHED = ~(Signal.FAULTS | Signal.bit(Native.KICK_SIGNAL) | Signal.bit(Signal.LAST));
    private static final long READABLE = 1L << Integer.SIZE;
    private static final int SET_DUMPABLE = 4;

    final Timers timers = new Timers();

    private final LinuxProcess process;

    OutsideSignals(LinuxProcess process) {
        this.process = process;
    }

    void listen() {
        var thread = new Thread(this, "heterodyne-signals");
        thread.setDaemon(true);
        thread.start();
    }

    /** The descriptor only says that there are some: they leave the host under the lock, so none is ever in between. */
    @Override
    public void run() {
        try (Scratch scratch = new Scratch()) {
            long descriptor = Errno.check(
                    Host.SELF.call(Sys.SIGNALFD, -1, scratch.words(FETCHED), Long.BYTES, HostFile.CLOSE_ON_EXEC));
            long entry = scratch.words(descriptor | READABLE);
            while (true) {
                Host.SELF.call(Sys.POLL, entry, 1, -1);
                collect(null);
            }
        } catch (RuntimeException | Error e) {
            Launch.fail(e);
        }
    }

    /** Posts what the host has for the process and, if this is a guest thread, for that thread. */
    void collect(@Nullable Task self) {
        synchronized (process.signals) {
            try (Scratch scratch = new Scratch()) {
                long set = scratch.words(FETCHED);
                long now = scratch.words(0, 0);
                long buffer = scratch.allocate(SignalInfo.BYTES);
                while (process.host.call(Sys.SIGTIMEDWAIT, set, buffer, now, Long.BYTES) > 0) {
                    post(new SignalInfo(Raw.get(buffer, SignalInfo.BYTES)), self);
                }
            }
        }
    }

    private void post(SignalInfo info, @Nullable Task self) {
        int covered = info.fields.getInt(SignalInfo.ERROR);
        if (info.signal() == Native.RELAY_SIGNAL && info.code() == SignalInfo.FROM_TIMER) {
            timers.expire(info, process);
        } else if (info.signal() == Native.RELAY_SIGNAL && covered > 0 && covered <= Signal.LAST) {
            process.signals.post(
                    SignalInfo.of(covered, SignalInfo.FROM_USER, info.fields.getLong(SignalInfo.ORIGIN)), null);
        } else {
            boolean ofWrite = info.signal() == Signal.PIPE || info.signal() == Signal.FILE_SIZE;
            process.signals.post(info, ofWrite ? self : null);
        }
    }

    /** Has the host stop or end the process with a signal, so that its parent sees the true status. */
    void actByDefault(int signal) {
        Host host = process.host;
        try (Scratch scratch = new Scratch()) {
            if (!Signal.isIn(signal, Signal.STOPPING)) {
                // A core file would be the emulator's. Being dumpable belongs to the memory, which a vfork child
                // shares.
                host.call(Sys.PRLIMIT, 0, Limits.CORE, scratch.words(0, 0));
                host.call(Sys.PRCTL, SET_DUMPABLE, process.isBorrowed() ? 1 : 0);
            }
            long set = scratch.words(Signal.bit(signal));
            host.call(Sys.SIGACTION, signal, scratch.allocate(SignalAction.BYTES), 0, Long.BYTES);
            host.call(Sys.TGKILL, process.id, host.call(Sys.GETTID), signal);
            host.call(Sys.SIGPROCMASK, Signal.UNBLOCK, set, 0, Long.BYTES);
            host.call(Sys.SIGPROCMASK, Signal.BLOCK, set, 0, Long.BYTES);
        }
    }
}
