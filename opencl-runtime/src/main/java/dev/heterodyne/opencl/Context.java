package dev.heterodyne.opencl;

import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.memory.OutOfGuestMemoryException;
import dev.heterodyne.memory.Window;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A set of devices. All of them see the platform's one address space. */
final class Context extends ClObject {
    private final List<Device> devices;
    private final long[] properties;
    private final HostFunction onError;
    private final Map<Device, DeviceQueue> defaultQueues = new ConcurrentHashMap<>();

    Context(List<Device> devices, long[] properties, HostFunction onError) throws ClException {
        this.devices = devices;
        this.properties = properties;
        this.onError = onError;
        for (Device device : devices) {
            if (!device.info().has(AgentInfo.Feature.SYSTEM_SVM)) {
                openWindow();
            }
        }
    }

    /** The context's memory is to lie where a 32-bit device can reach it. */
    private static void openWindow() throws ClException {
        try {
            Window.open();
        } catch (OutOfGuestMemoryException e) {
            Host.complain(String.valueOf(e.getMessage()));
            throw new ClException(Status.OUT_OF_RESOURCES);
        }
    }

    boolean hasDeviceWith(AgentInfo.Feature feature) {
        for (Device device : devices) {
            if (device.info().has(feature)) {
                return true;
            }
        }
        return false;
    }

    Platform platform() {
        return devices.getFirst().platform();
    }

    List<Device> devices() {
        return devices;
    }

    /** The most that all allocations may take together. */
    long capacity() {
        long capacity = 0;
        for (Device device : devices) {
            capacity = Math.max(capacity, device.info().globalMemoryBytes());
        }
        return capacity;
    }

    Map<Device, DeviceQueue> defaultQueues() {
        return defaultQueues;
    }

    long[] properties() {
        return properties;
    }

    /** Tells the user, and the host's callback, what an error code cannot. */
    void report(String message) {
        Host.complain(message);
        if (onError.isPresent()) {
            Callbacks.post(() -> {
                byte[] text = Host.terminated(message.getBytes(StandardCharsets.UTF_8));
                platform().lend(text, address -> onError.call(address, 0, 0));
            });
        }
    }

    @Override
    void dispose() {
        // Its buffers, queues and programs own everything.
    }
}
