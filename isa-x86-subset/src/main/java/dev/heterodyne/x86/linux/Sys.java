package dev.heterodyne.x86.linux;

/** The numbers of the system calls that the emulator makes for purposes of its own. */
final class Sys {
    static final int READ = 0;
    static final int WRITE = 1;
    static final int OPEN = 2;
    static final int CLOSE = 3;
    static final int FSTAT = 5;
    static final int POLL = 7;
    static final int LSEEK = 8;
    static final int MMAP = 9;
    static final int MUNMAP = 11;
    static final int SIGACTION = 13;
    static final int SIGPROCMASK = 14;
    static final int PREAD = 17;
    static final int ACCESS = 21;
    static final int MREMAP = 25;
    static final int DUP2 = 33;
    static final int GETPID = 39;
    static final int EXECVE = 59;
    static final int FCNTL = 72;
    static final int FTRUNCATE = 77;
    static final int READLINK = 89;
    static final int GETUID = 102;
    static final int GETGID = 104;
    static final int GETEUID = 107;
    static final int GETEGID = 108;
    static final int SIGTIMEDWAIT = 128;
    static final int PRCTL = 157;
    static final int GETTID = 186;
    static final int FUTEX = 202;
    static final int EXIT_GROUP = 231;
    static final int TGKILL = 234;
    static final int PPOLL = 271;
    static final int SIGNALFD = 289;
    static final int EVENTFD = 290;
    static final int PRLIMIT = 302;
    static final int GETRANDOM = 318;
    static final int MEMFD_CREATE = 319;
    static final int CLOSE_RANGE = 436;
    static final int OPENAT2 = 437;

    private Sys() {}
}
