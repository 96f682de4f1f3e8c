package dev.heterodyne.x86.linux;

import dev.heterodyne.core.cpu.PageFault;
import dev.heterodyne.memory.PageRights;
import dev.heterodyne.x86.cpu.Cpu;
import java.util.ArrayList;
import java.util.List;

/** The system call that a thread is making: its arguments, and checked ways to what they point to. */
final class Call {
    static final int CURRENT_DIRECTORY = -100;

    final Task task;
    final Cpu cpu;
    final LinuxProcess process;
    final Host host;
    final Scratch scratch = new Scratch();

    private final long[] words = new long[Host.ARGUMENTS];
    private final List<HostFile> held = new ArrayList<>();

    @SuppressWarnings("NullAway.Init") // Each call sets it.
    SystemCall row;

    Call(Task task) {
        this.task = task;
        cpu = task.cpu();
        process = task.process();
        host = process.host;
    }

    void begin(SystemCall next) {
        row = next;
        words[0] = cpu.rdi;
        words[1] = cpu.rsi;
        words[2] = cpu.rdx;
        words[3] = cpu.r10;
        words[4] = cpu.r8;
        words[5] = cpu.r9;
    }

    long perform() {
        try {
            return switch (row.topic()) {
                case HOST -> forward();
                case DECLINED -> -Errno.ENOSYS;
                case FILES -> FileCalls.perform(this);
                case DESCRIPTORS -> DescriptorCalls.perform(this);
                case CONTROLS -> ControlCalls.perform(this);
                case WAITING -> WaitingCalls.perform(this);
                case SOCKETS -> SocketCalls.perform(this);
                case MEMORY -> MemoryCalls.perform(this);
                case THREADS -> ThreadCalls.perform(this);
                case PROCESSES -> ProcessCalls.perform(this);
                case SIGNALS -> SignalCalls.perform(this);
                case TIMERS -> process.outside.timers.perform(this);
            };
        } catch (Errno e) {
            return -e.number;
        } finally {
            scratch.reset();
            while (!held.isEmpty()) {
                held.removeLast().release();
            }
        }
    }

    String name() {
        return row.name();
    }

    long word(int index) {
        return words[index];
    }

    int integer(int index) {
        return (int) words[index];
    }

    /** Has the host make the call, as its row describes it. */
    long forward() {
        return new Forwarding(this).perform();
    }

    /** A host call that a signal can end. It takes all six arguments. */
    long blocking(int number, long[] arguments) {
        long result = host.callUnless(task.kickFlag, number, arguments);
        if (result == -Errno.EPIPE || result == -Errno.EFBIG) {
            // The host has sent this thread a signal too, unless it was asked not to.
            process.outside.collect(task);
        }
        return result;
    }

    /** The file stays open until the call ends. */
    HostFile file(int descriptor) {
        HostFile file = process.descriptors.hold(descriptor);
        if (file == null) {
            throw new Errno(Errno.EBADF);
        }
        return releaseLater(file);
    }

    /** The host's number for a descriptor, or a stand-in if the guest has no such. */
    int hostNumber(int descriptor, int otherwise) {
        HostFile file = process.descriptors.hold(descriptor);
        return file == null ? otherwise : releaseLater(file).number;
    }

    HostFile releaseLater(HostFile file) {
        held.add(file);
        return file;
    }

    /** Returns the address, where the host may now make that access. */
    long reach(long address, long bytes, boolean write) {
        while (true) {
            try {
                cpu.reach(address, bytes, write);
                return address;
            } catch (PageFault fault) {
                Errno.require(process.mappings.mend(fault.address, fault.right), Errno.EFAULT);
            }
        }
    }

    /** The same for as much of a buffer as exists, since Linux faults only on what it uses. Returns that size. */
    long reachSome(long address, long bytes, boolean write) {
        try {
            reach(address, bytes, write);
            return bytes;
        } catch (Errno e) {
            long some = cpu.machine.rights.extent(address, bytes, write ? PageRights.WRITE : PageRights.READ);
            Errno.require(some != 0, Errno.EFAULT);
            reach(address, some, write);
            return some;
        }
    }

    long getLong(long address) {
        return Raw.getLong(reach(address, Long.BYTES, false));
    }

    int getInt(long address) {
        return Raw.getInt(reach(address, Integer.BYTES, false));
    }

    byte[] bytes(long address, int count) {
        return Raw.get(reach(address, count, false), count);
    }

    void putLong(long address, long value) {
        Raw.putLong(reach(address, Long.BYTES, true), value);
    }

    void putInt(long address, int value) {
        Raw.putInt(reach(address, Integer.BYTES, true), value);
    }

    void put(long address, byte[] bytes) {
        Raw.put(reach(address, bytes.length, true), bytes);
    }

    /** A string that, with its zero, has at most so many bytes. */
    String text(long address, int most, int otherwise) {
        int readable = (int) cpu.machine.rights.extent(address, most, PageRights.READ);
        int length = Raw.length(address, readable);
        Errno.require(length < most, otherwise);
        return Raw.text(reach(address, length + 1L, false), length);
    }

    String path(int index) {
        return text(words[index], Host.PATH_BYTES, Errno.ENAMETOOLONG);
    }
}
