package dev.heterodyne.compiler.llvm;

import java.util.List;

/** A type, with its layout on spir64. A pointer knows its address space only, so typed and opaque ones are alike. */
public final class LlvmType {
    /** The widest integer, that of a {@code long16} taken as one number. */
    public static final int MAX_INTEGER_BITS = 1024;

    static final LlvmType VOID = new LlvmType(Kind.VOID, 0, 0, List.of(), false);
    static final LlvmType BOOLEAN = integer(1);
    static final LlvmType INT = integer(32);

    /** In plain C a pointer is an integer, and only this object's identity tells them apart. */
    public static final LlvmType PLAIN_POINTER = integer(32);

    static final LlvmType LONG = integer(64);
    static final LlvmType HALF = new LlvmType(Kind.FLOAT, 16, 0, List.of(), false);
    static final LlvmType FLOAT = new LlvmType(Kind.FLOAT, 32, 0, List.of(), false);
    static final LlvmType DOUBLE = new LlvmType(Kind.FLOAT, 64, 0, List.of(), false);
    static final LlvmType PRIVATE_POINTER = pointer(0);

    /** The sort of type. */
    public enum Kind {
        /** Also what has no values here: opaque structures and metadata. */
        VOID,
        INTEGER,
        FLOAT,
        POINTER,
        VECTOR,
        ARRAY,
        STRUCT
    }

    private final Kind kind;
    private final int bits;
    private final long count;
    private final List<LlvmType> members;
    private final long[] offsets;
    private final long size;
    private final int alignment;
    private final int depth;

    /** For a pointer, the count is its address space. */
    private LlvmType(Kind kind, int bits, long count, List<LlvmType> members, boolean packed) {
        this.kind = kind;
        this.bits = bits;
        this.count = count;
        this.members = members;
        offsets = new long[members.size()];
        long end = 0;
        int strictest = 1;
        int deepest = 0;
        for (int i = 0; i < offsets.length; i++) {
            LlvmType member = members.get(i);
            int wanted = packed ? 1 : member.alignment;
            offsets[i] = alignUp(end, wanted);
            end = offsets[i] + member.size;
            strictest = Math.max(strictest, wanted);
            deepest = Math.max(deepest, member.depth);
        }
        depth = deepest + 1;
        if (kind == Kind.ARRAY || kind == Kind.STRUCT) {
            alignment = strictest;
            size = kind == Kind.ARRAY ? end * count : alignUp(end, strictest);
        } else {
            int bytes = Math.ceilDiv(bits, 8);
            int natural = bytes <= 1 ? 1 : Integer.highestOneBit(bytes - 1) * 2;
            alignment = kind == Kind.INTEGER ? Math.min(natural, 8) : natural;
            size = alignUp(bytes, alignment);
        }
    }

    private LlvmType(LlvmType scalar, int alignment) {
        this.alignment = alignment;
        kind = scalar.kind;
        bits = scalar.bits;
        count = scalar.count;
        members = scalar.members;
        offsets = scalar.offsets;
        size = scalar.size;
        depth = scalar.depth;
    }

    /** This scalar as i386 lays it out. */
    LlvmType wordAligned() {
        return alignment > Integer.BYTES ? new LlvmType(this, Integer.BYTES) : this;
    }

    static LlvmType integer(int bits) {
        if (bits < 1 || bits > MAX_INTEGER_BITS) {
            throw new Refusal("an integer has " + bits + " bits, and the limit is " + MAX_INTEGER_BITS);
        }
        return new LlvmType(Kind.INTEGER, bits, 0, List.of(), false);
    }

    static LlvmType pointer(int addressSpace) {
        return new LlvmType(Kind.POINTER, 64, addressSpace, List.of(), false);
    }

    static LlvmType vector(int count, LlvmType element) {
        if (count < 1 || count > MAX_INTEGER_BITS) {
            throw new Refusal("a vector has " + count + " elements, and the limit is " + MAX_INTEGER_BITS);
        }
        return new LlvmType(Kind.VECTOR, count * element.bits, count, List.of(element), false);
    }

    static LlvmType array(long count, LlvmType element) {
        return new LlvmType(Kind.ARRAY, 0, count, List.of(element), false);
    }

    static LlvmType struct(List<LlvmType> fields, boolean packed) {
        return new LlvmType(Kind.STRUCT, 0, fields.size(), fields, packed);
    }

    public static long alignUp(long offset, int alignment) {
        return (offset + alignment - 1) & -alignment;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isPointer() {
        return kind == Kind.POINTER;
    }

    public boolean isVector() {
        return kind == Kind.VECTOR;
    }

    /** Whether it is made of members: a vector, an array or a structure. */
    public boolean isComposite() {
        return kind == Kind.VECTOR || kind == Kind.ARRAY || kind == Kind.STRUCT;
    }

    /** The width of a scalar or a vector. */
    public int bits() {
        return bits;
    }

    public int addressSpace() {
        return (int) count;
    }

    /** The number of members. */
    public long count() {
        return count;
    }

    public LlvmType member(long index) {
        return members.get(kind == Kind.STRUCT ? (int) index : 0);
    }

    public long offsetOf(long index) {
        return kind == Kind.STRUCT ? offsets[(int) index] : index * member(0).size;
    }

    /** A vector's element, or else the type itself. */
    public LlvmType scalar() {
        return isVector() ? member(0) : this;
    }

    /** A vector's length, or else 1. */
    public int scalarCount() {
        return isVector() ? (int) count : 1;
    }

    /** The bytes from one to the next in an array. */
    public long size() {
        return size;
    }

    public int alignment() {
        return alignment;
    }

    int depth() {
        return depth;
    }

    /** Another scalar in the shape of this scalar or vector. */
    LlvmType withScalar(LlvmType scalar) {
        return isVector() ? vector(scalarCount(), scalar) : scalar;
    }
}
