package dev.heterodyne.core.ir;

/** An address space. Group and private addresses are 32-bit offsets; global, read-only and kernarg ones are host addresses. */
public enum Space implements Detail {
    GLOBAL(Type.I64),
    /** Constant variables of a module. Their addresses are also valid global addresses, for reading. */
    READONLY(Type.I64),
    KERNARG(Type.I64),
    GROUP(Type.I32),
    PRIVATE(Type.I32),
    /** Global, group or private memory, as the address says. It never reaches a target or the engine. */
    FLAT(Type.I64);

    private final Type addressType;

    Space(Type addressType) {
        this.addressType = addressType;
    }

    public Type addressType() {
        return addressType;
    }
}
