package dev.heterodyne.hsa;

import java.util.List;

/** Machine code that an agent has loaded. Close it only when no packet names one of its kernels. */
public interface Executable extends AutoCloseable {
    /**
     * A kernel that packets can name.
     *
     * @param handle the packet's kernel object
     * @param groupBytes the static part of its group segment; a dispatch may ask for more, which follows it
     */
    record Kernel(String name, long handle, int kernargBytes, int groupBytes, int privateBytes, Footprint footprint) {
        public Kernel(String name, long handle, int kernargBytes, int groupBytes, int privateBytes) {
            this(name, handle, kernargBytes, groupBytes, privateBytes, Footprint.NONE);
        }
    }

    List<Kernel> kernels();

    /** The side table that the compiler left in the binary. */
    List<List<String>> notes();

    @Override
    void close();
}
