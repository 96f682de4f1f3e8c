package dev.heterodyne.opencl;

import dev.heterodyne.memory.Region;

/** Creating and querying pipes. */
final class PipeCalls {
    private static final int PACKET_SIZE = 0x1120;
    private static final int MAX_PACKETS = 0x1121;

    private static final long FLAGS = MemoryFlags.READ_WRITE | MemoryFlags.HOST_NO_ACCESS;

    private PipeCalls() {}

    static void create(Arguments in) throws ClException {
        Context context = in.context();
        long flags = in.word();
        long packetBytes = in.count();
        long capacity = in.count();
        long properties = in.word();
        ClException.require((flags & ~FLAGS) == 0 && properties == 0, Status.INVALID_VALUE);
        ClException.require(
                packetBytes != 0 && packetBytes <= Pipe.MAX_PACKET_BYTES && capacity != 0, Status.INVALID_PIPE_SIZE);
        long largest = 0;
        long total = 0;
        for (Device device : context.devices()) {
            largest = Math.max(largest, device.info().maxAllocationBytes());
            total = Math.max(total, device.info().globalMemoryBytes());
        }
        ClException.require(
                capacity <= PipeLayout.MAX_CAPACITY && packetBytes * capacity <= largest,
                Status.MEM_OBJECT_ALLOCATION_FAILURE);
        var layout = new PipeLayout((int) packetBytes, (int) capacity);
        Region region = context.platform().allocateBuffer(layout.bytes(), total);
        in.setResult(new Pipe(context, flags == 0 ? FLAGS : flags, region, layout));
    }

    static void getInfo(Arguments in) throws ClException {
        PipeLayout layout =
                Handles.find(in.word(), Pipe.class, Status.INVALID_MEM_OBJECT).layout();
        int name = in.integer();
        Answer answer = in.answer();
        switch (name) {
            case PACKET_SIZE -> answer.integer(layout.packetBytes());
            case MAX_PACKETS -> answer.integer(layout.capacity());
            default -> throw new ClException(Status.INVALID_VALUE);
        }
    }
}
