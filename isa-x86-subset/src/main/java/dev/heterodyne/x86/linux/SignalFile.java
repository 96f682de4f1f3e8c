package dev.heterodyne.x86.linux;

import java.nio.ByteBuffer;

/** A {@code signalfd}. To the host it is an event counter, which is kept readable while one of its signals is pending. */
final class SignalFile {
    private static final int RECORD_BYTES = 128;
    private static final int NON_BLOCKING = 0x800;
    private static final int GET_STATUS = 3;
    private static final int DUP3 = 292;

    /** Never empty, since it includes the signals that cannot be caught. */
    volatile long mask;

    private final HostFile counter;
    private boolean readable;

    private SignalFile(HostFile file, Signals signals, long mask) {
        counter = file.duplicate();
        this.mask = mask | Signal.UNBLOCKABLE;
        synchronized (signals) {
            signals.files.add(this);
            signals.refreshFiles();
        }
    }

    static long open(Call call, int flags) {
        Errno.require(
                call.word(2) == Long.BYTES && (flags & ~(NON_BLOCKING | HostFile.CLOSE_ON_EXEC)) == 0, Errno.EINVAL);
        long mask = call.getLong(call.word(1));
        Signals signals = call.process.signals;
        if (call.integer(0) == -1) {
            int number = call.process.descriptors.adopt(call.host.call(Sys.EVENTFD, 0, flags));
            call.file(number).signals = new SignalFile(call.file(number), signals, mask);
            return number;
        }
        SignalFile existing = call.file(call.integer(0)).signals;
        if (existing == null) {
            return -Errno.EINVAL;
        }
        existing.mask = mask | Signal.UNBLOCKABLE;
        signals.refreshFiles();
        return call.integer(0);
    }

    /** An inherited one shows the signals of the process that reads it, so it needs a new counter. */
    static SignalFile replacing(HostFile file, Signals signals, long mask) {
        long flags = file.host.call(Sys.FCNTL, file.number, GET_STATUS) & NON_BLOCKING;
        try (var fresh = new HostFile(file.host, file.host.call(Sys.EVENTFD, 0, flags))) {
            file.host.call(DUP3, fresh.number, file.number);
        }
        return new SignalFile(file, signals, mask);
    }

    /** Call this with the lock of {@link Signals}. */
    void show(long pending) {
        if (readable != ((pending & mask) != 0)) {
            readable = !readable;
            try (Scratch scratch = new Scratch()) {
                counter.host.call(readable ? Sys.WRITE : Sys.READ, counter.number, scratch.words(1), Long.BYTES);
            }
        }
    }

    long read(Call call) {
        Errno.require(call.word(2) >= RECORD_BYTES, Errno.EINVAL);
        long set = mask & ~Signal.UNBLOCKABLE;
        boolean waits = (call.host.call(Sys.FCNTL, counter.number, GET_STATUS) & NON_BLOCKING) == 0;
        SignalInfo info = waits ? SignalCalls.await(call, set, 0) : call.process.signals.take(call.task, set);
        long filled = 0;
        while (info != null) {
            call.put(call.word(1) + filled, record(info));
            filled += RECORD_BYTES;
            info = filled + RECORD_BYTES <= call.word(2) ? call.process.signals.take(call.task, set) : null;
        }
        return filled > 0 ? filled : waits ? -Errno.RESTARTABLE : -Errno.EAGAIN;
    }

    /** A {@code signalfd_siginfo}, which has apart the fields that {@code siginfo_t} overlays. */
    private static byte[] record(SignalInfo info) {
        ByteBuffer from = info.fields;
        ByteBuffer to = Raw.structure(new byte[RECORD_BYTES]).put(info.bytes, 0, 3 * Integer.BYTES);
        boolean timer = info.code() == SignalInfo.FROM_TIMER;
        to.putInt(timer ? 24 : 12, from.getInt(SignalInfo.ORIGIN))
                .putInt(timer ? 32 : 16, from.getInt(SignalInfo.ORIGIN + 4));
        if (info.code() < 0) {
            to.putInt(44, from.getInt(SignalInfo.VALUE)).putLong(48, from.getLong(SignalInfo.VALUE));
        } else if (info.signal() == Signal.CHILD) {
            to.putInt(40, from.getInt(SignalInfo.VALUE))
                    .putLong(56, from.getLong(32))
                    .putLong(64, from.getLong(40));
        }
        return Raw.bytesOf(to);
    }
}
