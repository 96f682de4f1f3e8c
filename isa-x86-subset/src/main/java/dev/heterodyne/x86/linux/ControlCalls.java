package dev.heterodyne.x86.linux;

/** {@code ioctl}, {@code fcntl} and {@code prctl}. What an argument is depends on a request, so only known ones pass. */
final class ControlCalls {
    private static final int LOCK_BYTES = 32;
    private static final int TERMINAL_BYTES = 36;
    private static final int TERMINAL_2_BYTES = 44;
    private static final int INTERFACE_BYTES = 40;
    private static final int NAME_BYTES = 16;

    private ControlCalls() {}

    static long perform(Call call) {
        return switch (call.name()) {
            case "ioctl" -> ofDevice(call);
            case "fcntl" -> ofDescriptor(call);
            default -> ofProcess(call);
        };
    }

    private static long withBuffer(Call call, int index, int bytes, boolean write) {
        call.reach(call.word(index), bytes, write);
        return call.forward();
    }

    private static long ofDevice(Call call) {
        int request = call.integer(1);
        return switch (request) {
            // FIONCLEX, FIOCLEX
            case 0x5450, 0x5451 -> setClosedOnExec(call, request == 0x5451);
            // TCGETS; TCSETS, TCSETSW, TCSETSF
            case 0x5401, 0x5402, 0x5403, 0x5404 -> withBuffer(call, 2, TERMINAL_BYTES, request == 0x5401);
            // The same with struct termios2
            case 0x802c_542a, 0x402c_542b, 0x402c_542c, 0x402c_542d ->
                withBuffer(call, 2, TERMINAL_2_BYTES, request < 0);
            // TIOCGWINSZ, TIOCSWINSZ, FS_IOC_GETFLAGS, BLKGETSIZE64
            case 0x5413, 0x5414, 0x8008_6601, 0x8008_1272 -> withBuffer(call, 2, Long.BYTES, request != 0x5414);
            // TCSBRK, TCXONC, TCFLSH, TIOCEXCL, TIOCNXCL, TIOCSCTTY, TIOCNOTTY, TCSBRKP
            case 0x5409, 0x540a, 0x540b, 0x540c, 0x540d, 0x540e, 0x5422, 0x5425 -> call.forward();
            // TIOCGPGRP, TIOCOUTQ, TIOCMGET, FIONREAD, TIOCGETD, TIOCGSID, TIOCGPTN, BLKSSZGET, SIOCATMARK
            case 0x540f, 0x5411, 0x5415, 0x541b, 0x5424, 0x5429, 0x8004_5430, 0x1268, 0x8905 ->
                withBuffer(call, 2, Integer.BYTES, true);
            // TIOCSPGRP, TIOCMBIS, TIOCMBIC, TIOCMSET, TIOCPKT, FIONBIO, FIOASYNC, TIOCSPTLCK
            case 0x5410, 0x5416, 0x5417, 0x5418, 0x5420, 0x5421, 0x5452, 0x4004_5431 ->
                withBuffer(call, 2, Integer.BYTES, false);
            // SIOCGIFNAME, SIOCGIFFLAGS, SIOCGIFADDR, SIOCGIFNETMASK, SIOCGIFMTU, SIOCGIFHWADDR, SIOCGIFINDEX
            case 0x8910, 0x8913, 0x8915, 0x891b, 0x8921, 0x8927, 0x8933 -> withBuffer(call, 2, INTERFACE_BYTES, true);
            // TIOCGPTPEER
            case 0x5441 -> call.process.descriptors.adopt(call.forward());
            // FICLONE
            case 0x4004_9409 -> {
                var forwarding = new Forwarding(call);
                forwarding.arguments[2] = call.file(call.integer(2)).number;
                yield forwarding.perform();
            }
            default -> {
                call.file(call.integer(0));
                yield Messages.unsupported("ioctl " + Raw.hex(Integer.toUnsignedLong(request)), Errno.ENOTTY);
            }
        };
    }

    private static long setClosedOnExec(Call call, boolean closed) {
        call.process.descriptors.setClosedOnExec(call.integer(0), closed);
        return 0;
    }

    private static long ofDescriptor(Call call) {
        Descriptors descriptors = call.process.descriptors;
        int command = call.integer(1);
        return switch (command) {
            // F_DUPFD, F_DUPFD_CLOEXEC
            case 0, 1030 -> {
                HostFile file = call.file(call.integer(0));
                Errno.require(descriptors.isInRange(call.integer(2)), Errno.EINVAL);
                yield descriptors.add(file.duplicate(), call.integer(2), command != 0);
            }
            case HostFile.GET_FLAG -> descriptors.isClosedOnExec(call.integer(0)) ? 1 : 0;
            case HostFile.SET_FLAG -> setClosedOnExec(call, (call.integer(2) & 1) != 0);
            // To get and set the status flags, the owner, its signal, a lease, a pipe's size and seals; F_NOTIFY
            case 3, 4, 8, 9, 10, 11, 1024, 1025, 1026, 1031, 1032, 1033, 1034 -> call.forward();
            // F_GETLK, F_SETLK, F_SETLKW, and those of open file descriptions
            case 5, 6, 7, 36, 37, 38 -> withBuffer(call, 2, LOCK_BYTES, command == 5 || command == 36);
            // F_SETOWN_EX, F_GETOWN_EX
            case 15, 16 -> withBuffer(call, 2, Long.BYTES, command == 16);
            default -> Messages.unsupported("fcntl " + command, Errno.EINVAL);
        };
    }

    private static long ofProcess(Call call) {
        int option = call.integer(0);
        return switch (option) {
            // PR_SET_PDEATHSIG, PR_CAPBSET_READ, PR_SET_CHILD_SUBREAPER; to get and set PR_*_DUMPABLE, _KEEPCAPS,
            // _TIMERSLACK and _NO_NEW_PRIVS; PR_GET_SECCOMP, PR_GET_SECUREBITS, PR_CAP_AMBIENT
            case 1, 23, 36, 3, 4, 7, 8, 29, 30, 38, 39, 21, 27, 47 -> call.forward();
            // PR_GET_PDEATHSIG, PR_GET_CHILD_SUBREAPER
            case 2, 37 -> withBuffer(call, 1, Integer.BYTES, true);
            // PR_SET_NAME, PR_GET_NAME
            case 15 -> call.host.call(Sys.PRCTL, option, call.scratch.of(call.path(1)));
            case 16 -> withBuffer(call, 1, NAME_BYTES, true);
            // PR_SET_VMA only names memory, and many kernels lack it too.
            case 0x5356_4d41 -> -Errno.EINVAL;
            default -> Messages.unsupported("prctl " + option, Errno.EINVAL);
        };
    }
}
