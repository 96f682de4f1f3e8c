package dev.heterodyne.opencl;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the answer to a query goes. Either pointer may be null. */
record Answer(long capacity, long valuePointer, long sizePointer) {
    void bytes(byte[] value) throws ClException {
        if (reserve(value.length)) {
            Host.putBytes(valuePointer, value);
        }
    }

    void string(String value) throws ClException {
        bytes(Host.terminated(value.getBytes(StandardCharsets.UTF_8)));
    }

    void integer(int value) throws ClException {
        if (reserve(Integer.BYTES)) {
            Host.putInt(valuePointer, 0, value);
        }
    }

    void flag(boolean value) throws ClException {
        integer(value ? 1 : 0);
    }

    /** Sizes, bit fields, pointers or other 64-bit values. */
    void words(long... values) throws ClException {
        if (reserve((long) values.length * Long.BYTES)) {
            for (int i = 0; i < values.length; i++) {
                Host.putWord(valuePointer, i, values[i]);
            }
        }
    }

    void object(@Nullable ClObject object) throws ClException {
        words(object == null ? 0 : object.handle());
    }

    void objects(List<? extends ClObject> objects) throws ClException {
        long[] handles = new long[objects.size()];
        for (int i = 0; i < handles.length; i++) {
            handles[i] = objects.get(i).handle();
        }
        words(handles);
    }

    /** Gives the answer's size, and says whether the host wants the value too. */
    boolean reserve(long size) throws ClException {
        ClException.require(valuePointer == 0 || Long.compareUnsigned(capacity, size) >= 0, Status.INVALID_VALUE);
        if (sizePointer != 0) {
            Host.putWord(sizePointer, 0, size);
        }
        return valuePointer != 0;
    }
}
