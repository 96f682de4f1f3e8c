package dev.heterodyne.x86.linux;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The guest's descriptors. They have numbers of their own, so those of the JVM are out of its reach. Thread-safe. */
final class Descriptors {
    private static final int READ_WRITE = 2;

    private final Host host;
    private final Limits limits;

    /** The host's 0 and 1, and perhaps its 2, follow the guest's. Otherwise they would keep a pipe from ever ending. */
    private final int lastFollowed;

    private final List<@Nullable HostFile> files = new ArrayList<>();
    private final BitSet open = new BitSet();
    private final BitSet closedOnExec = new BitSet();

    Descriptors(Host host, Limits limits, boolean movesMessages) {
        this.host = host;
        this.limits = limits;
        lastFollowed = movesMessages ? Host.STANDARD_ERROR : 1;
    }

    /** Takes over what the first process was started with. */
    void inherit() {
        for (int number : Native.descriptors()) {
            var file = new HostFile(host, number);
            put(number, number <= Host.STANDARD_ERROR ? file.duplicate() : file, false);
        }
    }

    /** Lets go of what the host's standard descriptors were at the start. */
    void detachHost() {
        for (int number = 0; number <= lastFollowed; number++) {
            follow(number, find(number));
        }
    }

    private void follow(int number, @Nullable HostFile file) {
        try (HostFile target = file != null ? file.hold() : host.open("/dev/null", READ_WRITE)) {
            host.call(Sys.DUP2, target.number, number);
        } catch (Errno ignored) {
            // With no descriptor to spare, the old file stays open a while longer.
        }
    }

    /** The table of a child whose host has a copy of this one's descriptors. */
    synchronized Descriptors copyFor(Host child, Limits itsLimits) {
        var copy = new Descriptors(child, itsLimits, false);
        for (int number : numbers()) {
            copy.set(number, new HostFile(child, get(number).number), closedOnExec.get(number));
        }
        return copy;
    }

    synchronized int[] numbers() {
        int[] numbers = new int[open.cardinality()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = open.nextSetBit(i == 0 ? 0 : numbers[i - 1] + 1);
        }
        return numbers;
    }

    synchronized @Nullable HostFile find(int number) {
        return number >= 0 && number < files.size() ? files.get(number) : null;
    }

    synchronized HostFile get(int number) {
        HostFile file = find(number);
        if (file == null) {
            throw new Errno(Errno.EBADF);
        }
        return file;
    }

    /** The caller has to release it. */
    synchronized @Nullable HostFile hold(int number) {
        HostFile file = find(number);
        return file == null ? null : file.hold();
    }

    /** Takes over the result of a host call, with its close-on-exec flag. */
    int adopt(long result) {
        var file = new HostFile(host, result);
        return add(file, 0, host.call(Sys.FCNTL, file.number, HostFile.GET_FLAG) == 1);
    }

    /** Takes over a file, and gives it the lowest free number from some on. */
    synchronized int add(HostFile file, int lowest, boolean closeOnExec) {
        int number = open.nextClearBit(lowest);
        if (!isInRange(number)) {
            file.release();
            throw new Errno(Errno.EMFILE);
        }
        put(number, file, closeOnExec);
        return number;
    }

    boolean isInRange(long number) {
        return number >= 0 && number < limits.descriptors();
    }

    /** Takes over a file, or null for none, and gives the result of closing what had the number. */
    long put(int number, @Nullable HostFile file, boolean closeOnExec) {
        HostFile former;
        synchronized (this) {
            former = set(number, file, closeOnExec);
            if (number <= lastFollowed) {
                follow(number, file);
            }
        }
        return former == null ? -Errno.EBADF : former.releaseWithLocks();
    }

    private @Nullable HostFile set(int number, @Nullable HostFile file, boolean closeOnExec) {
        while (files.size() <= number) {
            files.add(null);
        }
        open.set(number, file != null);
        closedOnExec.set(number, closeOnExec);
        return files.set(number, file);
    }

    long close(int number) {
        return find(number) == null ? -Errno.EBADF : put(number, null, false);
    }

    synchronized boolean isClosedOnExec(int number) {
        return get(number) != null && closedOnExec.get(number);
    }

    synchronized void setClosedOnExec(int number, boolean closed) {
        set(number, get(number), closed);
    }
}
