package dev.heterodyne.analysis.compare;

import java.util.List;

/** Something else that can run a kernel. */
public interface Executor {
    /** Returns the contents of the buffers after the launch. */
    List<byte[]> run(Replay launch) throws NotRepeatable;
}
