package dev.heterodyne.hsa.enqueue;

import dev.heterodyne.compiler.BlockTable;
import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.hsa.Executable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the kernels of one loaded program can enqueue. */
public final class Blocks {
    private final Set<String> parents;
    private final List<String> sites;
    private final List<Block> blocks = new ArrayList<>();
    private int largestKernarg = KernelSignature.HIDDEN_BYTES;

    /**
     * Reads the executable's side table.
     *
     * @throws IllegalArgumentException if it is damaged, or does not match the code
     */
    public Blocks(Executable executable) {
        BlockTable table = BlockTable.fromNotes(executable.notes());
        parents = new HashSet<>(table.parents());
        sites = table.sites();
        Map<String, Executable.Kernel> kernels = new HashMap<>();
        for (Executable.Kernel kernel : executable.kernels()) {
            kernels.put(kernel.name(), kernel);
        }
        for (BlockTable.Block row : table.blocks()) {
            Executable.Kernel kernel = kernels.get(row.kernel());
            long bytes = KernelSignature.HIDDEN_BYTES + ((long) row.captureWords() + row.locals()) * Integer.BYTES;
            if (kernel == null || bytes > kernel.kernargBytes() + (long) Integer.BYTES) {
                throw new IllegalArgumentException("the side table does not match the code of block " + row.kernel());
            }
            blocks.add(new Block(kernel, row.captureWords(), row.locals()));
            largestKernarg = Math.max(largestKernarg, Math.max((int) bytes, kernel.kernargBytes()));
        }
    }

    /** Whether a kernel has to be launched through a {@link ChildScheduler}. */
    public boolean isParent(String kernel) {
        return parents.contains(kernel);
    }

    @Nullable
    Block block(int number) {
        return number >= 0 && number < blocks.size() ? blocks.get(number) : null;
    }

    /** A source line, by a number that a kernel wrote. */
    String site(int number) {
        return number >= 0 && number < sites.size() ? sites.get(number) : "an unknown line";
    }

    int largestKernarg() {
        return largestKernarg;
    }
}
