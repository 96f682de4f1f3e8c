package dev.heterodyne.hsail.model;

import org.jspecify.annotations.Nullable;

/** A variable. */
public final class Symbol extends Linkable {
    public static final int MAX_ALIGNMENT = 256;

    private final Segment segment;
    private final DataType type;
    private final boolean array;
    private final long length;
    private final int alignment;
    private @Nullable Operand initializer;
    private boolean constant;
    private boolean perAgent;

    /** The length is unsigned. It is zero for a scalar, and for an array of open size. */
    public Symbol(String name, Segment segment, DataType type, boolean array, long length, int alignment) {
        super(name);
        this.segment = segment;
        this.type = type;
        this.array = array;
        this.length = length;
        this.alignment = alignment;
        perAgent = segment == Segment.READONLY;
    }

    public static Symbol scalar(String name, Segment segment, DataType type) {
        return new Symbol(name, segment, type, false, 0, type.bytes());
    }

    public Segment segment() {
        return segment;
    }

    /** The type of the variable, or of its elements. */
    public DataType type() {
        return type;
    }

    public boolean isArray() {
        return array;
    }

    public boolean hasOpenSize() {
        return array && length == 0;
    }

    public long length() {
        return length;
    }

    /** Its size, or the greatest long if it is larger. */
    public long bytes() {
        return !array
                ? type.bytes()
                : length < 0 || length > Long.MAX_VALUE / type.bytes() ? Long.MAX_VALUE : length * type.bytes();
    }

    public int alignment() {
        return alignment;
    }

    /** As long as the variable; null for zeros. */
    public @Nullable Operand initializer() {
        return initializer;
    }

    public void setInitializer(Operand value) {
        initializer = value;
    }

    public boolean isConstant() {
        return constant;
    }

    /** Whether each agent has a copy of its own. */
    public boolean isPerAgent() {
        return perAgent;
    }

    public void qualify(boolean isConstant, boolean isPerAgent) {
        constant = isConstant;
        perAgent |= isPerAgent;
    }

    @Override
    public boolean agreesWith(Linkable other) {
        return other instanceof Symbol that
                && segment == that.segment
                && type == that.type
                && array == that.array
                && alignment == that.alignment
                && constant == that.constant
                && perAgent == that.perAgent
                && (length == that.length || (segment != Segment.ARG && (length == 0 || that.length == 0)));
    }
}
