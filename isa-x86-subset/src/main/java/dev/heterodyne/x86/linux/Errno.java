package dev.heterodyne.x86.linux;

import org.jspecify.annotations.Nullable;

/** Ends a system call with an error. */
final class Errno extends RuntimeException {
    static final int EPERM = 1;
    static final int ENOENT = 2;
    static final int ESRCH = 3;
    static final int EINTR = 4;
    static final int E2BIG = 7;
    static final int ENOEXEC = 8;
    static final int EBADF = 9;
    static final int EAGAIN = 11;
    static final int ENOMEM = 12;
    static final int EACCES = 13;
    static final int EFAULT = 14;
    static final int EEXIST = 17;
    static final int EINVAL = 22;
    static final int EMFILE = 24;
    static final int ENOTTY = 25;
    static final int EFBIG = 27;
    static final int EPIPE = 32;
    static final int ENAMETOOLONG = 36;
    static final int ENOSYS = 38;
    static final int ELOOP = 40;
    static final int EMSGSIZE = 90;
    static final int ENOPROTOOPT = 92;
    static final int ENOBUFS = 105;

    /** Becomes EINTR if a handler without SA_RESTART runs. The guest sees neither this nor the next. */
    static final int RESTARTABLE = 512;

    /** The call is made again whatever handler runs. */
    static final int NOT_MADE = 513;

    private static final int LARGEST = 4095;

    private static final String NAMES = """
            0 EPERM ENOENT ESRCH EINTR EIO ENXIO E2BIG ENOEXEC EBADF ECHILD EAGAIN ENOMEM EACCES EFAULT ENOTBLK EBUSY \
            EEXIST EXDEV ENODEV ENOTDIR EISDIR EINVAL ENFILE EMFILE ENOTTY ETXTBSY EFBIG ENOSPC ESPIPE EROFS EMLINK \
            EPIPE EDOM ERANGE EDEADLK ENAMETOOLONG ENOLCK ENOSYS ENOTEMPTY ELOOP""";

    private static final int FIRST_OF_SOCKETS = 88;

    private static final String OF_SOCKETS = """
            ENOTSOCK EDESTADDRREQ EMSGSIZE EPROTOTYPE ENOPROTOOPT EPROTONOSUPPORT ESOCKTNOSUPPORT EOPNOTSUPP \
            EPFNOSUPPORT EAFNOSUPPORT EADDRINUSE EADDRNOTAVAIL ENETDOWN ENETUNREACH ENETRESET ECONNABORTED ECONNRESET \
            ENOBUFS EISCONN ENOTCONN ESHUTDOWN ETOOMANYREFS ETIMEDOUT ECONNREFUSED EHOSTDOWN EHOSTUNREACH EALREADY \
            EINPROGRESS""";

    final int number;

    Errno(int number) {
        this(number, null);
    }

    /** The reason is for the user, should this stop the first program from starting. */
    Errno(int number, @Nullable String reason) {
        super(reason, null, false, false);
        this.number = number;
    }

    static boolean isError(long result) {
        return result < 0 && result >= -LARGEST;
    }

    static long check(long result) {
        if (isError(result)) {
            throw new Errno((int) -result);
        }
        return result;
    }

    static void require(boolean condition, int otherwise) {
        if (!condition) {
            throw new Errno(otherwise);
        }
    }

    static String name(int number) {
        String[] names = (number < FIRST_OF_SOCKETS ? NAMES : OF_SOCKETS).split(" ", -1);
        int index = number < FIRST_OF_SOCKETS ? number : number - FIRST_OF_SOCKETS;
        return index < names.length ? names[index] : "error " + number;
    }

    String reason() {
        String given = getMessage();
        return given != null
                ? given
                : switch (number) {
                    case ENOENT -> "No such file or directory";
                    case EACCES -> "Permission denied";
                    case ENOMEM -> "Cannot allocate memory";
                    default -> name(number);
                };
    }
}
