package dev.heterodyne.ncube.node;

import dev.heterodyne.ncube.link.Image;
import java.nio.charset.StandardCharsets;
import jdk.internal.misc.Unsafe;

/** A node's private memory, as the host sees it. An access outside it throws a {@link NodeFault}. */
public final class NodeMemory {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private final long base;
    private final long end;

    NodeMemory(long base, long end) {
        this.base = base;
        this.end = end;
    }

    static NodeFault outside(long address) {
        return new NodeFault("access to address 0x" + Long.toHexString(address)
                + (address < Image.MEMORY_START ? ", through a null pointer" : ", which is outside the node's memory"));
    }

    /** Checks some bytes, and gives their host address. */
    public long reach(int address, int length) {
        long start = Integer.toUnsignedLong(address);
        if (length != 0 && (start < Image.MEMORY_START || start + Integer.toUnsignedLong(length) > end)) {
            throw outside(start < Image.MEMORY_START ? start : Math.max(start, end));
        }
        return base + start;
    }

    public byte[] read(int address, int length) {
        long from = reach(address, length);
        byte[] bytes = new byte[length];
        UNSAFE.copyMemory(null, from, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, length);
        return bytes;
    }

    public void write(int address, byte[] bytes) {
        UNSAFE.copyMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, reach(address, bytes.length), bytes.length);
    }

    public int readInt(int address) {
        return UNSAFE.getInt(reach(address, Integer.BYTES));
    }

    public void writeInt(int address, int value) {
        UNSAFE.putInt(reach(address, Integer.BYTES), value);
    }

    /** A C string in UTF-8. */
    public String readString(int address) {
        int length = 0;
        while (UNSAFE.getByte(reach(address + length, 1)) != 0) {
            length++;
        }
        return new String(read(address, length), StandardCharsets.UTF_8);
    }
}
