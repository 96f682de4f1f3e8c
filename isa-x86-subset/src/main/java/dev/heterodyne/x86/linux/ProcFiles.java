package dev.heterodyne.x86.linux;

import dev.heterodyne.memory.PageRights;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The files of /proc/self that would describe the emulator instead of the guest. */
final class ProcFiles {
    private static final int NAME_COLUMN = 73;
    private static final int ENTRY_BYTES = 32;
    private static final int ENTRY_NAME = 19;
    private static final byte DIRECTORY = 4;
    private static final byte LINK = 10;
    private static final int FROM_HERE = 1;

    private ProcFiles() {}

    /** Null if the host's file will do. */
    static byte @Nullable [] contents(Call call, String name) {
        Identity identity = call.process.identity;
        return switch (name) {
            case "maps" -> Raw.bytes(maps(call.process.mappings));
            case "auxv" -> identity.auxiliaryVector();
            case "cmdline" ->
                call.bytes(identity.argumentsStart(), (int) (identity.argumentsEnd() - identity.argumentsStart()));
            case "environ" ->
                call.bytes(identity.argumentsEnd(), (int) (identity.environmentEnd() - identity.argumentsEnd()));
            case "mem" -> throw new Errno(Errno.EACCES);
            default -> null;
        };
    }

    private static String maps(Mappings mappings) {
        var text = new StringBuilder();
        synchronized (mappings) {
            for (Mapping mapping : mappings.all()) {
                int protection = mapping.protection();
                String line = hex(mapping.start()) + "-" + hex(mapping.end()) + " "
                        + ((protection & PageRights.READ) != 0 ? 'r' : '-')
                        + ((protection & PageRights.WRITE) != 0 ? 'w' : '-')
                        + ((protection & PageRights.EXECUTE) != 0 ? 'x' : '-')
                        + (mapping.sharing() == Mapping.Sharing.PRIVATE ? "p " : "s ")
                        + hex(mapping.file() == null ? 0 : mapping.offset()) + " 00:00 0 ";
                String name = nameOf(mapping, mappings);
                text.append(line)
                        .repeat(' ', name.isEmpty() ? 0 : Math.max(0, NAME_COLUMN - line.length()))
                        .append(name)
                        .append('\n');
            }
        }
        return text.toString();
    }

    private static String nameOf(Mapping mapping, Mappings mappings) {
        if (mapping.file() != null) {
            return mapping.file().path();
        }
        boolean isHeap = mapping.start() < mappings.breakEnd && mapping.end() > mappings.breakStart;
        return mapping.end() == Mappings.HIGH_END ? "[stack]" : isHeap ? "[heap]" : "";
    }

    private static String hex(long value) {
        String digits = Long.toHexString(value);
        return "0".repeat(Math.max(0, 8 - digits.length())) + digits;
    }

    /** {@code getdents64} of /proc/self/fd. As in Linux, a descriptor's position there is its number plus two. */
    static long listDescriptors(Call call, HostFile directory) {
        long position = call.host.call(Sys.LSEEK, directory.number, 0, FROM_HERE);
        int[] numbers = call.process.descriptors.numbers();
        long filled = 0;
        for (int index = -2; index < numbers.length && filled + ENTRY_BYTES <= call.integer(2); index++) {
            int number = index < 0 ? index : numbers[index];
            if (number + 2 >= position) {
                position = number + 3L;
                ByteBuffer entry = Raw.structure(new byte[ENTRY_BYTES]);
                entry.putLong(position)
                        .putLong(position)
                        .putShort((short) ENTRY_BYTES)
                        .put(index < 0 ? DIRECTORY : LINK);
                entry.put(ENTRY_NAME, Raw.bytes(index < 0 ? ".".repeat(index + 3) : Integer.toString(number)));
                call.put(call.word(1) + filled, Raw.bytesOf(entry));
                filled += ENTRY_BYTES;
            }
        }
        call.host.call(Sys.LSEEK, directory.number, position, 0);
        return filled;
    }
}
