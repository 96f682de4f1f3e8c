package dev.heterodyne.opencl;

import org.jspecify.annotations.Nullable;

/**
 * A queue that kernels enqueue into. It is no more than a size: each kernel that the host launches gets that much room
 * for its own descendants.
 */
final class DeviceQueue extends ClObject {
    static final long ON_DEVICE = 1 << 2;
    static final long DEFAULT = 1 << 3;

    /** Nothing limits the queues of a context, but a device has to name a number. */
    static final int PROMISED_COUNT = 16;

    private final Context context;
    private final Device device;
    private final long properties;
    private final int bytes;

    private DeviceQueue(Context context, Device device, long properties, int bytes) {
        this.context = context;
        this.device = device;
        this.properties = properties;
        this.bytes = bytes;
        context.hold();
    }

    /** A device has one default queue in a context. Asking for another retains and returns that one. */
    static DeviceQueue create(Context context, Device device, long properties, int bytes) {
        if ((properties & DEFAULT) == 0) {
            return new DeviceQueue(context, device, properties, bytes);
        }
        synchronized (context.defaultQueues()) {
            DeviceQueue queue = defaultOf(context, device);
            if (queue == null || !queue.retainIfAlive()) {
                queue = new DeviceQueue(context, device, properties, bytes);
                context.defaultQueues().put(device, queue);
            }
            return queue;
        }
    }

    static @Nullable DeviceQueue defaultOf(Context context, Device device) {
        return context.defaultQueues().get(device);
    }

    Context context() {
        return context;
    }

    Device device() {
        return device;
    }

    long properties() {
        return properties;
    }

    int bytes() {
        return bytes;
    }

    @Override
    void dispose() {
        context.defaultQueues().remove(device, this);
        context.drop();
    }
}
