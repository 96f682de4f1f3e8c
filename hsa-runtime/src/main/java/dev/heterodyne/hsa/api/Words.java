package dev.heterodyne.hsa.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heterodyne.hsa.Handles;
import dev.heterodyne.hsa.UserFiles;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.LongStream;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/** The arguments of a call, and the memory that they point to. Each read takes the next, so a handler reads like the C prototype. */
final class Words {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    /** Far past the 1,024 characters that HSAIL allows a name. */
    private static final int LONGEST_STRING = 1 << 17;

    /** What the library returns in place of a status, or the entry of a list. */
    long result;

    private final HostProgram host;
    private long next;

    Words(HostProgram host, long address) {
        this.host = host;
        next = address;
    }

    long word() {
        next += Long.BYTES;
        return UNSAFE.getLong(next - Long.BYTES);
    }

    /** An enumeration or other 32-bit value. */
    int integer() {
        return (int) word();
    }

    long count() {
        return Integer.toUnsignedLong(integer());
    }

    long pointer() throws Failure {
        return required(word());
    }

    static long required(long pointer) throws Failure {
        Status.INVALID_ARGUMENT.unless(pointer != 0);
        return pointer;
    }

    /** An enumeration with values from zero up to a limit. */
    int choice(int limit) throws Failure {
        int value = integer();
        Status.INVALID_ARGUMENT.unless(value >= 0 && value < limit);
        return value;
    }

    <T> T object(Class<T> type, Status invalid) throws Failure {
        return invalid.unlessPresent(Handles.find(word(), type));
    }

    Device agent() throws Failure {
        return object(Device.class, Status.INVALID_AGENT);
    }

    /** Answers a call that lists things. Its last arguments are the program's callback and an index. */
    void list(List<Long> entries) throws Failure {
        pointer();
        long index = word();
        Status.INFO_BREAK.unless(index >= 0 && index < entries.size());
        result = entries.get((int) index);
    }

    /** Stores a value through the next argument. */
    void answer(Value value) throws Failure {
        put(pointer(), value.bytes());
    }

    void put(long address, byte[] bytes) {
        UNSAFE.copyMemory(
                bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, host.checked(address, bytes.length, true), bytes.length);
    }

    void put(long address, long word) {
        put(address, Value.u64(word).bytes());
    }

    ByteBuffer read(long address, long length) throws Failure {
        return ByteBuffer.wrap(bytes(address, length)).order(ByteOrder.LITTLE_ENDIAN);
    }

    byte[] bytes(long address, long length) throws Failure {
        Status.OUT_OF_RESOURCES.unless(length >= 0 && length <= UserFiles.MAX_PROGRAM_BYTES);
        long start = host.checked(required(address), length, false);
        byte[] bytes = new byte[(int) length];
        UNSAFE.copyMemory(null, start, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, length);
        return bytes;
    }

    List<Long> handles(long address, long count) throws Failure {
        ByteBuffer array = read(address, count * Long.BYTES);
        return LongStream.range(0, count).mapToObj(_ -> array.getLong()).toList();
    }

    /** Null for a null pointer. */
    @Nullable
    String optionalString() throws Failure {
        long address = word();
        return address == 0 ? null : stringAt(address);
    }

    String string() throws Failure {
        return stringAt(pointer());
    }

    private String stringAt(long address) throws Failure {
        int length = 0;
        while (UNSAFE.getByte(host.checked(address + length, 1, false)) != 0) {
            Status.INVALID_ARGUMENT.unless(++length < LONGEST_STRING);
        }
        return new String(bytes(address, length), UTF_8);
    }
}
