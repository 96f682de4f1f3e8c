package dev.heterodyne.core.jvm;

/** The thread that runs generated code, as that code sees it. */
public class Host {
    /** The name to make {@link Action}s with. */
    public static final String NAME = "dev/heterodyne/core/jvm/Host";

    /** A request to give up, which code polls on its back edges. */
    public volatile boolean stop;

    /** Called on entry by vector code that C2 has not compiled, and which is therefore slow. */
    public void runningSlowly() {}
}
