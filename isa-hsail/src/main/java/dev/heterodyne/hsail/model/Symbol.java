package dev.heterodyne.hsail.model;

import org.jspecify.annotations.Nullable;

/** The definition of a variable. */
public final class Symbol implements Named {
    public static final int MAX_ALIGNMENT = 256;

    private final String name;
    private final Segment segment;
    private final DataType type;
    private final long length;
    private final int alignment;
    private byte @Nullable [] initializer;
    private boolean exported;

    /** A length of zero makes a scalar, any other an array. */
    public Symbol(String name, Segment segment, DataType type, long length, int alignment) {
        this.name = name;
        this.segment = segment;
        this.type = type;
        this.length = length;
        this.alignment = alignment;
    }

    public static Symbol scalar(String name, Segment segment, DataType type) {
        return new Symbol(name, segment, type, 0, type.bytes());
    }

    @Override
    public String name() {
        return name;
    }

    public Segment segment() {
        return segment;
    }

    /** The type of the variable, or of its elements. */
    public DataType type() {
        return type;
    }

    public boolean isArray() {
        return length != 0;
    }

    public long length() {
        return length;
    }

    public long bytes() {
        return Math.max(length, 1) * type.bytes();
    }

    public int alignment() {
        return alignment;
    }

    /** As long as the variable; null for zeros. */
    public byte @Nullable [] initializer() {
        return initializer;
    }

    public void setInitializer(byte[] bytes) {
        initializer = bytes;
    }

    /** Whether it has program linkage. */
    public boolean isExported() {
        return exported;
    }

    public void export() {
        exported = true;
    }
}
