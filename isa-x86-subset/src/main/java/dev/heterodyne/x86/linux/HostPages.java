package dev.heterodyne.x86.linux;

import dev.heterodyne.memory.PageRights;

/**
 * The host's side of the guest's memory. A page that the guest has ever had stays readable and writable here, with no
 * moment in between, because another thread may be past its check.
 */
final class HostPages {
    static final int SHARED = 1;
    static final int PRIVATE = 2;
    static final int FIXED = 0x10;
    static final int ANONYMOUS = 0x20;
    static final int NO_RESERVE = 0x4000;
    static final int MAY_MOVE = 1;
    static final int MOVE_TO = 2;

    private static final int LEAVE_MAPPED = 4;
    private static final int READ_WRITE = PageRights.READ | PageRights.WRITE;

    private HostPages() {}

    /** Changes nothing if it fails. Reserved memory counts against what the host is willing to promise. */
    static long map(Mapping mapping, boolean reserved) {
        HostFile file = mapping.file();
        Host host = file == null ? Host.SELF : file.host;
        int flags = (mapping.sharing() == Mapping.Sharing.SHARED ? SHARED : PRIVATE) | (reserved ? 0 : NO_RESERVE);
        long elsewhere = file == null
                ? host.call(Sys.MMAP, 0, mapping.length(), READ_WRITE, flags | ANONYMOUS, -1)
                : host.call(Sys.MMAP, 0, mapping.length(), READ_WRITE, flags, file.number, mapping.offset());
        return Errno.isError(elsewhere) ? elsewhere : place(elsewhere, mapping.length(), mapping);
    }

    private static long place(long from, long length, Mapping to) {
        long result = Host.SELF.call(Sys.MREMAP, from, length, to.length(), MAY_MOVE | MOVE_TO, to.start());
        if (Errno.isError(result)) {
            Host.SELF.call(Sys.MUNMAP, from, length);
        }
        return result;
    }

    /** Gives a new mapping the contents of an old one that is no larger, and that may be left empty. */
    static void transfer(Mapping from, Mapping to) {
        // Mapping it first finds out whether the host has room, while nothing is lost yet.
        Errno.check(map(to, (to.protection() & PageRights.WRITE) != 0));
        if (from.sharing() == Mapping.Sharing.PRIVATE) {
            long elsewhere =
                    Host.SELF.call(Sys.MREMAP, from.start(), from.length(), from.length(), MAY_MOVE | LEAVE_MAPPED);
            if (Errno.isError(elsewhere)) {
                // The host has it as several mappings.
                Raw.copy(from.start(), to.start(), from.backedEnd() - from.start());
            } else {
                Errno.check(place(elsewhere, from.length(), to));
            }
        }
    }

    static void clear(long start, long end) {
        Host.SELF.call(Sys.MMAP, start, end - start, READ_WRITE, PRIVATE | ANONYMOUS | FIXED | NO_RESERVE, -1);
    }
}
