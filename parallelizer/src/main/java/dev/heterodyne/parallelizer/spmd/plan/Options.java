package dev.heterodyne.parallelizer.spmd.plan;

/**
 * How a node program is to be made.
 *
 * @param nodes the node count that distributions are chosen for; the program runs on any
 * @param vectorize whether a message carries a whole section, and not one element
 * @param coalesce whether references to one array share their messages
 * @param libraries whether the program may call the load-balancing and parallel I/O libraries
 */
public record Options(int nodes, boolean vectorize, boolean coalesce, boolean libraries) {
    public static final Options DEFAULT = new Options(16, true, true, false);
}
