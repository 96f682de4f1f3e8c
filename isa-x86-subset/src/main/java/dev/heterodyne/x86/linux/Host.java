package dev.heterodyne.x86.linux;

import java.util.Arrays;

/** The host process that makes a guest process's system calls: this one, unless it is a {@link Proxy}. */
class Host {
    static final Host SELF = new Host();

    static final int ARGUMENTS = 6;
    static final int PATH_BYTES = 4096;
    static final int STANDARD_ERROR = 2;

    /** Missing arguments are zeros. */
    long call(int number, long... arguments) {
        long[] all = Arrays.copyOf(arguments, ARGUMENTS);
        return Native.call(number, all[0], all[1], all[2], all[3], all[4], all[5]);
    }

    /** A call with all its arguments, which {@link Task#interrupt} can end. */
    long callUnless(long flag, int number, long[] all) {
        return Native.callUnless(flag, number, all[0], all[1], all[2], all[3], all[4], all[5]);
    }

    /** Whether the process has ended, or become another program. */
    boolean isGone() {
        return false;
    }

    final HostFile open(String path, int flags) {
        try (Scratch scratch = new Scratch()) {
            return new HostFile(this, call(Sys.OPEN, scratch.of(path), flags | HostFile.CLOSE_ON_EXEC));
        }
    }

    /** An empty file that has no name. */
    final HostFile temporaryFile() {
        try (Scratch scratch = new Scratch()) {
            return new HostFile(this, call(Sys.MEMFD_CREATE, scratch.of("heterodyne"), 1));
        }
    }

    final void write(int descriptor, byte[] bytes) {
        try (Scratch scratch = new Scratch()) {
            long address = scratch.of(bytes);
            for (long done = 0; done < bytes.length; ) {
                done += Errno.check(call(Sys.WRITE, descriptor, address + done, bytes.length - done));
            }
        }
    }
}
