package dev.heterodyne.opencl;

/** The bits of {@code cl_mem_flags} and the rules for combining them. */
final class MemoryFlags {
    static final long READ_WRITE = 1;
    static final long WRITE_ONLY = 1 << 1;
    static final long READ_ONLY = 1 << 2;
    static final long USE_HOST_PTR = 1 << 3;
    static final long ALLOC_HOST_PTR = 1 << 4;
    static final long COPY_HOST_PTR = 1 << 5;
    static final long HOST_WRITE_ONLY = 1 << 7;
    static final long HOST_READ_ONLY = 1 << 8;
    static final long HOST_NO_ACCESS = 1 << 9;
    static final long SVM_FINE_GRAIN_BUFFER = 1 << 10;
    static final long SVM_ATOMICS = 1 << 11;

    private static final long KERNEL_ACCESS = READ_WRITE | WRITE_ONLY | READ_ONLY;
    private static final long STORAGE = USE_HOST_PTR | ALLOC_HOST_PTR | COPY_HOST_PTR;
    private static final long HOST_ACCESS = HOST_WRITE_ONLY | HOST_READ_ONLY | HOST_NO_ACCESS;

    private MemoryFlags() {}

    static void requireValid(long flags) throws ClException {
        ClException.require(
                (flags & ~(KERNEL_ACCESS | STORAGE | HOST_ACCESS)) == 0
                        && Long.bitCount(flags & KERNEL_ACCESS) <= 1
                        && Long.bitCount(flags & HOST_ACCESS) <= 1
                        && ((flags & USE_HOST_PTR) == 0 || (flags & STORAGE) == USE_HOST_PTR),
                Status.INVALID_VALUE);
    }

    static void requireValidForSvm(long flags) throws ClException {
        long sharing = flags & ~KERNEL_ACCESS;
        ClException.require(
                Long.bitCount(flags & KERNEL_ACCESS) <= 1
                        && (sharing == 0 || (sharing & ~SVM_ATOMICS) == SVM_FINE_GRAIN_BUFFER),
                Status.INVALID_VALUE);
    }

    /** A sub-buffer may allow less than its parent but not more, and inherits what it leaves unsaid. */
    static long ofSubBuffer(long flags, long parent) throws ClException {
        requireValid(flags);
        long kernel = (flags & KERNEL_ACCESS) == 0 ? parent & KERNEL_ACCESS : flags & KERNEL_ACCESS;
        long host = (flags & HOST_ACCESS) == 0 ? parent & HOST_ACCESS : flags & HOST_ACCESS;
        ClException.require(
                (flags & STORAGE) == 0
                        && ((parent & (WRITE_ONLY | READ_ONLY)) == 0 || kernel == (parent & KERNEL_ACCESS))
                        && ((parent & HOST_ACCESS) == 0 || host == (parent & HOST_ACCESS) || host == HOST_NO_ACCESS),
                Status.INVALID_VALUE);
        return kernel | host | (parent & STORAGE);
    }
}
