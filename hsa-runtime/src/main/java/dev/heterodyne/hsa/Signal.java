package dev.heterodyne.hsa;

/** An HSA signal: a 64-bit value that can be waited on. An agent subtracts one when a packet completes. */
public interface Signal extends AutoCloseable {
    /** The atomic operations. */
    enum Update {
        NONE,
        EXCHANGE,
        COMPARE_EXCHANGE,
        ADD,
        SUBTRACT,
        AND,
        OR,
        XOR
    }

    /** Returns the old value. The second operand is what a compare-and-exchange stores. */
    long apply(Update update, long operand, long second);

    /** What a packet holds to name this signal. */
    long handle();

    long load();

    void store(long value);

    void add(long delta);

    void awaitZero();

    /** Runs the action once: now if the value is zero, or else on the thread that makes it zero. */
    void whenZero(Runnable action);

    @Override
    void close();
}
