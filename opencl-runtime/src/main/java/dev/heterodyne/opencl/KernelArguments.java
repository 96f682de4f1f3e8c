package dev.heterodyne.opencl;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.hsa.Monitor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values that clSetKernelArg has given. As the specification demands, they do not keep their buffers alive. */
final class KernelArguments {
    /** More than any device has, and little enough for sums not to overflow. */
    private static final long HUGE_LOCAL_SIZE = 1L << 40;

    private final Context context;
    private final List<KernelSignature.Argument> declared;
    private final ByteBuffer kernarg;
    private final boolean[] isSet;
    private final @Nullable Buffer[] buffers;
    private final @Nullable DeviceQueue[] queues;
    private final long[] localSizes;
    private final KernelSvm svm;
    private int unset;

    KernelArguments(Context context, List<KernelSignature.Argument> declared) {
        this.context = context;
        this.declared = declared;
        int size = KernelSignature.HIDDEN_BYTES;
        for (KernelSignature.Argument argument : declared) {
            size = Math.max(size, argument.offset() + argument.size());
        }
        kernarg = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
        unset = declared.size();
        isSet = new boolean[unset];
        buffers = new Buffer[unset];
        queues = new DeviceQueue[unset];
        localSizes = new long[unset];
        svm = new KernelSvm(context, unset);
    }

    KernelSvm svm() {
        return svm;
    }

    synchronized void set(long position, long size, long pointer) throws ClException {
        ClException.require(position < declared.size(), Status.INVALID_ARG_INDEX);
        int index = (int) position;
        KernelSignature.Argument argument = declared.get(index);
        switch (argument.kind()) {
            case VALUE -> {
                ClException.require(pointer != 0, Status.INVALID_ARG_VALUE);
                ClException.require(size == argument.size(), Status.INVALID_ARG_SIZE);
                kernarg.put(argument.offset(), Host.bytes(pointer, size));
            }
            case GLOBAL, CONSTANT -> {
                ClException.require(size == Long.BYTES, Status.INVALID_ARG_SIZE);
                long handle = pointer == 0 ? 0 : Host.word(pointer, 0);
                Buffer buffer = handle == 0 ? null : Handles.find(handle, Buffer.class, Status.INVALID_MEM_OBJECT);
                ClException.require(
                        buffer == null || (buffer.context() == context && buffer.type() == Buffer.TYPE),
                        Status.INVALID_MEM_OBJECT);
                buffers[index] = buffer;
                kernarg.putLong(argument.offset(), buffer == null ? 0 : buffer.address());
            }
            case PIPE -> {
                Pipe pipe = Handles.find(handleAt(size, pointer), Pipe.class, Status.INVALID_MEM_OBJECT);
                ClException.require(pipe.context() == context, Status.INVALID_MEM_OBJECT);
                buffers[index] = pipe;
                kernarg.putLong(argument.offset(), pipe.address());
            }
            case IMAGE -> {
                Image image = Image.named(handleAt(size, pointer));
                ClException.require(image.context() == context, Status.INVALID_MEM_OBJECT);
                image.passAs(argument, kernarg);
                buffers[index] = image;
            }
            case SAMPLER ->
                kernarg.putLong(
                        argument.offset(),
                        Sampler.named(handleAt(size, pointer)).valueIn(context));
            case QUEUE -> {
                ClException.require(size == Long.BYTES, Status.INVALID_ARG_SIZE);
                ClException.require(pointer != 0, Status.INVALID_ARG_VALUE);
                DeviceQueue queue = Handles.find(Host.word(pointer, 0), DeviceQueue.class, Status.INVALID_DEVICE_QUEUE);
                ClException.require(queue.context() == context, Status.INVALID_DEVICE_QUEUE);
                queues[index] = queue;
            }
            case LOCAL -> {
                ClException.require(pointer == 0, Status.INVALID_ARG_VALUE);
                ClException.require(size != 0, Status.INVALID_ARG_SIZE);
                localSizes[index] = size < 0 ? HUGE_LOCAL_SIZE : Math.min(size, HUGE_LOCAL_SIZE);
            }
        }
        svm.clearArgument(index);
        markSet(index);
    }

    synchronized void setSvmPointer(long position, long pointer) throws ClException {
        ClException.require(position < declared.size(), Status.INVALID_ARG_INDEX);
        int index = (int) position;
        KernelSignature.Argument argument = declared.get(index);
        ClException.require(
                argument.kind() == KernelSignature.Kind.GLOBAL || argument.kind() == KernelSignature.Kind.CONSTANT,
                Status.INVALID_ARG_VALUE);
        svm.setArgument(index, pointer);
        buffers[index] = null;
        kernarg.putLong(argument.offset(), pointer);
        markSet(index);
    }

    private void markSet(int index) {
        if (!isSet[index]) {
            isSet[index] = true;
            unset--;
        }
    }

    private static long handleAt(long size, long pointer) throws ClException {
        ClException.require(size == Long.BYTES, Status.INVALID_ARG_SIZE);
        ClException.require(pointer != 0, Status.INVALID_ARG_VALUE);
        return Host.word(pointer, 0);
    }

    /** The least local memory that a group needs, given the kernel's own. */
    synchronized long localBytes(int staticBytes) {
        return placeLocals(staticBytes, Integer.BYTES);
    }

    /** Gives the launch a copy of the arguments as they are now. */
    synchronized void captureFor(Launch launch, int staticBytes, int limit) throws ClException {
        ClException.require(unset == 0, Status.INVALID_KERNEL_ARGS);
        long groupBytes = placeLocals(staticBytes, Device.ALIGNMENT);
        if (groupBytes > limit) {
            groupBytes = localBytes(staticBytes);
        }
        ClException.require(groupBytes <= limit, Status.OUT_OF_RESOURCES);
        for (Buffer buffer : buffers) {
            if (buffer != null) {
                launch.uses(buffer);
            }
        }
        for (int i = 0; i < buffers.length; i++) {
            if (declared.get(i).kind() == KernelSignature.Kind.PIPE && buffers[i] instanceof Pipe pipe) {
                launch.usesPipe(Pipe.Use.of(pipe, declared.get(i)));
            }
        }
        for (int i = 0; i < queues.length; i++) {
            DeviceQueue queue = queues[i];
            if (queue != null) {
                kernarg.putLong(declared.get(i).offset(), launch.deviceQueues().add(queue));
            }
        }
        launch.setArguments(kernarg.array().clone(), (int) groupBytes);
    }

    /** The buffers that the arguments now name, for a monitor. */
    synchronized List<Monitor.View> views() {
        List<Monitor.View> views = new ArrayList<>();
        for (int i = 0; i < buffers.length; i++) {
            Buffer buffer = buffers[i];
            if (buffer != null && buffer.type() == Buffer.TYPE) {
                boolean readable = (buffer.flags() & MemoryFlags.WRITE_ONLY) == 0;
                boolean writable = (buffer.flags() & MemoryFlags.READ_ONLY) == 0;
                views.add(new Monitor.View(
                        declared.get(i).offset(), buffer.address(), buffer.size(), readable, writable));
            }
        }
        return views;
    }

    /** Writes the offsets of the local arguments and returns their end. An array's size implies its alignment. */
    private long placeLocals(int start, int leastAlignment) {
        long end = start;
        for (int i = 0; i < localSizes.length; i++) {
            if (localSizes[i] != 0) {
                long alignment = Math.clamp(Long.lowestOneBit(localSizes[i]), leastAlignment, Device.ALIGNMENT);
                long offset = (end + alignment - 1) & -alignment;
                kernarg.putInt(declared.get(i).offset(), (int) offset);
                end = offset + localSizes[i];
            }
        }
        return end;
    }
}
