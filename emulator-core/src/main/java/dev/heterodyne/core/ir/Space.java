package dev.heterodyne.core.ir;

/** An address space. Group and private addresses are 32-bit offsets; the others are host addresses. */
public enum Space {
    GLOBAL(Type.I64),
    /** Constant variables of a module. Their addresses are also valid global addresses, for reading. */
    READONLY(Type.I64),
    KERNARG(Type.I64),
    GROUP(Type.I32),
    PRIVATE(Type.I32);

    private final Type addressType;

    Space(Type addressType) {
        this.addressType = addressType;
    }

    public Type addressType() {
        return addressType;
    }
}
