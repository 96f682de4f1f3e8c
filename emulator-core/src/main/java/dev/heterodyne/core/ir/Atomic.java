package dev.heterodyne.core.ir;

/** An atomic operation on an aligned {@code I32} or {@code I64}. It yields the value that was there before. */
public record Atomic(Space space, Kind kind, Ordering ordering) implements Detail {
    /** The operation. */
    public enum Kind {
        LOAD(0),
        EXCHANGE(1),
        /** Takes the expected value, then the new one. */
        COMPARE_EXCHANGE(2),
        ADD(1),
        SUB(1),
        AND(1),
        OR(1),
        XOR(1),
        MIN_S(1),
        MIN_U(1),
        MAX_S(1),
        MAX_U(1);

        private final int operands;

        Kind(int operands) {
            this.operands = operands;
        }

        /** How many operands follow the address. */
        public int operands() {
            return operands;
        }
    }
}
