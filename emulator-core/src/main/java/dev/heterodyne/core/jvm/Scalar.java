package dev.heterodyne.core.jvm;

import java.lang.classfile.TypeKind;

/** The JVM's primitive forms. */
@SuppressWarnings("ImmutableEnumChecker") // No action has state.
public enum Scalar implements Form {
    INT(TypeKind.INT, "Int", "I", 4),
    LONG(TypeKind.LONG, "Long", "J", 8),
    FLOAT(TypeKind.FLOAT, "Float", "F", 4),
    DOUBLE(TypeKind.DOUBLE, "Double", "D", 8);

    private final TypeKind kind;
    private final String descriptor;
    private final int bytes;
    private final Action read;
    private final Action write;

    Scalar(TypeKind kind, String name, String descriptor, int bytes) {
        this.kind = kind;
        this.descriptor = descriptor;
        this.bytes = bytes;
        this.read = RawMemory.reader("get" + name, descriptor);
        this.write = RawMemory.writer("put" + name, descriptor);
    }

    @Override
    public TypeKind kind() {
        return kind;
    }

    @Override
    public int bytes() {
        return bytes;
    }

    @Override
    public Value load(Code code, Value address) {
        return code.compute(this, read, RawMemory.ACCESSOR, Value.NULL, address);
    }

    @Override
    public void store(Code code, Value address, Value value) {
        code.perform(write, RawMemory.ACCESSOR, Value.NULL, address, value);
    }

    @Override
    public Value filler(Code code) {
        return constant(0);
    }

    public String descriptor() {
        return descriptor;
    }

    /** The constant with these bits. */
    public Value constant(long bits) {
        return Value.literal(this, bytes == 4 ? (int) bits : bits);
    }
}
