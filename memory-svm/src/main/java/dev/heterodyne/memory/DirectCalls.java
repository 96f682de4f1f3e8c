package dev.heterodyne.memory;

/** Calls of the x86-64 Linux kernel, from a launcher that offers them. That spares start-up the linking of C calls. */
public interface DirectCalls {
    /** Takes the first five arguments; the sixth is 0. An error is a small negative number. */
    long call(int number, long a, long b, long c, long d, long e);

    /** From now on, pages are mapped this way. */
    static void use(DirectCalls calls) {
        Pages.direct = calls;
    }
}
