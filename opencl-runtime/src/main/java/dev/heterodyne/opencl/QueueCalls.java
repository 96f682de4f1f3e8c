package dev.heterodyne.opencl;

import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.enqueue.ChildScheduler;
import java.util.HashMap;
import java.util.Map;

/** Creating and querying command queues. */
final class QueueCalls {
    private static final int CONTEXT = 0x1090;
    private static final int DEVICE = 0x1091;
    private static final int REFERENCE_COUNT = 0x1092;
    private static final int PROPERTIES = 0x1093;
    private static final int SIZE = 0x1094;

    private QueueCalls() {}

    static void create(Arguments in) throws ClException {
        in.setResult(newQueue(in.context(), in.device(), in.word()));
    }

    static void createWithProperties(Arguments in) throws ClException {
        Context context = in.context();
        Device device = in.device();
        ClException.require(context.devices().contains(device), Status.INVALID_DEVICE);
        Map<Long, Long> given = readProperties(in.word());
        long properties = given.getOrDefault((long) PROPERTIES, 0L);
        Long size = given.get((long) SIZE);
        if ((properties & DeviceQueue.ON_DEVICE) == 0) {
            ClException.require(size == null, Status.INVALID_VALUE);
            in.setResult(newQueue(context, device, properties));
            return;
        }
        ClException.require(device.info().has(AgentInfo.Feature.DEVICE_ENQUEUE), Status.INVALID_QUEUE_PROPERTIES);
        requireKnown(properties & ~(DeviceQueue.ON_DEVICE | DeviceQueue.DEFAULT));
        ClException.require((properties & CommandQueue.OUT_OF_ORDER) != 0, Status.INVALID_VALUE);
        long bytes = size == null || size == 0 ? ChildScheduler.USUAL_QUEUE_BYTES : size;
        ClException.require(bytes > 0 && bytes <= ChildScheduler.MAX_QUEUE_BYTES, Status.INVALID_VALUE);
        in.setResult(DeviceQueue.create(context, device, properties, (int) bytes));
    }

    private static Map<Long, Long> readProperties(long list) throws ClException {
        Map<Long, Long> given = new HashMap<>();
        for (int i = 0; list != 0 && Host.word(list, i) != 0; i += 2) {
            long name = Host.word(list, i);
            ClException.require(name == PROPERTIES || name == SIZE, Status.INVALID_VALUE);
            ClException.require(given.put(name, Host.word(list, i + 1)) == null, Status.INVALID_VALUE);
        }
        return given;
    }

    /** Only retaining, releasing and querying take a queue on the device as well as one on the host. */
    static ClObject eitherQueue(Arguments in) throws ClException {
        ClObject queue = Handles.find(in.word(), ClObject.class, Status.INVALID_COMMAND_QUEUE);
        ClException.require(
                queue instanceof CommandQueue || queue instanceof DeviceQueue, Status.INVALID_COMMAND_QUEUE);
        return queue;
    }

    static void getInfo(Arguments in) throws ClException {
        ClObject queue = eitherQueue(in);
        int name = in.integer();
        Answer answer = in.answer();
        if (name == REFERENCE_COUNT) {
            answer.integer(queue.referenceCount());
        } else if (queue instanceof DeviceQueue onDevice) {
            getInfo(onDevice, name, answer);
        } else {
            getInfo((CommandQueue) queue, name, answer);
        }
    }

    private static void getInfo(CommandQueue queue, int name, Answer answer) throws ClException {
        switch (name) {
            case CONTEXT -> answer.object(queue.context());
            case DEVICE -> answer.object(queue.device());
            case PROPERTIES -> answer.words(queue.properties());
            // Only a queue on the device has a size.
            case SIZE -> throw new ClException(Status.INVALID_COMMAND_QUEUE);
            default -> throw new ClException(Status.INVALID_VALUE);
        }
    }

    private static void getInfo(DeviceQueue queue, int name, Answer answer) throws ClException {
        switch (name) {
            case CONTEXT -> answer.object(queue.context());
            case DEVICE -> answer.object(queue.device());
            case PROPERTIES -> answer.words(queue.properties());
            case SIZE -> answer.integer(queue.bytes());
            default -> throw new ClException(Status.INVALID_VALUE);
        }
    }

    static void setProperty(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        long changed = requireKnown(in.word());
        boolean enable = in.flag();
        long oldPointer = in.word();
        long old = queue.properties();
        if (oldPointer != 0) {
            Host.putWord(oldPointer, 0, old);
        }
        queue.setProperties(enable ? old | changed : old & ~changed);
    }

    private static CommandQueue newQueue(Context context, Device device, long properties) throws ClException {
        ClException.require(context.devices().contains(device), Status.INVALID_DEVICE);
        return new CommandQueue(context, device, requireKnown(properties));
    }

    private static long requireKnown(long properties) throws ClException {
        ClException.require((properties & ~CommandQueue.ALL_PROPERTIES) == 0, Status.INVALID_VALUE);
        return properties;
    }
}
