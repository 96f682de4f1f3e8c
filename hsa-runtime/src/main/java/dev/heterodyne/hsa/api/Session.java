package dev.heterodyne.hsa.api;

import dev.heterodyne.hsa.Handles;
import java.util.LinkedHashMap;
import java.util.List;

/** What exists from the first {@code hsa_init} to the last {@code hsa_shut_down}. Thread-safe. */
final class Session {
    final HostProgram host;
    final List<Device> devices;

    /** What to do to be rid of each thing that the program holds, by its handle. The newest goes first. */
    private final LinkedHashMap<Long, Runnable> held = new LinkedHashMap<>();

    Session(HostProgram host, List<Device> devices) {
        this.host = host;
        this.devices = devices;
    }

    synchronized void hold(long key, Runnable disposal) {
        held.put(key, disposal);
    }

    /** Gives an object a handle, which lasts until it is dropped. */
    long open(Object object, Runnable disposal) {
        long handle = Handles.add(object);
        hold(handle, () -> {
            Handles.remove(handle);
            disposal.run();
        });
        return handle;
    }

    long open(Object object) {
        return open(object, () -> {});
    }

    /** Returns false if nothing is held under the key. */
    boolean drop(long key) {
        Runnable disposal;
        synchronized (this) {
            disposal = held.remove(key);
        }
        if (disposal != null) {
            disposal.run();
        }
        return disposal != null;
    }

    /** Drops the object that the next argument names. */
    void destroy(Words in, Class<?> type, Status invalid) throws Failure {
        long handle = in.word();
        invalid.unless(Handles.find(handle, type) != null && drop(handle));
    }

    void end() {
        List<Long> keys;
        synchronized (this) {
            keys = List.copyOf(held.keySet());
        }
        keys.reversed().forEach(this::drop);
    }

    /** The agent whose finalizer reads modules. */
    Device kernelAgent() throws Failure {
        return devices.stream()
                .filter(device -> device.finalizer != null)
                .findFirst()
                .orElseThrow(() -> Status.OUT_OF_RESOURCES.because("no agent that runs HSAIL is selected"));
    }
}
