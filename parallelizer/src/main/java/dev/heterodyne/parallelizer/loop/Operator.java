package dev.heterodyne.parallelizer.loop;

/** The operators, with C's spelling, precedence and meaning: integer division truncates. */
public enum Operator {
    NEGATE("-", 14),
    NOT("!", 14),
    COMPLEMENT("~", 14),
    MULTIPLY("*", 13),
    DIVIDE("/", 13),
    REMAINDER("%", 13),
    ADD("+", 12),
    SUBTRACT("-", 12),
    SHIFT_LEFT("<<", 11),
    SHIFT_RIGHT(">>", 11),
    LESS("<", 10),
    LESS_EQUAL("<=", 10),
    GREATER(">", 10),
    GREATER_EQUAL(">=", 10),
    EQUAL("==", 9),
    NOT_EQUAL("!=", 9),
    BIT_AND("&", 8),
    BIT_XOR("^", 7),
    BIT_OR("|", 6),
    AND("&&", 5),
    OR("||", 4),
    MIN("min", 16),
    MAX("max", 16),
    /** Division by a positive number that rounds down. */
    FLOOR_DIVIDE("floor_div", 16);

    private final String symbol;
    private final int precedence;

    Operator(String symbol, int precedence) {
        this.symbol = symbol;
        this.precedence = precedence;
    }

    public String symbol() {
        return symbol;
    }

    public int precedence() {
        return precedence;
    }

    public boolean isComparison() {
        return precedence == LESS.precedence || precedence == EQUAL.precedence;
    }

    /** Whether it is written as a function of its two operands. */
    public boolean isFunction() {
        return precedence == MIN.precedence;
    }
}
