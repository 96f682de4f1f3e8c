package dev.heterodyne.opencl;

import dev.heterodyne.hsa.enqueue.ChildScheduler;
import java.util.ArrayList;
import java.util.List;

/** The device queues that one launch can name: the default queue, if there is one, and then its arguments. */
final class NamedQueues {
    private final Device device;
    private final List<DeviceQueue> queues = new ArrayList<>();
    private final boolean hasDefault;

    NamedQueues(Context context, Device device) {
        this.device = device;
        DeviceQueue first = DeviceQueue.defaultOf(context, device);
        hasDefault = first != null;
        if (first != null) {
            queues.add(first);
        }
    }

    /** The {@code queue_t} by which the kernel knows a queue. */
    long add(DeviceQueue queue) throws ClException {
        ClException.require(queue.device() == device, Status.INVALID_KERNEL_ARGS);
        if (!queues.contains(queue)) {
            ClException.require(queues.size() < ChildScheduler.MAX_QUEUES, Status.OUT_OF_RESOURCES);
            queues.add(queue);
        }
        return queues.indexOf(queue) + 1L;
    }

    boolean hasDefault() {
        return hasDefault;
    }

    List<Integer> sizes() {
        List<Integer> sizes = new ArrayList<>();
        for (DeviceQueue queue : queues) {
            sizes.add(queue.bytes());
        }
        return sizes;
    }
}
