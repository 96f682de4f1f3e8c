package dev.heterodyne.x86.linux;

import org.jspecify.annotations.Nullable;

/**
 * A descriptor of the host that serves the guest. It stays open for as long as a guest descriptor, a mapping or a
 * running call holds it, so that its number cannot pass to a file of the JVM's meanwhile.
 */
final class HostFile implements AutoCloseable {
    static final int CLOSE_ON_EXEC = 0x80000;
    static final int GET_FLAG = 1;
    static final int SET_FLAG = 2;

    private static final int DUPLICATE_CLOSE_ON_EXEC = 1030;
    private static final int STAT_BYTES = 144;
    private static final int STAT_MODE = 24;
    private static final int STAT_SIZE = 48;
    private static final int TYPE_MASK = 0xf000;
    private static final int REGULAR = 0x8000;

    final Host host;
    final int number;

    /** Whether this is /proc/self/fd, whose entries the guest must see by its own numbers. */
    volatile boolean listsDescriptors;

    /** Set if this stands for a signalfd. */
    volatile @Nullable SignalFile signals;

    private int holders = 1;

    /** Takes the result of the call that opened it. */
    HostFile(Host host, long result) {
        this.host = host;
        number = (int) Errno.check(result);
    }

    synchronized HostFile hold() {
        holders++;
        return this;
    }

    /** Gives the result of closing it, if that was the last holder. */
    long release() {
        synchronized (this) {
            if (--holders > 0) {
                return 0;
            }
        }
        return host.call(Sys.CLOSE, number);
    }

    /** Closing any descriptor of a file ends the process's record locks on it, even if the file stays mapped. */
    long releaseWithLocks() {
        synchronized (this) {
            long copy = holders > 1 ? host.call(Sys.FCNTL, number, DUPLICATE_CLOSE_ON_EXEC, 0) : -1;
            if (copy >= 0) {
                host.call(Sys.CLOSE, copy);
            }
        }
        return release();
    }

    @Override
    public void close() {
        release();
    }

    /** The copy is none of the three standard descriptors. */
    HostFile duplicate() {
        var copy = new HostFile(host, host.call(Sys.FCNTL, number, DUPLICATE_CLOSE_ON_EXEC, Host.STANDARD_ERROR + 1));
        copy.listsDescriptors = listsDescriptors;
        copy.signals = signals;
        return copy;
    }

    /** Negative unless it is a regular file. */
    long size() {
        try (Scratch scratch = new Scratch()) {
            long status = scratch.allocate(STAT_BYTES);
            host.call(Sys.FSTAT, number, status);
            return (Raw.getInt(status + STAT_MODE) & TYPE_MASK) == REGULAR ? Raw.getLong(status + STAT_SIZE) : -1;
        }
    }

    /** Fewer bytes where the file ends. */
    byte[] read(long offset, int count) {
        try (Scratch scratch = new Scratch()) {
            long buffer = scratch.allocate(count);
            return Raw.get(buffer, (int) Errno.check(host.call(Sys.PREAD, number, buffer, count, offset)));
        }
    }

    /** A name by which the host can open it again. */
    String link() {
        return "/proc/self/fd/" + number;
    }

    /** Its absolute path without symbolic links, or nothing if that is unknown. */
    String path() {
        try (Scratch scratch = new Scratch()) {
            long buffer = scratch.allocate(Host.PATH_BYTES);
            long length = host.call(Sys.READLINK, scratch.of(link()), buffer, Host.PATH_BYTES);
            return Raw.text(buffer, (int) Math.max(length, 0));
        }
    }
}
