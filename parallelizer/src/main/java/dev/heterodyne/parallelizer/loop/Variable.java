package dev.heterodyne.parallelizer.loop;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scalar or an array. Two variables are the same only if they are the same object. */
public final class Variable {
    /** Who else can see the variable. */
    public enum Storage {
        /** Only this procedure, by this name. Its value is lost on return. */
        LOCAL,
        /** Others too, or a later call: a global, a dummy argument, a result, or one in COMMON or SAVE. */
        SHARED,
        /** Memory behind a C pointer, which may be that of any variable that is not local. */
        POINTED
    }

    /** Inclusive bounds. One that is not known is {@link Expr.Unknown}. */
    public record Dimension(Expr lower, Expr upper) {}

    private final String name;
    private final Type type;
    private final List<Dimension> dimensions;
    private final Storage storage;
    private final @Nullable Object overlapGroup;

    /**
     * @param dimensions in the order of the subscripts; none for a scalar
     * @param overlapGroup equal for variables that may share storage, as through EQUIVALENCE
     */
    public Variable(
            String name, Type type, List<Dimension> dimensions, Storage storage, @Nullable Object overlapGroup) {
        this.name = name;
        this.type = type;
        this.dimensions = List.copyOf(dimensions);
        this.storage = storage;
        this.overlapGroup = overlapGroup;
    }

    public static Variable local(String name, Type type) {
        return new Variable(name, type, List.of(), Storage.LOCAL, null);
    }

    public String name() {
        return name;
    }

    public Type type() {
        return type;
    }

    public List<Dimension> dimensions() {
        return dimensions;
    }

    public Storage storage() {
        return storage;
    }

    public boolean isScalar() {
        return dimensions.isEmpty();
    }

    public boolean isOverlaid() {
        return overlapGroup != null;
    }

    /** Whether the program declares that this and another variable may share storage. */
    public boolean isOverlaidWith(Variable other) {
        return other != this && overlapGroup != null && overlapGroup.equals(other.overlapGroup);
    }

    /** Whether only addresses at run time can tell this from another variable. */
    public boolean mayPointInto(Variable other) {
        return other != this
                && storage != Storage.LOCAL
                && other.storage != Storage.LOCAL
                && (storage == Storage.POINTED || other.storage == Storage.POINTED);
    }

    @Override
    public String toString() {
        return name;
    }
}
