package dev.heterodyne.core.jvm;

import org.jspecify.annotations.Nullable;

/** One action, its operands, and the variable that takes its result. */
final class Statement {
    /** A push of a variable in a high slot, and so the most that any operand or result takes. */
    private static final int OPERAND_BYTES = 4;

    final Action action;
    final @Nullable Value result;
    final Value[] operands;

    Statement(Action action, @Nullable Value result, Value... operands) {
        this.action = action;
        this.result = result;
        this.operands = operands;
    }

    /** An upper bound on its bytecode. */
    int size() {
        int size = action.size() + (result == null ? 0 : OPERAND_BYTES);
        for (Value operand : operands) {
            size += operand == Value.NULL ? 1 : operand.isVariable() ? OPERAND_BYTES : 3;
        }
        return size;
    }
}
