package dev.heterodyne.x86.gdb;

import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.memory.PageRights;
import java.io.IOException;
import java.io.RandomAccessFile;

/**
 * The guest's memory as a debugger sees it: what can be read can be written. The kernel makes the access, as it does
 * for ptrace, so a page past the end of its file, or a shared one that is read-only, is an error and no crash.
 */
final class DebugMemory {
    private static final String OWN_MEMORY = "/proc/self/mem";

    private DebugMemory() {}

    /** Stops short at the first page that the guest cannot read. */
    static byte[] read(Machine machine, long address, int count) throws IOException {
        byte[] bytes = new byte[(int) machine.rights.extent(address, count, PageRights.READ)];
        require(machine, address, Math.min(count, 1));
        try (RandomAccessFile memory = new RandomAccessFile(OWN_MEMORY, "r")) {
            memory.seek(address);
            memory.readFully(bytes);
        }
        return bytes;
    }

    static void write(Machine machine, long address, byte[] bytes) throws IOException {
        require(machine, address, bytes.length);
        try (RandomAccessFile memory = new RandomAccessFile(OWN_MEMORY, "rw")) {
            memory.seek(address);
            memory.write(bytes);
        } finally {
            machine.wrote(address, address + bytes.length);
        }
    }

    static void require(Machine machine, long address, int count) throws IOException {
        if (address < 0 || machine.rights.extent(address, count, PageRights.READ) != count) {
            throw new IOException("the guest has no such memory");
        }
    }
}
