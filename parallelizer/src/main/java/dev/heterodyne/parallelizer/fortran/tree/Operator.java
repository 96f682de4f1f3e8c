package dev.heterodyne.parallelizer.fortran.tree;

public enum Operator {
    POWER("**", 9),
    TIMES("*", 8),
    DIVIDE("/", 8),
    PLUS("+", 7),
    MINUS("-", 7),
    CONCATENATE("//", 6),
    EQ(".EQ.", 5),
    NE(".NE.", 5),
    LT(".LT.", 5),
    LE(".LE.", 5),
    GT(".GT.", 5),
    GE(".GE.", 5),
    NOT(".NOT.", 4),
    AND(".AND.", 3),
    OR(".OR.", 2),
    EQV(".EQV.", 1),
    NEQV(".NEQV.", 1);

    private final String spelling;
    private final int precedence;

    Operator(String spelling, int precedence) {
        this.spelling = spelling;
        this.precedence = precedence;
    }

    public String spelling() {
        return spelling;
    }

    /** Higher binds tighter. A sign has the precedence of addition. */
    public int precedence() {
        return precedence;
    }

    public boolean isArithmetic() {
        return precedence >= PLUS.precedence;
    }

    public boolean isComparison() {
        return precedence == EQ.precedence;
    }
}
