package dev.heterodyne.opencl;

import dev.heterodyne.memory.AddressSpace;
import dev.heterodyne.memory.HostAccess;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The shared memory that a kernel has been given, from which follows how far its launches may reach. */
final class KernelSvm {
    private static final int SVM_PTRS = 0x11B6;
    private static final int SVM_FINE_GRAIN_SYSTEM = 0x11B7;

    private final Context context;
    private final SharedMemory svm;

    /** By argument; zero where there is none. */
    private final long[] argumentPointers;

    private long[] otherPointers = {};

    /** Null until the host has said. */
    private @Nullable Boolean usesSystemMemory;

    KernelSvm(Context context, int arguments) {
        this.context = context;
        svm = context.platform().svm();
        argumentPointers = new long[arguments];
    }

    synchronized void setArgument(int index, long pointer) throws ClException {
        svm.noteUse();
        requireNotStale(pointer, Status.INVALID_ARG_VALUE);
        argumentPointers[index] = pointer;
    }

    synchronized void clearArgument(int index) {
        argumentPointers[index] = 0;
    }

    /** clSetKernelExecInfo. */
    synchronized void setInfo(int name, long size, long value) throws ClException {
        svm.noteUse();
        if (name == SVM_FINE_GRAIN_SYSTEM) {
            ClException.require(size == Integer.BYTES && value != 0, Status.INVALID_VALUE);
            usesSystemMemory = !Arrays.equals(Host.bytes(value, size), new byte[Integer.BYTES]);
            return;
        }
        ClException.require(
                name == SVM_PTRS
                        && size >= 0
                        && size <= Host.MAX_BYTES
                        && size % Long.BYTES == 0
                        && (value != 0 || size == 0),
                Status.INVALID_VALUE);
        long[] pointers = Host.words(value, (int) (size / Long.BYTES));
        for (long pointer : pointers) {
            requireNotStale(pointer, Status.INVALID_VALUE);
        }
        otherPointers = pointers;
    }

    private void requireNotStale(long pointer, int status) throws ClException {
        if (svm.isStale(pointer)) {
            context.report("SVM pointer 0x" + Long.toHexString(pointer) + " has been freed, or was never allocated");
            throw new ClException(status);
        }
    }

    /**
     * A pointer that has been freed since it was given is let through: the kernel may not use it, or will be told.
     *
     * @param isOpenClC2 whether the kernel is known to be of OpenCL C 2.0 or later, as one that allows non-uniform groups is
     */
    synchronized void captureFor(Launch launch, boolean isOpenClC2) {
        if (!svm.isKnownToHost()) {
            launch.setHostAccess(isOpenClC2 ? HostAccess.INDIRECT : HostAccess.NONE);
            return;
        }
        HostAccess access = HostAccess.INDIRECT;
        for (long pointer : argumentPointers) {
            hold(launch, pointer);
            if (pointer != 0 && !AddressSpace.isReserved(pointer)) {
                access = HostAccess.FULL;
            }
        }
        for (long pointer : otherPointers) {
            hold(launch, pointer);
        }
        launch.setHostAccess(Boolean.FALSE.equals(usesSystemMemory) ? HostAccess.NONE : access);
    }

    private void hold(Launch launch, long pointer) {
        SvmAllocation allocation = pointer == 0 ? null : svm.at(pointer);
        if (allocation != null && !allocation.isFreed()) {
            launch.uses(allocation);
        }
    }
}
