package dev.heterodyne.memory;

/** Zeroed host memory outside the address space, of which only the small pages that have been touched exist. */
public final class SparseMemory implements AutoCloseable {
    public final long address;
    private final long bytes;

    /** Throws an {@link OutOfMemoryError} if the system has not so many addresses. */
    public SparseMemory(long bytes) {
        this.bytes = bytes;
        address = Pages.reserve(bytes);
    }

    /** Gives whole pages back to the system. They then hold zeros. */
    public void discard(long offset, long length) {
        Pages.discard(address + offset, length);
    }

    /** How many bytes exist of some that start on a page. */
    public long touched(long offset, long length) {
        return Pages.touched(address + offset, length);
    }

    @Override
    public void close() {
        Pages.unmap(address, bytes);
    }
}
