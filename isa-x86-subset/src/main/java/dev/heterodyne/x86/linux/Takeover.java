package dev.heterodyne.x86.linux;

import dev.heterodyne.memory.PageRights;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.cpu.FloatImage;
import dev.heterodyne.x86.cpu.Slot;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sets a new emulator's process up from a {@link Handover}. */
final class Takeover {
    private final HostFile file;
    private final ByteBuffer in;
    private final Map<Integer, HostFile> files = new HashMap<>();

    final boolean forked;

    Takeover(int descriptor) {
        file = new HostFile(Host.SELF, descriptor);
        in = Raw.structure(file.read(
                Long.BYTES, (int) Raw.structure(file.read(0, Long.BYTES)).getLong()));
        forked = in.getLong() != 0;
    }

    void restore(Task task) {
        LinuxProcess process = task.process();
        for (int i = 0; i < process.limits.values.length; i++) {
            process.limits.values[i] = in.getLong();
        }
        task.blocked = in.getLong();
        for (int signal = 1; signal <= Signal.LAST; signal++) {
            process.signals.setAction(signal, new SignalAction(in.getLong(), in.getLong(), in.getLong(), in.getLong()));
        }
        for (int number = integer(); number >= 0; number = integer()) {
            process.descriptors.put(
                    number, Objects.requireNonNull(hostFile(process)).hold(), in.getLong() != 0);
        }
        if (forked) {
            long idAddress = restoreThread(task);
            restoreMemory(process);
            if (process.machine().rights.extent(idAddress, Integer.BYTES, PageRights.WRITE) == Integer.BYTES) {
                Raw.putInt(idAddress, process.id);
            }
        } else {
            loadProgram(task);
        }
        // Before Linux 5.11, the former emulator's own descriptors come along too.
        for (int number : Native.descriptors()) {
            if (number > Host.STANDARD_ERROR && !files.containsKey(number)) {
                Host.SELF.call(Sys.CLOSE, number);
            }
        }
        for (HostFile each : files.values()) {
            each.release();
        }
    }

    private void loadProgram(Task task) {
        LinuxProcess process = task.process();
        String name = texts().getFirst();
        var image = new ElfImage(Objects.requireNonNull(hostFile(process)));
        HostFile loader = hostFile(process);
        new Loader(process)
                .load(
                        new Program(name, image, loader == null ? null : new ElfImage(loader), texts(), texts()),
                        task.cpu());
        for (int count = integer(); count > 0; count--) {
            process.signals.post(new SignalInfo(bytes()), null);
        }
    }

    private long restoreThread(Task task) {
        Cpu cpu = task.cpu();
        for (int number = 0; number < Slot.COUNT; number++) {
            cpu.setRegister(number, in.getLong());
        }
        cpu.pc = in.getLong();
        cpu.setRflags(in.getLong());
        cpu.fsBase = in.getLong();
        cpu.gsBase = in.getLong();
        FloatImage.restore(cpu, bytes());
        task.alternateStack = new AlternateStack(in.getLong(), in.getLong(), integer());
        task.clearedAtEnd = in.getLong();
        return in.getLong();
    }

    private void restoreMemory(LinuxProcess process) {
        Mappings mappings = process.mappings;
        process.identity = new Identity(texts().getFirst(), bytes(), in.getLong(), in.getLong(), in.getLong());
        mappings.breakStart = in.getLong();
        mappings.breakEnd = in.getLong();
        for (int count = integer(); count > 0; count--) {
            mappings.map(
                    new Mapping(
                            in.getLong(),
                            in.getLong(),
                            integer(),
                            hostFile(process),
                            in.getLong(),
                            Mapping.Sharing.valueOf(texts().getFirst())),
                    false);
        }
        // Each run of pages follows its start and its end.
        long size = file.size();
        for (long position = (long) Long.BYTES + in.limit(); position < size; ) {
            ByteBuffer range = Raw.structure(file.read(position, 2 * Long.BYTES));
            position += range.limit();
            long end = range.getLong(Long.BYTES);
            for (long address = range.getLong(0); address < end; ) {
                long count = Errno.check(Host.SELF.call(Sys.PREAD, file.number, address, end - address, position));
                Errno.require(count > 0, Errno.EINVAL);
                address += count;
                position += count;
            }
        }
    }

    private int integer() {
        return (int) in.getLong();
    }

    private byte[] bytes() {
        byte[] bytes = new byte[integer()];
        in.get(bytes);
        return bytes;
    }

    private List<String> texts() {
        List<String> texts = new ArrayList<>();
        for (int count = integer(); count > 0; count--) {
            texts.add(new String(bytes(), StandardCharsets.ISO_8859_1));
        }
        return texts;
    }

    private @Nullable HostFile hostFile(LinuxProcess process) {
        int number = integer();
        if (number < 0) {
            return null;
        }
        long signalMask = in.getLong();
        HostFile known = files.get(number);
        if (known == null) {
            known = new HostFile(Host.SELF, number);
            known.signals = signalMask == 0 ? null : SignalFile.replacing(known, process.signals, signalMask);
            files.put(number, known);
        }
        return known;
    }
}
