package dev.heterodyne.opencl;

import java.util.ArrayList;
import java.util.List;

/** Allocating and freeing shared virtual memory, and the commands on it. Every kind is in truth fine-grained. */
final class SvmCalls {
    private SvmCalls() {}

    /** A failure shows only as a null result. */
    static void allocate(Arguments in) throws ClException {
        Context context = in.context();
        SharedMemory svm = svmOf(context);
        MemoryFlags.requireValidForSvm(in.word());
        long size = in.word();
        long alignment = in.count();
        ClException.require(size > 0 && size <= BufferCalls.largestIn(context), Status.INVALID_BUFFER_SIZE);
        ClException.require(Long.bitCount(alignment) <= 1, Status.INVALID_VALUE);
        in.setResult(svm.allocate(context, size, Math.max(alignment, Device.ALIGNMENT))
                .region()
                .base());
    }

    static void free(Arguments in) throws ClException {
        Context context = in.context();
        long pointer = in.word();
        if (pointer != 0) {
            freeable(context, pointer).release(Status.INVALID_VALUE);
        }
    }

    private static SvmAllocation freeable(Context context, long pointer) throws ClException {
        SvmAllocation allocation = svmOf(context).at(pointer);
        if (allocation == null || allocation.isFreed() || allocation.region().base() != pointer) {
            context.report("cannot free SVM pointer 0x" + Long.toHexString(pointer)
                    + ": it has been freed already, or did not come from clSVMAlloc");
            throw new ClException(Status.INVALID_VALUE);
        }
        return allocation;
    }

    static void enqueueFree(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        long count = in.count();
        long array = in.word();
        var function = new HostFunction(in.word(), in.word());
        WaitList waitList = WaitList.read(in, queue);
        ClException.require((count == 0) == (array == 0), Status.INVALID_VALUE);
        if (function.isPresent()) {
            queue.enqueue(new HostsFree(queue, Host.bytes(array, count * Long.BYTES), function), waitList, false);
            return;
        }
        List<SvmAllocation> allocations = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            if (Host.word(array, i) != 0) {
                allocations.add(freeable(queue.context(), Host.word(array, i)));
            }
        }
        queue.enqueue(new Free(queue, allocations), waitList, false);
    }

    static void copy(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        boolean blocking = in.flag();
        long to = in.word();
        long from = in.word();
        long size = in.word();
        WaitList waitList = WaitList.read(in, queue);
        var command = new TransferCalls.Copy(CommandType.SVM_MEMCPY, queue, to, from, size);
        svmOf(queue.context()).lend(command, to, size, true);
        svmOf(queue.context()).lend(command, from, size, false);
        ClException.require(Math.abs(to - from) >= size, Status.MEM_COPY_OVERLAP);
        queue.enqueue(command, waitList, blocking);
    }

    static void fill(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        long address = in.word();
        byte[] pattern = TransferCalls.readPattern(in);
        long size = in.word();
        ClException.require((address | size) % pattern.length == 0, Status.INVALID_VALUE);
        var command = new TransferCalls.Fill(CommandType.SVM_MEMFILL, queue, address, size, pattern);
        svmOf(queue.context()).lend(command, address, size, true);
        queue.enqueue(command, WaitList.read(in, queue), false);
    }

    static void map(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        boolean blocking = in.flag();
        TransferCalls.requireMapFlags(in.word());
        long address = in.word();
        long size = in.word();
        ClException.require(size != 0, Status.INVALID_VALUE);
        var command = new Command(CommandType.SVM_MAP, queue);
        svmOf(queue.context()).lend(command, address, size, false);
        queue.enqueue(command, WaitList.read(in, queue), blocking);
    }

    static void unmap(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        var command = new Command(CommandType.SVM_UNMAP, queue);
        svmOf(queue.context()).lend(command, in.word(), 1, false);
        queue.enqueue(command, WaitList.read(in, queue), false);
    }

    /** A call of OpenCL 2.1. There is nothing to move. */
    static void migrate(Arguments in) throws ClException {
        CommandQueue queue = in.queue();
        long count = in.count();
        long pointers = in.word();
        long sizes = in.word();
        long flags = in.word();
        ClException.require(
                count != 0 && pointers != 0 && (flags & ~TransferCalls.MIGRATION_FLAGS) == 0, Status.INVALID_VALUE);
        var command = new Command(CommandType.SVM_MIGRATE_MEM, queue);
        for (long i = 0; i < count; i++) {
            svmOf(queue.context()).lend(command, Host.word(pointers, i), sizes == 0 ? 0 : Host.word(sizes, i), false);
        }
        queue.enqueue(command, WaitList.read(in, queue), false);
    }

    private static SharedMemory svmOf(Context context) {
        SharedMemory svm = context.platform().svm();
        svm.noteUse();
        return svm;
    }

    private static final class Free extends Command {
        private final List<SvmAllocation> allocations;

        Free(CommandQueue queue, List<SvmAllocation> allocations) {
            super(CommandType.SVM_FREE, queue);
            this.allocations = allocations;
        }

        @Override
        void perform() {
            for (SvmAllocation allocation : allocations) {
                try {
                    allocation.release(Status.INVALID_VALUE);
                } catch (ClException _) {
                    queue().context()
                            .report("SVM pointer 0x"
                                    + Long.toHexString(allocation.region().base()) + " is freed twice");
                }
            }
        }
    }

    /** Hands the pointers to the host's own function, as a callback. */
    private static final class HostsFree extends Command implements Runnable {
        private final byte[] pointers;
        private final HostFunction function;

        HostsFree(CommandQueue queue, byte[] pointers, HostFunction function) {
            super(CommandType.SVM_FREE, queue);
            this.pointers = pointers;
            this.function = function;
        }

        @Override
        void perform() {
            queue().hold();
            Callbacks.post(this);
        }

        @Override
        public void run() {
            // The status may not be set yet, but all that came before has ended.
            Tracing tracing = Tracing.current();
            if (tracing != null) {
                tracing.seen(List.of(this));
            }
            queue().context()
                    .platform()
                    .lend(pointers, array -> function.call(queue().handle(), pointers.length / Long.BYTES, array));
            queue().drop();
        }
    }
}
