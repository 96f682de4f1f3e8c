package dev.heterodyne.opencl;

import dev.heterodyne.memory.PageRights;
import dev.heterodyne.memory.Region;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * The host program's memory and standard error. A native program's pointers are trusted, as in any OpenCL library,
 * while a {@link Guest}'s are checked, and throw {@link BadPointer}. They are followed with {@link Unsafe} because memory segments would spin method handles while the program starts.
 */
final class Host {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** The most that fits in an array. */
    static final int MAX_BYTES = Integer.MAX_VALUE - 8;

    /** Set before the first call, if at all. */
    private static @Nullable Guest guest;

    private Host() {}

    static void setGuest(Guest emulated) {
        guest = emulated;
    }

    /** Null if the program is native. */
    static @Nullable Guest guest() {
        return guest;
    }

    /** Checks a range that the program has passed, and returns its address. */
    static long checked(long address, long size, boolean write) {
        if (guest != null) {
            guest.require(address, size, write);
        }
        return address;
    }

    static long word(long array, long index) {
        return UNSAFE.getLong(checked(array + index * Long.BYTES, Long.BYTES, false));
    }

    static int integer(long array, long index) {
        return UNSAFE.getInt(checked(array + index * Integer.BYTES, Integer.BYTES, false));
    }

    static long[] words(long array, int count) {
        checked(array, (long) count * Long.BYTES, false);
        long[] words = new long[count];
        for (int i = 0; i < count; i++) {
            words[i] = word(array, i);
        }
        return words;
    }

    static void putWord(long array, long index, long value) {
        UNSAFE.putLong(checked(array + index * Long.BYTES, Long.BYTES, true), value);
    }

    static void putInt(long array, long index, int value) {
        UNSAFE.putInt(checked(array + index * Integer.BYTES, Integer.BYTES, true), value);
    }

    static byte[] bytes(long address, long size) throws ClException {
        ClException.require(size >= 0 && size <= MAX_BYTES, Status.OUT_OF_HOST_MEMORY);
        checked(address, size, false);
        byte[] bytes = new byte[(int) size];
        UNSAFE.copyMemory(null, address, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, size);
        return bytes;
    }

    static void putBytes(long address, byte[] bytes) {
        putOwnBytes(checked(address, bytes.length, true), bytes);
    }

    /** For memory that is the runtime's, or has been checked. */
    static void putOwnBytes(long address, byte[] bytes) {
        UNSAFE.copyMemory(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, address, bytes.length);
    }

    static long stringLength(long address) {
        long end = checked(address, 1, false);
        while (UNSAFE.getByte(end) != 0) {
            if (++end == PageRights.pageOf(end)) {
                checked(end, 1, false);
            }
        }
        return end - address;
    }

    /** A C string; a null pointer reads as an empty one. */
    static String string(long address) throws ClException {
        return address == 0 ? "" : new String(bytes(address, stringLength(address)), StandardCharsets.UTF_8);
    }

    static byte[] terminated(byte[] text) {
        return Arrays.copyOf(text, text.length + 1);
    }

    /** Each range is in a memory object, or has been checked. */
    static void move(long to, long from, long size) {
        if (guest == null) {
            NativeEntry.move(to, from, size);
        } else {
            guest.move(to, from, size);
        }
    }

    static void invoke(long function, long a, long b, long c, long d) {
        if (guest == null) {
            NativeEntry.invoke(function, a, b, c, d);
        } else {
            guest.invoke(function, a, b, c, d);
        }
    }

    /** Writes to the program's own stdout, and flushes that. */
    static void print(byte[] text) {
        if (guest == null) {
            NativeEntry.writeOutput(text);
        } else {
            guest.output.handOver(text);
        }
    }

    /** Lets a guest use a region that {@link Platform#allocate} has made, or stops it. */
    static void setRights(Region region, boolean open) {
        if (guest != null) {
            guest.setRights(region, open ? PageRights.READ | PageRights.WRITE : PageRights.NONE);
        }
    }

    static void complain(String message) {
        System.err.println("heterodyne: " + message);
    }

    static void complainOfBug(String activity, Throwable cause) {
        StackTraceElement[] trace = cause.getStackTrace();
        complain("internal error in " + activity + ": " + cause + (trace.length == 0 ? "" : " (" + trace[0] + ")"));
    }
}
