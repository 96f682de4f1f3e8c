package dev.heterodyne.parallelizer.fortran.tree;

import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A name in one unit, in capitals, with all that the declarations say of it. Symbols are compared by identity. */
public final class Symbol {
    public enum Kind {
        /** A scalar or an array. In a function, so are its own name and those of its entries. */
        VARIABLE,
        /** A PARAMETER. */
        CONSTANT,
        /** A function, or a subroutine if it has no type. It may be a dummy argument. */
        EXTERNAL,
        /** A name in an INTRINSIC statement. */
        INTRINSIC,
        STATEMENT_FUNCTION,
        TEMPLATE,
        PROCESSORS
    }

    private final String name;
    private final Place place;
    private Kind kind;
    private Type type;
    private List<Dimension> dimensions = List.of();
    private List<Symbol> parameters = List.of();
    private @Nullable Expr value;
    private @Nullable Expr folded;
    private boolean dummy;
    private boolean saved;
    private boolean allocatable;
    private boolean declaredExternal;
    private boolean fromHeader;

    public Symbol(String name, Place place, Kind kind, Type type) {
        this.name = name;
        this.place = place;
        this.kind = kind;
        this.type = type;
    }

    public String name() {
        return name;
    }

    /** Where it is first mentioned. */
    public Place place() {
        return place;
    }

    public Kind kind() {
        return kind;
    }

    public void setKind(Kind kind) {
        this.kind = kind;
    }

    /** Its type, or that of its elements. */
    public Type type() {
        return type;
    }

    public void setType(Type type) {
        this.type = type;
    }

    /** The first dimension varies fastest. A scalar has none. */
    public List<Dimension> dimensions() {
        return dimensions;
    }

    public void setDimensions(List<Dimension> dimensions) {
        this.dimensions = List.copyOf(dimensions);
    }

    public int rank() {
        return dimensions.size();
    }

    public boolean isArray() {
        return !dimensions.isEmpty();
    }

    /** The number of elements, if it is a constant. A scalar has one. */
    public OptionalLong elements() {
        long count = 1;
        for (Dimension dimension : dimensions) {
            OptionalLong extent = dimension.extent();
            if (extent.isEmpty()) {
                return extent;
            }
            // Saturating keeps an absurd size recognisable as one.
            count = (long) Math.min(0x1p52, (double) count * (double) extent.getAsLong());
        }
        return OptionalLong.of(count);
    }

    /** A constant's value or a statement function's body, as written: its type may differ from the symbol's. */
    public Expr value() {
        return Objects.requireNonNull(value, name);
    }

    /** A statement function's dummy arguments, which are the unit's variables of the same names. */
    public List<Symbol> parameters() {
        return parameters;
    }

    public void defineConstant(Expr value) {
        this.kind = Kind.CONSTANT;
        this.value = value;
        Expr literal = Constants.fold(value);
        this.folded = literal == null ? null : Constants.convert(literal, type);
    }

    @Nullable
    Expr folded() {
        return folded;
    }

    public void defineStatementFunction(List<Symbol> parameters, Expr body) {
        this.kind = Kind.STATEMENT_FUNCTION;
        this.parameters = List.copyOf(parameters);
        this.value = body;
    }

    /** Whether it is a dummy argument of the unit or of one of its entries. */
    public boolean isDummy() {
        return dummy;
    }

    public void setDummy(boolean dummy) {
        this.dummy = dummy;
    }

    /** Whether it is a local variable that keeps its value between calls, by SAVE or by DATA. */
    public boolean isSaved() {
        return saved;
    }

    public void setSaved(boolean saved) {
        this.saved = saved;
    }

    /** Whether it is a local array that gets its bounds from an ALLOCATE statement. */
    public boolean isAllocatable() {
        return allocatable;
    }

    public void setAllocatable(boolean allocatable) {
        this.allocatable = allocatable;
    }

    /** Makes it allocatable, with that many dimensions. */
    public void makeAllocatable(int rank) {
        allocatable = true;
        setDimensions(deferredDimensions(rank));
    }

    /** Dimensions whose bounds are calls of LBOUND and UBOUND on this array. */
    public List<Dimension> deferredDimensions(int rank) {
        return IntStream.rangeClosed(1, rank)
                .mapToObj(i -> new Dimension(bound(Intrinsic.LBOUND, i), bound(Intrinsic.UBOUND, i)))
                .toList();
    }

    private Expr bound(Intrinsic which, int dimension) {
        return new Expr.IntrinsicCall(
                which, which.name(), List.of(new Expr.Name(this), Expr.of(dimension)), Type.INTEGER);
    }

    /** Whether an EXTERNAL statement names it. Without one, a compiler may take it for an intrinsic of its own. */
    public boolean isDeclaredExternal() {
        return declaredExternal;
    }

    public void setDeclaredExternal(boolean declaredExternal) {
        this.declaredExternal = declaredExternal;
    }

    /** Whether one of {@link Unit#headers} declares it, so that the printer must not. */
    public boolean isFromHeader() {
        return fromHeader;
    }

    public void setFromHeader(boolean fromHeader) {
        this.fromHeader = fromHeader;
    }

    @Override
    public String toString() {
        return name;
    }
}
