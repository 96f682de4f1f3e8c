package dev.heterodyne.opencl;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import java.util.ArrayList;
import java.util.List;

/** A {@code struct call} of bridge.h. Each read takes the next argument, so a handler reads like the C prototype. */
final class Arguments {
    static final int BYTES = 17 * Long.BYTES;

    static final int STATUS = 1;
    static final int RESULT = 2;
    static final int FIRST_WORD = 3;
    private static final Call[] CALLS = Call.values();

    private final long address;
    private final Call call;
    private int next = FIRST_WORD;

    /** The slot is the first word. It is read only once, since a guest could change it. */
    Arguments(long address, long slot) {
        this.address = address;
        call = CALLS[(int) slot];
    }

    static boolean isSlot(long slot) {
        return slot >= 0 && slot < CALLS.length;
    }

    Call call() {
        return call;
    }

    void setStatus(int status) {
        UNSAFE.putLong(address + STATUS * Long.BYTES, status);
    }

    void setResult(long pointer) {
        UNSAFE.putLong(address + RESULT * Long.BYTES, pointer);
    }

    void setResult(ClObject object) {
        setResult(object.handle());
    }

    /** A pointer, a bit field or a {@code size_t}. Sizes from 2^63 up are negative here. */
    long word() {
        return UNSAFE.getLong(address + (long) next++ * Long.BYTES);
    }

    /** A {@code cl_int}, or a {@code cl_uint} that names something. */
    int integer() {
        return (int) word();
    }

    /** A {@code cl_uint} that counts. */
    long count() {
        return Integer.toUnsignedLong(integer());
    }

    boolean flag() {
        return integer() != 0;
    }

    /** An origin or a region. */
    long[] triple() throws ClException {
        long pointer = word();
        ClException.require(pointer != 0, Status.INVALID_VALUE);
        return Host.words(pointer, 3);
    }

    Device device() throws ClException {
        return Handles.find(word(), Device.class, Status.INVALID_DEVICE);
    }

    Context context() throws ClException {
        return Handles.find(word(), Context.class, Status.INVALID_CONTEXT);
    }

    CommandQueue queue() throws ClException {
        return Handles.find(word(), CommandQueue.class, Status.INVALID_COMMAND_QUEUE);
    }

    /** A memory object of any type. */
    Buffer memoryObject() throws ClException {
        return Handles.find(word(), Buffer.class, Status.INVALID_MEM_OBJECT);
    }

    /** A memory object of any type that the queue may use. */
    Buffer memoryObject(CommandQueue queue) throws ClException {
        Buffer object = memoryObject();
        ClException.require(object.context() == queue.context(), Status.INVALID_CONTEXT);
        return object;
    }

    Buffer buffer() throws ClException {
        Buffer buffer = memoryObject();
        ClException.require(buffer.type() == Buffer.TYPE, Status.INVALID_MEM_OBJECT);
        return buffer;
    }

    /** A buffer that the queue may use. */
    Buffer buffer(CommandQueue queue) throws ClException {
        Buffer buffer = buffer();
        ClException.require(buffer.context() == queue.context(), Status.INVALID_CONTEXT);
        return buffer;
    }

    Program program() throws ClException {
        return Handles.find(word(), Program.class, Status.INVALID_PROGRAM);
    }

    Kernel kernel() throws ClException {
        return Handles.find(word(), Kernel.class, Status.INVALID_KERNEL);
    }

    Event event() throws ClException {
        return Handles.find(word(), Event.class, Status.INVALID_EVENT);
    }

    /**
     * A count and an array of handles.
     *
     * @param mismatch the error if only one of the two is zero
     * @param invalid the error if a handle is not of the type
     */
    <T extends ClObject> List<T> list(Class<T> type, int mismatch, int invalid) throws ClException {
        long count = count();
        long array = word();
        ClException.require((count == 0) == (array == 0), mismatch);
        if (count == 0) {
            return List.of();
        }
        List<T> objects = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            objects.add(Handles.find(Host.word(array, i), type, invalid));
        }
        return objects;
    }

    /** A list of devices that must be among the allowed ones; none stands for all of those. */
    List<Device> devicesAmong(List<Device> allowed) throws ClException {
        List<Device> devices = list(Device.class, Status.INVALID_VALUE, Status.INVALID_DEVICE);
        ClException.require(allowed.containsAll(devices), Status.INVALID_DEVICE);
        return devices.isEmpty() ? allowed : devices;
    }

    /** A function that may be null, and its user data, which then must be null too. */
    HostFunction optionalFunction() throws ClException {
        var function = new HostFunction(word(), word());
        ClException.require(function.isPresent() || function.userData() == 0, Status.INVALID_VALUE);
        return function;
    }

    HostFunction requiredFunction() throws ClException {
        var function = new HostFunction(word(), word());
        ClException.require(function.isPresent(), Status.INVALID_VALUE);
        return function;
    }

    /** The last three arguments of every clGet...Info. */
    Answer answer() {
        return new Answer(word(), word(), word());
    }
}
