package dev.heterodyne.x86.linux;

import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.memory.PageRights;

/** The calls of threads: their start and end, their local storage, and futexes. */
final class ThreadCalls {
    private static final int SET_GS = 0x1001;
    private static final int SET_FS = 0x1002;
    private static final int GET_FS = 0x1003;
    private static final int GET_GS = 0x1004;

    private static final int WAIT = 0;
    private static final int WAKE = 1;
    private static final int REQUEUE = 3;
    private static final int COMPARE_AND_REQUEUE = 4;
    private static final int WAKE_AND_CHANGE = 5;
    private static final int WAIT_FOR_BITS = 9;
    private static final int WAKE_BITS = 10;
    private static final int OPERATION_MASK = 0x7f;
    private static final int TIME_BYTES = 16;

    private static final int ROBUST_HEAD_BYTES = 24;
    private static final int MOST_ROBUST_LOCKS = 2048;
    private static final int OWNER_MASK = 0x3fff_ffff;
    private static final int OWNER_DIED = 0x4000_0000;
    private static final int HAS_WAITERS = 0x8000_0000;

    private ThreadCalls() {}

    static long perform(Call call) {
        Task task = call.task;
        return switch (call.name()) {
            case "futex" -> futex(call);
            case "gettid" -> task.id();
            case "arch_prctl" -> segmentBase(call);
            case "set_tid_address" -> {
                task.clearedAtEnd = call.word(0);
                yield task.id();
            }
            case "set_robust_list" -> {
                Errno.require(call.word(1) == ROBUST_HEAD_BYTES, Errno.EINVAL);
                task.robustList = call.word(0);
                yield 0;
            }
            default -> exit(call);
        };
    }

    private static long segmentBase(Call call) {
        int request = call.integer(0);
        long address = call.word(1);
        Errno.require(
                (request != SET_FS && request != SET_GS) || (address >= 0 && address < PageRights.LIMIT), Errno.EPERM);
        switch (request) {
            case SET_FS -> call.cpu.fsBase = address;
            case SET_GS -> call.cpu.gsBase = address;
            case GET_FS -> call.putLong(address, call.cpu.fsBase);
            case GET_GS -> call.putLong(address, call.cpu.gsBase);
            // The others are for features that CPUID does not report.
            default -> throw new Errno(Errno.EINVAL);
        }
        return 0;
    }

    /** The guest's addresses are the host's, so the host's futexes serve. */
    private static long futex(Call call) {
        int operation = call.integer(1) & OPERATION_MASK;
        long address = call.word(0);
        switch (operation) {
            case WAIT, WAIT_FOR_BITS -> {
                requireReadable(call, address);
                call.reach(call.word(3), call.word(3) == 0 ? 0 : TIME_BYTES, false);
                long result = call.forward();
                for (Extension extension : call.process.extensions) {
                    extension.futexWaited(call.task, address);
                }
                return result;
            }
            case WAKE, WAKE_BITS -> {}
            case REQUEUE, COMPARE_AND_REQUEUE, WAKE_AND_CHANGE -> {
                requireReadable(call, address);
                call.reach(call.word(4), Integer.BYTES, operation == WAKE_AND_CHANGE);
            }
            default -> {
                return Messages.unsupported("a futex with priority inheritance", Errno.ENOSYS);
            }
        }
        announceWake(call, address);
        return call.forward();
    }

    /** The kernel's look at a futex is no access that an observer should hear of. */
    private static void requireReadable(Call call, long address) {
        if (call.cpu.machine.rights.extent(address, Integer.BYTES, PageRights.READ) != Integer.BYTES) {
            call.reach(address, Integer.BYTES, false);
        }
    }

    private static void announceWake(Call call, long address) {
        for (Extension extension : call.process.extensions) {
            extension.futexWakes(call.task, address);
        }
    }

    private static long exit(Call call) {
        Task task = call.task;
        try {
            releaseRobustLocks(call);
        } catch (Errno ignored) {
            // Linux too stops at a bad pointer.
        }
        if (call.process.remove(task, call.integer(0)) && task.clearedAtEnd != 0) {
            announceWake(call, task.clearedAtEnd);
            call.putInt(task.clearedAtEnd, 0);
            call.host.call(Sys.FUTEX, task.clearedAtEnd, WAKE, 1);
        }
        return 0;
    }

    /** The list's head has its first link, the distance from a link to its futex, and a link that is being changed. */
    private static void releaseRobustLocks(Call call) {
        long head = call.task.robustList;
        if (head == 0) {
            return;
        }
        long distance = call.getLong(head + 8);
        long changing = call.getLong(head + 16) & ~1L;
        long link = call.getLong(head) & ~1L;
        for (int count = 0; link != head && count < MOST_ROBUST_LOCKS; count++) {
            long next = call.getLong(link) & ~1L;
            releaseIfOwned(call, link + distance);
            link = next;
        }
        if (changing != 0) {
            releaseIfOwned(call, changing + distance);
        }
    }

    private static void releaseIfOwned(Call call, long futex) {
        Errno.require(futex % Integer.BYTES == 0, Errno.EINVAL);
        call.reach(futex, Integer.BYTES, true);
        for (int value = Raw.getInt(futex); (value & OWNER_MASK) == call.task.id(); value = Raw.getInt(futex)) {
            if (RawMemory.UNSAFE.compareAndSetInt(null, futex, value, (value & HAS_WAITERS) | OWNER_DIED)) {
                call.host.call(Sys.FUTEX, futex, WAKE, 1);
            }
        }
    }
}
