package dev.heterodyne.opencl;

/** Creating and querying command queues. */
final class QueueCalls {
    private static final int CONTEXT = 0x1090;
    private static final int DEVICE = 0x1091;
    private static final int REFERENCE_COUNT = 0x1092;
    private static final int PROPERTIES = 0x1093;
    private static final int SIZE = 0x1094;

    /** CL_QUEUE_ON_DEVICE and CL_QUEUE_ON_DEVICE_DEFAULT. */
    private static final long ON_DEVICE_PROPERTIES = 0b1100;

    private QueueCalls() {}

    static void create(Arguments in) throws ClException {
        in.setResult(newQueue(in.context(), in.device(), in.word()));
    }

    static void createWithProperties(Arguments in) throws ClException {
        Context context = in.context();
        Device device = in.device();
        long list = in.word();
        long properties = 0;
        if (list != 0 && Host.word(list, 0) != 0) {
            ClException.require(Host.word(list, 0) == PROPERTIES, Status.INVALID_VALUE);
            properties = Host.word(list, 1);
            ClException.require((properties & ON_DEVICE_PROPERTIES) == 0, Status.INVALID_QUEUE_PROPERTIES);
            ClException.require(Host.word(list, 2) == 0, Status.INVALID_VALUE);
        }
        in.setResult(newQueue(context, device, properties));
    }

    static void getInfo(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        int name = in.integer();
        Answer answer = in.answer();
        switch (name) {
            case CONTEXT -> answer.object(queue.context());
            case DEVICE -> answer.object(queue.device());
            case REFERENCE_COUNT -> answer.integer(queue.referenceCount());
            case PROPERTIES -> answer.words(queue.properties());
            // Only a queue on the device has a size.
            case SIZE -> throw new ClException(Status.INVALID_COMMAND_QUEUE);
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
