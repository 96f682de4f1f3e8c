package dev.heterodyne.x86.linux;

import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.cpu.FloatImage;
import dev.heterodyne.x86.cpu.Slot;
import java.io.ByteArrayOutputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Passes a process to a new emulator, through a file with no name. After {@code execve} that one loads a program; after
 * {@code fork} it gets the registers and the memory, and goes on. {@link Takeover} reads the file, which starts with the
 * length of what is written here. Both ends are the same installation, so the format has no version.
 */
final class Handover {
    static final String OPTION = "handover";

    private static final int RANGE_ON_EXEC = 4;

    private final Call call;
    private final LinuxProcess process;
    private final HostFile file;
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final Set<Integer> kept = new HashSet<>();

    private Handover(Call call, boolean forks) {
        this.call = call;
        process = call.process;
        file = call.releaseLater(call.host.temporaryFile());
        kept.add(file.number);
        put(forks);
        put(process.limits.values);
        put(call.task.blocked);
        for (int signal = 1; signal <= Signal.LAST; signal++) {
            SignalAction action = process.signals.action(signal);
            action = forks ? action : action.isIgnore() ? SignalAction.IGNORE : SignalAction.DEFAULT;
            put(action.handler(), action.flags(), action.restorer(), action.mask());
        }
        for (int number : process.descriptors.numbers()) {
            boolean closedOnExec = process.descriptors.isClosedOnExec(number);
            if (forks || !closedOnExec) {
                put(number);
                put(process.descriptors.get(number));
                put(closedOnExec);
            }
        }
        put(-1);
    }

    /** Returns the child's id. The child writes that to an address, unless the address is 0. */
    static int fork(Call call, Task child, long idAddress) {
        LinuxProcess process = call.process;
        synchronized (process.mappings) {
            synchronized (process.signals) {
                synchronized (process.descriptors) {
                    var handover = new Handover(call, true);
                    handover.putThread(child, idAddress);
                    long ranges = handover.putMemory();
                    long words = handover.finish(process.launch.program());
                    return (int)
                            Errno.check(Native.forkEmulator(handover.file.number, ranges, handover.keptList(), words));
                }
            }
        }
    }

    /** Returns only for a vfork child, which has then ended here. */
    static void execute(Call call, Program program) {
        LinuxProcess process = call.process;
        synchronized (process.signals) {
            synchronized (process.descriptors) {
                var handover = new Handover(call, false);
                handover.putProgram(program);
                long words = handover.finish(program.name());
                process.announceExecution();
                call.host.call(Sys.CLOSE_RANGE, Host.STANDARD_ERROR + 1, Integer.MAX_VALUE, RANGE_ON_EXEC);
                for (int number : handover.kept) {
                    call.host.call(Sys.FCNTL, number, HostFile.SET_FLAG, 0);
                }
                call.host.call(
                        Sys.SIGPROCMASK, Signal.BLOCK, call.scratch.words(Signal.ALL & ~Signal.FAULTS), 0, Long.BYTES);
                long result = call.host.call(Sys.EXECVE, Raw.getLong(words), words, Native.environment());
                if (!call.host.isGone()) {
                    Messages.say("cannot start an emulator for " + program.name() + ": "
                            + new Errno((int) -result).reason());
                    process.end(Launch.EXIT_INTERNAL, 0);
                }
            }
        }
    }

    private void putProgram(Program program) {
        put(List.of(program.name()));
        put(program.image().file);
        put(program.loader() == null ? null : program.loader().file);
        put(program.arguments());
        put(program.environment());
        List<SignalInfo> pending = process.signals.pendingFor(call.task);
        put(pending.size());
        for (SignalInfo info : pending) {
            put(info.bytes);
        }
    }

    private void putThread(Task child, long idAddress) {
        Cpu cpu = child.cpu();
        for (int number = 0; number < Slot.COUNT; number++) {
            put(cpu.register(number));
        }
        put(cpu.pc, cpu.rflags(), cpu.fsBase, cpu.gsBase);
        put(FloatImage.of(cpu));
        put(child.alternateStack.start(), child.alternateStack.size(), child.alternateStack.flags());
        put(child.clearedAtEnd, idAddress);
    }

    /** Returns the list of the ranges in which the child may own pages. */
    private long putMemory() {
        Identity identity = process.identity;
        put(List.of(identity.executable()));
        put(identity.auxiliaryVector());
        put(identity.argumentsStart(), identity.argumentsEnd(), identity.environmentEnd());
        put(process.mappings.breakStart, process.mappings.breakEnd);
        List<Mapping> all = process.mappings.all();
        long[] ranges = new long[2 * all.size() + 1];
        int filled = 0;
        put(all.size());
        for (Mapping mapping : all) {
            put(mapping.start(), mapping.end(), mapping.protection());
            put(mapping.file());
            put(mapping.offset());
            put(List.of(mapping.sharing().name()));
            if (mapping.sharing() == Mapping.Sharing.PRIVATE) {
                ranges[filled++] = mapping.start();
                ranges[filled++] = mapping.end();
            }
        }
        ranges[filled] = -1;
        return call.scratch.words(ranges);
    }

    private long keptList() {
        long[] list = new long[kept.size() + 1];
        int filled = 0;
        for (int number : kept) {
            list[filled++] = number;
        }
        list[filled] = -1;
        return call.scratch.words(list);
    }

    /** Writes the file, and returns the new emulator's argument vector. The title is only for lists of processes. */
    private long finish(String title) {
        call.host.write(
                file.number,
                Raw.structure(new byte[Long.BYTES + out.size()])
                        .putLong(out.size())
                        .put(out.toByteArray())
                        .array());
        return call.scratch.vector(process.launch.wordsOfChild(file.number, title));
    }

    private void put(long... values) {
        for (long value : values) {
            out.writeBytes(Raw.structure(new byte[Long.BYTES]).putLong(value).array());
        }
    }

    private void put(boolean value) {
        put(value ? 1 : 0);
    }

    private void put(byte[] bytes) {
        put(bytes.length);
        out.writeBytes(bytes);
    }

    private void put(List<String> texts) {
        put(texts.size());
        for (String text : texts) {
            put(Raw.bytes(text));
        }
    }

    private void put(@Nullable HostFile open) {
        put(open == null ? -1 : open.number);
        if (open != null) {
            kept.add(open.number);
            put(open.signals == null ? 0 : open.signals.mask);
        }
    }
}
