package dev.heterodyne.opencl;

import dev.heterodyne.hsa.Monitor;
import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.Region;

/** Creating and querying buffers. */
final class BufferCalls {
    private static final int TYPE = 0x1100;
    private static final int FLAGS = 0x1101;
    private static final int SIZE = 0x1102;
    private static final int HOST_PTR = 0x1103;
    private static final int MAP_COUNT = 0x1104;
    private static final int REFERENCE_COUNT = 0x1105;
    private static final int CONTEXT = 0x1106;
    private static final int ASSOCIATED_MEMOBJECT = 0x1107;
    private static final int OFFSET = 0x1108;
    private static final int USES_SVM_POINTER = 0x1109;

    private static final int BUFFER_CREATE_TYPE_REGION = 0x1220;

    private BufferCalls() {}

    static void create(Arguments in) throws ClException {
        Context context = in.context();
        long flags = in.word();
        long size = in.word();
        long hostPointer = in.word();
        MemoryFlags.requireValid(flags);
        ClException.require(size > 0 && size <= largestIn(context), Status.INVALID_BUFFER_SIZE);
        boolean uses = (flags & MemoryFlags.USE_HOST_PTR) != 0;
        boolean copies = (flags & MemoryFlags.COPY_HOST_PTR) != 0;
        ClException.require((uses || copies) == (hostPointer != 0), Status.INVALID_HOST_PTR);
        if (hostPointer != 0 && AddressSpace.isReserved(hostPointer)) {
            Platform platform = context.platform();
            Region source = platform.svm().isStale(hostPointer)
                    ? null
                    : platform.memory().find(hostPointer);
            ClException.require(source != null, Status.INVALID_HOST_PTR);
            ClException.require(source != null && size <= source.end() - hostPointer, Status.INVALID_BUFFER_SIZE);
        }
        Host.checked(hostPointer, hostPointer == 0 ? 0 : size, false);
        Region region = uses ? context.platform().memory().adopt(hostPointer, size) : allocate(context, size);
        if (copies) {
            Host.move(region.base(), hostPointer, size);
        }
        Tracing tracing = Tracing.current();
        if (tracing != null && !uses) {
            tracing.monitor.allocated(
                    region.base(), size, copies ? Monitor.Contents.INITIALIZED : Monitor.Contents.UNINITIALIZED);
        }
        in.setResult(new Buffer(context, flags == 0 ? MemoryFlags.READ_WRITE : flags, region));
    }

    /** The most bytes that one memory object may have. */
    static long largestIn(Context context) {
        long largest = 0;
        for (Device device : context.devices()) {
            largest = Math.max(largest, device.info().maxAllocationBytes());
        }
        return largest;
    }

    static Region allocate(Context context, long size) throws ClException {
        return context.platform().allocateBuffer(size, context.capacity());
    }

    static void createSubBuffer(Arguments in) throws ClException {
        Buffer parent = in.buffer();
        ClException.require(parent.parent() == null, Status.INVALID_MEM_OBJECT);
        long flags = MemoryFlags.ofSubBuffer(in.word(), parent.flags());
        int type = in.integer();
        long range = in.word();
        ClException.require(type == BUFFER_CREATE_TYPE_REGION && range != 0, Status.INVALID_VALUE);
        long offset = Host.word(range, 0);
        long size = Host.word(range, 1);
        ClException.require(parent.contains(offset, size), Status.INVALID_VALUE);
        ClException.require(size != 0, Status.INVALID_BUFFER_SIZE);
        ClException.require(offset % Device.ALIGNMENT == 0, Status.MISALIGNED_SUB_BUFFER_OFFSET);
        in.setResult(new Buffer(parent, flags, offset, size));
    }

    static void getInfo(Arguments in) throws ClException {
        Buffer buffer = in.memoryObject();
        int name = in.integer();
        Answer answer = in.answer();
        switch (name) {
            case TYPE -> answer.integer(buffer.type());
            case FLAGS -> answer.words(buffer.flags());
            case SIZE -> answer.words(buffer.size());
            case HOST_PTR -> answer.words(buffer.usesHostMemory() ? buffer.address() : 0);
            case MAP_COUNT -> answer.integer(buffer.mapCount());
            case REFERENCE_COUNT -> answer.integer(buffer.referenceCount());
            case CONTEXT -> answer.object(buffer.context());
            case ASSOCIATED_MEMOBJECT -> answer.object(buffer.parent());
            case OFFSET -> answer.words(buffer.offset());
            case USES_SVM_POINTER -> answer.flag(buffer.usesSvm());
            default -> throw new ClException(Status.INVALID_VALUE);
        }
    }
}
