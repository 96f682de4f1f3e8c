package dev.heterodyne.opencl;

/** An object that the host knows by a handle. It starts with one reference. */
abstract class ClObject extends Counted {
    private final long handle;

    ClObject() {
        super(REFERENCE);
        handle = Handles.add(this);
    }

    final long handle() {
        return handle;
    }

    /** Gives up what the object owns, after its handle has gone stale. */
    abstract void dispose();

    @Override
    final void destroy() {
        Handles.remove(handle);
        dispose();
    }
}
