package dev.heterodyne.opencl;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import dev.heterodyne.memory.PageRights;
import dev.heterodyne.memory.Region;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The process's table of handles. A handle is the address of a word that points to the dispatch table. The words are
 * never freed, because the loader reads one before we can tell it that the handle is stale.
 */
final class Handles {
    /** Address space only: a page costs memory once it is used. */
    private static final int CAPACITY = 1 << 25;

    /** So many other handles are given out before a stale one becomes valid again. */
    private static final int QUARANTINE = 1 << 16;

    private static final long BASE = PageRights.pageOf(
            UNSAFE.allocateMemory((long) CAPACITY * Long.BYTES + PageRights.PAGE_BYTES) + PageRights.PAGE_BYTES);

    private static final ArrayList<@Nullable ClObject> OBJECTS = new ArrayList<>();
    private static final Queue<Integer> FREE = new ArrayDeque<>();
    private static long dispatchTable;

    private Handles() {}

    static synchronized void start(long table) {
        dispatchTable = table;
    }

    static synchronized long add(ClObject object) {
        int index = OBJECTS.size();
        if (FREE.size() > QUARANTINE) {
            index = FREE.remove();
            OBJECTS.set(index, object);
        } else if (index < CAPACITY) {
            OBJECTS.add(object);
            pointToTable(BASE + (long) index * Long.BYTES);
        } else {
            throw new IllegalStateException("the program holds more than " + CAPACITY + " OpenCL objects");
        }
        return BASE + (long) index * Long.BYTES;
    }

    private static void pointToTable(long handle) {
        UNSAFE.putLong(handle, dispatchTable);
        Guest guest = Host.guest();
        if (guest != null && handle == PageRights.pageOf(handle)) {
            guest.setRights(new Region(handle, Long.BYTES, false), PageRights.READ);
        }
    }

    static synchronized void remove(long handle) {
        int index = (int) ((handle - BASE) / Long.BYTES);
        OBJECTS.set(index, null);
        FREE.add(index);
    }

    static synchronized <T extends ClObject> T find(long handle, Class<T> type, int invalid) throws ClException {
        long offset = handle - BASE;
        boolean ours = offset >= 0 && offset % Long.BYTES == 0 && offset / Long.BYTES < OBJECTS.size();
        ClObject object = ours ? OBJECTS.get((int) (offset / Long.BYTES)) : null;
        if (object == null || !type.isInstance(object)) {
            throw new ClException(invalid);
        }
        return type.cast(object);
    }
}
