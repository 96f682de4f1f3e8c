package dev.heterodyne.core.jvm;

import dev.heterodyne.core.ir.Probe;
import org.jspecify.annotations.Nullable;

/**
 * A call from one region to another. The region's own bytecode makes the call, so each site has an inline cache. How deep
 * such calls nest is passed down as the entry of {@link Piece#run}.
 */
public abstract class Link extends Probe {
    /** In place of a region's result, where there was no region to run. */
    public static final int NOT_RUN = -1;

    /** Null if there is none, or if calls are nested too deeply. */
    public abstract @Nullable Piece regionAt(Host host, long target, int depth);

    /** Sees the call through to its return if it can, and gives the address that has been reached. */
    public abstract long finish(int result, Host host, long target, long back, int depth);

    @Override
    public final long fire(Object host, long target, long back) {
        return finish(NOT_RUN, (Host) host, target, back, 0);
    }
}
