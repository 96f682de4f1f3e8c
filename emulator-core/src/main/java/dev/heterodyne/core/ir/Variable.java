package dev.heterodyne.core.ir;

import org.jspecify.annotations.Nullable;

/** A named piece of memory. Two variables are the same only if they are one object. */
public final class Variable implements Detail {
    private final String name;
    private final Space space;
    private final long size;
    private final int alignment;
    private byte @Nullable [] initializer;
    private @Nullable Space pointee;

    public Variable(String name, Space space, long size, int alignment) {
        this.name = name;
        this.space = space;
        this.size = size;
        this.alignment = alignment;
    }

    public String name() {
        return name;
    }

    public Space space() {
        return space;
    }

    public long size() {
        return size;
    }

    public int alignment() {
        return alignment;
    }

    /** The first contents of a global or read-only variable; null for zeros. */
    public byte @Nullable [] initializer() {
        return initializer;
    }

    public void setInitializer(byte[] bytes) {
        initializer = bytes;
    }

    /** For a kernel argument that is a pointer, where it points. Accesses through it are held to one allocation. */
    public @Nullable Space pointee() {
        return pointee;
    }

    public void setPointee(Space target) {
        pointee = target;
    }

    @Override
    public String toString() {
        return name;
    }
}
