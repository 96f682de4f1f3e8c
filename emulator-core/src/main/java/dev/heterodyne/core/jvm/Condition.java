package dev.heterodyne.core.jvm;

/** A test with its operands. */
public record Condition(Test test, Value left, Value right) {
    public static Condition nonZero(Value value) {
        return new Condition(Test.NE, value, ((Scalar) value.form()).constant(0));
    }

    /** Whether it is known without running it. */
    boolean isFixed() {
        return left.isLiteral() && right.isLiteral() && (left.form() == Scalar.INT || left.form() == Scalar.LONG);
    }

    boolean holds() {
        return test.holds(left.bits(), right.bits());
    }
}
