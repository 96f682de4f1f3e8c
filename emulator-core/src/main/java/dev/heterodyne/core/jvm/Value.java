package dev.heterodyne.core.jvm;

import java.lang.classfile.TypeKind;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An operand: a variable, which may be set many times, a number, a fixed object, or a method's parameter. */
public final class Value {
    /** Where the value comes from. */
    enum Source {
        VARIABLE,
        LITERAL,
        OBJECT,
        PARAMETER
    }

    public static final Value NULL = new Value(Source.OBJECT, null, 0, null, "");

    /** The parameters of {@link Piece#run}, by their local slots. */
    public static final Value HOST = new Value(Source.PARAMETER, null, 1, null, "");

    public static final Value FRAME = new Value(Source.PARAMETER, Scalar.LONG, 2, null, "");
    static final Value ENTRY = new Value(Source.PARAMETER, Scalar.INT, 4, null, "");
    static final int FIRST_FREE_SLOT = 5;

    final Source source;
    final @Nullable Object object;
    final String descriptor;
    private final @Nullable Form form;
    private final long number;

    private Value(Source source, @Nullable Form form, long number, @Nullable Object object, String descriptor) {
        this.source = source;
        this.form = form;
        this.number = number;
        this.object = object;
        this.descriptor = descriptor;
    }

    static Value variable(Form form, int id) {
        return new Value(Source.VARIABLE, form, id, null, "");
    }

    static Value literal(Scalar form, long bits) {
        return new Value(Source.LITERAL, form, bits, null, "");
    }

    public static Value of(int number) {
        return literal(Scalar.INT, number);
    }

    public static Value of(long number) {
        return literal(Scalar.LONG, number);
    }

    /** An object that generated code reads from a static final field of the given type, so it is a constant. */
    public static Value object(Object object, String descriptor) {
        return new Value(Source.OBJECT, null, 0, object, descriptor);
    }

    public Form form() {
        return Objects.requireNonNull(form);
    }

    public boolean isLiteral() {
        return source == Source.LITERAL;
    }

    public boolean is(long bits) {
        return isLiteral() && number == bits;
    }

    /** A literal's bits. */
    public long bits() {
        return number;
    }

    boolean isVariable() {
        return source == Source.VARIABLE;
    }

    /** A variable's number, or a parameter's slot. */
    int id() {
        return (int) number;
    }

    TypeKind kind() {
        return form == null ? TypeKind.REFERENCE : form.kind();
    }
}
