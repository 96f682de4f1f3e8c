package dev.heterodyne.hsa.enqueue;

import dev.heterodyne.hsa.KernelDispatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kernel that the host launches and that may enqueue others. Its descendants inherit its printf buffer.
 *
 * @param packet its kernarg block must be complete but for the two hidden arguments of device enqueue
 * @param queueBytes the size of each device queue that it can name; a {@code queue_t} is a place in this list, plus one
 * @param hasDefaultQueue whether the first of them is the default queue
 * @param uniformGroups whether the children's grids have to be whole numbers of work-groups
 * @param lineage null unless a tool is watching
 */
public record Parent(
        String name,
        KernelDispatch packet,
        Blocks blocks,
        List<Integer> queueBytes,
        boolean hasDefaultQueue,
        boolean uniformGroups,
        @Nullable Lineage lineage) {}
