/*
 * signal(), by way of sigaction(). It is preloaded ahead of libjsig, whose own signal() writes a deprecation warning to
 * the program's standard error, and which does not see the System V variant that strict ISO C programs call.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <signal.h>

static sighandler_t install(int number, sighandler_t handler, int flags) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = flags};
    struct sigaction before;
    if (handler == SIG_ERR) {
        errno = EINVAL;
        return SIG_ERR;
    }
    return sigaction(number, &action, &before) == 0 ? before.sa_handler : SIG_ERR;
}

sighandler_t signal(int number, sighandler_t handler) {
    return install(number, handler, SA_RESTART);
}

sighandler_t __sysv_signal(int number, sighandler_t handler) {
    return install(number, handler, SA_RESETHAND | SA_NODEFER);
}
