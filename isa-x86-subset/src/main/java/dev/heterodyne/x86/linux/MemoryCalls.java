package dev.heterodyne.x86.linux;

import static dev.heterodyne.memory.PageRights.PAGE_BYTES;

import dev.heterodyne.memory.PageRights;

/** The system calls that shape the address space. */
final class MemoryCalls {
    private static final int RIGHTS = PageRights.READ | PageRights.WRITE | PageRights.EXECUTE;
    private static final int GROWS_DOWN = 0x100_0000;
    private static final int TYPE_MASK = 0xf;
    private static final int SHARED_VALIDATED = 3;
    private static final int BELOW_2_GIB = 0x40;
    private static final int HUGE_PAGES = 0x4_0000;
    private static final int FIXED_IF_FREE = 0x10_0000;

    private static final int ADVISE_NOT_NEEDED = 4;
    private static final int ADVISE_FREE = 8;
    private static final int ADVISE_REMOVE = 9;

    private MemoryCalls() {}

    static long perform(Call call) {
        Mappings mappings = call.process.mappings;
        long start = call.word(0);
        synchronized (mappings) {
            return switch (call.name()) {
                case "brk" -> moveBreak(mappings, start);
                case "mmap" -> map(call, mappings);
                case "mremap" -> remap(call, mappings);
                case "munmap" -> {
                    Errno.require(endOf(call) > start && start >= 0, Errno.EINVAL);
                    mappings.unmap(start, endOf(call));
                    yield 0;
                }
                case "mprotect" -> protect(call, mappings);
                case "madvise" -> advise(call, mappings);
                case "mincore" -> {
                    call.reach(call.word(2), (endOf(call) - start) / PAGE_BYTES, true);
                    yield forwardIfMapped(call, mappings);
                }
                case "mlock", "mlock2", "munlock" -> {
                    mappings.covering(PageRights.pageOf(start), Mappings.roundUp(start + Math.max(1, call.word(1))));
                    yield call.forward();
                }
                default -> forwardIfMapped(call, mappings);
            };
        }
    }

    /** The end of the pages that the first two arguments give. */
    private static long endOf(Call call) {
        requireAligned(call.word(0));
        return call.word(0) + Mappings.roundUp(call.word(1));
    }

    private static void requireAligned(long address) {
        Errno.require(address == PageRights.pageOf(address), Errno.EINVAL);
    }

    private static long forwardIfMapped(Call call, Mappings mappings) {
        if (endOf(call) != call.word(0)) {
            mappings.covering(call.word(0), endOf(call));
        }
        return call.forward();
    }

    private static long moveBreak(Mappings mappings, long wanted) {
        long from = Mappings.roundUp(mappings.breakEnd);
        long to = Mappings.roundUp(wanted);
        if (wanted < mappings.breakStart || to < 0 || (to > from && !mappings.isFree(from, to))) {
            return mappings.breakEnd;
        }
        try {
            if (to > from) {
                mappings.map(Mapping.anonymous(from, to, PageRights.READ | PageRights.WRITE), true);
            }
        } catch (Errno e) {
            return mappings.breakEnd;
        }
        mappings.unmap(to, from);
        mappings.breakEnd = wanted;
        return wanted;
    }

    private static long map(Call call, Mappings mappings) {
        long length = Mappings.roundUp(call.word(1));
        int protection = call.integer(2) & RIGHTS;
        int flags = call.integer(3);
        int type = flags & TYPE_MASK;
        requireAligned(call.word(5));
        HostFile file = (flags & HostPages.ANONYMOUS) == 0 ? call.file(call.integer(4)) : null;
        Errno.require(call.word(1) != 0 && type != 0 && type <= SHARED_VALIDATED, Errno.EINVAL);
        Errno.require(length > 0 && (flags & HUGE_PAGES) == 0, Errno.ENOMEM);
        long start = place(call.word(0), length, flags, mappings);
        var sharing = type == HostPages.PRIVATE ? Mapping.Sharing.PRIVATE : Mapping.Sharing.SHARED;
        long offset = file == null ? 0 : call.word(5);
        if (file == null && sharing == Mapping.Sharing.SHARED) {
            // A forked child is another host process, and needs a file to share.
            file = call.releaseLater(call.host.temporaryFile());
            Errno.check(call.host.call(Sys.FTRUNCATE, file.number, length));
        }
        boolean reserved = (protection & PageRights.WRITE) != 0 && (flags & HostPages.NO_RESERVE) == 0;
        mappings.map(new Mapping(start, start + length, protection, file, offset, sharing), reserved);
        return start;
    }

    private static long place(long wish, long length, int flags, Mappings mappings) {
        if ((flags & (HostPages.FIXED | FIXED_IF_FREE)) != 0) {
            requireAligned(wish);
            if (!Mappings.isReserved(wish, wish + length)) {
                throw new Errno((int)
                        -Messages.unsupported("a fixed mapping outside the guest's address ranges", Errno.ENOMEM));
            }
            Errno.require((flags & FIXED_IF_FREE) == 0 || mappings.isFree(wish, wish + length), Errno.EEXIST);
            return wish;
        }
        long page = PageRights.pageOf(wish);
        return mappings.isFree(page, page + length) ? page : mappings.findRoom(length, (flags & BELOW_2_GIB) != 0);
    }

    private static long protect(Call call, Mappings mappings) {
        long start = call.word(0);
        Errno.require((call.integer(2) & ~(RIGHTS | GROWS_DOWN)) == 0, Errno.EINVAL);
        Mapping first = mappings.at(start);
        if (endOf(call) != start) {
            boolean downwards = (call.integer(2) & GROWS_DOWN) != 0;
            mappings.protect(downwards && first != null ? first.start() : start, endOf(call), call.integer(2) & RIGHTS);
        }
        return 0;
    }

    private static long remap(Call call, Mappings mappings) {
        long start = call.word(0);
        long end = endOf(call);
        long length = Mappings.roundUp(call.word(2));
        int flags = call.integer(3);
        boolean fixed = flags == (HostPages.MAY_MOVE | HostPages.MOVE_TO);
        Errno.require(length > 0 && end > start && (fixed || (flags & ~HostPages.MAY_MOVE) == 0), Errno.EINVAL);
        long keptEnd = start + Math.min(length, end - start);
        Mapping whole = mappings.at(start);
        if (whole == null || keptEnd > whole.end()) {
            return -Errno.EFAULT;
        }
        long target = start;
        if (fixed) {
            target = call.word(4);
            requireAligned(target);
            Errno.require(target >= end || target + length <= start, Errno.EINVAL);
        } else if (length > end - start && mappings.isFree(end, start + length)) {
            mappings.map(whole.between(end, start + length), (whole.protection() & PageRights.WRITE) != 0);
        } else if (length > end - start) {
            Errno.require(flags == HostPages.MAY_MOVE, Errno.ENOMEM);
            target = mappings.findRoom(length, false);
        }
        if (target != start) {
            mappings.move(whole.between(start, keptEnd), target, target + length);
        }
        mappings.unmap(keptEnd, end);
        return target;
    }

    private static long advise(Call call, Mappings mappings) {
        return switch (call.integer(2)) {
            case ADVISE_NOT_NEEDED, ADVISE_FREE, ADVISE_REMOVE -> {
                long result = forwardIfMapped(call, mappings);
                call.cpu.machine.wrote(call.word(0), endOf(call));
                yield result;
            }
            // The access patterns, huge pages, and core dumps: hints that cannot change what the host may do with a
            // page.
            case 0, 1, 2, 3, 14, 15, 16, 17 -> forwardIfMapped(call, mappings);
            default -> -Errno.EINVAL;
        };
    }
}
