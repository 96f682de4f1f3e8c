package dev.heterodyne.x86.linux;

import org.jspecify.annotations.Nullable;

/**
 * The system calls that exist. A row has a number, a name, a {@link SystemCall.Topic}, and a {@link SystemCall.Kind}
 * for each argument. A buffer's size follows it: {@code :16} in bytes, or {@code #2} from that argument, perhaps with a
 * factor. {@code opens} at the end says that the result is a descriptor.
 */
final class CallTable {
    private static final String ROWS = """

            0 read files fd out#2 long
            1 write host fd in#2 long
            2 open files path hex hex opens
            3 close descriptors int
            4 stat host path out:144
            5 fstat host fd out:144
            6 lstat host link out:144
            7 poll waiting hex long int
            8 lseek host fd long int
            9 mmap memory hex long hex hex int hex
            10 mprotect memory hex long hex
            11 munmap memory hex long
            12 brk memory hex
            13 rt_sigaction signals int hex hex long
            14 rt_sigprocmask signals int hex hex long
            15 rt_sigreturn signals
            16 ioctl controls fd hex hex
            17 pread64 host fd out#2 long long
            18 pwrite64 host fd in#2 long long
            19 readv host fd scatter int
            20 writev host fd gather int
            21 access host path int
            22 pipe descriptors hex
            23 select waiting int hex hex hex out:16
            24 sched_yield host
            25 mremap memory hex long long hex hex
            26 msync memory hex long hex
            27 mincore memory hex long hex
            28 madvise memory hex long int
            32 dup descriptors int
            33 dup2 descriptors int int
            34 pause signals
            35 nanosleep host in:16 out:16
            36 getitimer host int out:32
            37 alarm host int
            38 setitimer host int in:32 out:32
            39 getpid host
            40 sendfile host fd fd out:8 long
            41 socket host int hex int opens
            42 connect host fd in#2 int
            43 accept host fd sized hex opens
            44 sendto host fd in#2 long hex in#5 int
            45 recvfrom host fd out#2 long hex sized hex
            46 sendmsg sockets fd hex hex
            47 recvmsg sockets fd hex hex
            48 shutdown host fd int
            49 bind host fd in#2 int
            50 listen host fd int
            51 getsockname host fd sized hex
            52 getpeername host fd sized hex
            53 socketpair descriptors int hex int hex
            54 setsockopt sockets fd int int in#4 int
            55 getsockopt sockets fd int int sized hex
            56 clone processes hex hex hex hex hex
            57 fork processes
            58 vfork processes
            59 execve processes text hex hex
            60 exit threads int
            61 wait4 processes int out:4 hex out:144
            62 kill signals int int
            63 uname host out:390
            72 fcntl controls fd int hex
            73 flock host fd int
            74 fsync host fd
            75 fdatasync host fd
            76 truncate host path long
            77 ftruncate host fd long
            78 getdents host fd out#2 int
            79 getcwd host out#1 long
            80 chdir host path
            81 fchdir host fd
            82 rename host link link
            83 mkdir host link hex
            84 rmdir host link
            85 creat host path hex opens
            86 link host link link
            87 unlink host link
            88 symlink host text link
            89 readlink files link out#2 int
            90 chmod host path hex
            91 fchmod host fd hex
            92 chown host path int int
            93 fchown host fd int int
            94 lchown host link int int
            95 umask host hex
            96 gettimeofday host out:16 out:8
            97 getrlimit processes int hex
            98 getrusage host int out:144
            99 sysinfo host out:112
            100 times host out:32
            102 getuid host
            104 getgid host
            105 setuid host int
            106 setgid host int
            107 geteuid host
            108 getegid host
            109 setpgid host int int
            110 getppid host
            111 getpgrp host
            112 setsid host
            113 setreuid host int int
            114 setregid host int int
            115 getgroups host int out#0*4
            116 setgroups host int in#0*4
            117 setresuid host int int int
            118 getresuid host out:4 out:4 out:4
            119 setresgid host int int int
            120 getresgid host out:4 out:4 out:4
            121 getpgid host int
            122 setfsuid host int
            123 setfsgid host int
            124 getsid host int
            125 capget host out:8 out:24
            126 capset host out:8 in:24
            127 rt_sigpending signals hex long
            128 rt_sigtimedwait signals hex hex hex long
            129 rt_sigqueueinfo signals int int in:128
            130 rt_sigsuspend signals hex long
            131 sigaltstack signals hex hex
            132 utime host path in:16
            133 mknod host link hex hex
            137 statfs host path out:120
            138 fstatfs host fd out:120
            140 getpriority host int thread
            141 setpriority host int thread int
            142 sched_setparam host thread in:4
            143 sched_getparam host thread out:4
            144 sched_setscheduler host thread int in:4
            145 sched_getscheduler host thread
            146 sched_get_priority_max host int
            147 sched_get_priority_min host int
            148 sched_rr_get_interval host thread out:16
            149 mlock memory hex long
            150 munlock memory hex long
            157 prctl controls int hex hex hex hex
            158 arch_prctl threads hex hex
            160 setrlimit processes int hex
            162 sync host
            186 gettid threads
            187 readahead host fd long long
            188 setxattr host path text in#3 long hex
            189 lsetxattr host link text in#3 long hex
            190 fsetxattr host fd text in#3 long hex
            191 getxattr host path text out#3 long
            192 lgetxattr host link text out#3 long
            193 fgetxattr host fd text out#3 long
            194 listxattr host path out#2 long
            195 llistxattr host link out#2 long
            196 flistxattr host fd out#2 long
            197 removexattr host path text
            198 lremovexattr host link text
            199 fremovexattr host fd text
            200 tkill signals int int
            201 time host out:8
            202 futex threads hex hex int hex hex hex
            203 sched_setaffinity host thread int in#1
            204 sched_getaffinity host thread int out#1
            213 epoll_create host int opens
            217 getdents64 files fd out#2 int
            218 set_tid_address threads hex
            221 fadvise64 host fd long long int
            222 timer_create timers clock hex hex
            223 timer_settime host int hex in:32 out:32
            224 timer_gettime host int out:32
            225 timer_getoverrun host int
            226 timer_delete timers int
            228 clock_gettime host clock out:16
            229 clock_getres host clock out:16
            230 clock_nanosleep host clock hex in:16 out:16
            231 exit_group processes int
            232 epoll_wait host fd out#2*12 int int
            233 epoll_ctl host fd int fd in:12
            234 tgkill signals int int int
            235 utimes host path in:32
            237 mbind declined hex long int hex long hex
            238 set_mempolicy declined int hex long
            239 get_mempolicy declined hex hex long hex hex
            247 waitid processes int int out:128 hex out:144
            251 ioprio_set host int thread hex
            252 ioprio_get host int thread
            253 inotify_init host opens
            254 inotify_add_watch host fd path hex
            255 inotify_rm_watch host fd int
            257 openat files at path hex hex opens
            258 mkdirat host at link hex
            259 mknodat host at link hex hex
            260 fchownat host at path#4 int int hex
            261 futimesat host at path in:32
            262 newfstatat host at path#3 out:144 hex
            263 unlinkat host at link hex
            264 renameat host at link at link
            265 linkat host at link at link hex
            266 symlinkat host text at link
            267 readlinkat files at link out#3 int
            268 fchmodat host at path hex
            269 faccessat host at path int
            270 pselect6 waiting int hex hex hex out:16 hex
            271 ppoll waiting hex long out:16 mask long
            273 set_robust_list threads hex long
            275 splice host fd out:8 fd out:8 long hex
            276 tee host fd fd long hex
            277 sync_file_range host fd long long hex
            280 utimensat host at path#3 in:32 hex
            281 epoll_pwait host fd out#2*12 int int mask long
            282 signalfd signals int hex long
            283 timerfd_create host int hex opens
            284 eventfd host int opens
            285 fallocate host fd hex long long
            286 timerfd_settime host fd hex in:32 out:32
            287 timerfd_gettime host fd out:32
            288 accept4 host fd sized hex hex opens
            289 signalfd4 signals int hex long hex
            290 eventfd2 host int hex opens
            291 epoll_create1 host hex opens
            292 dup3 descriptors int int hex
            293 pipe2 descriptors hex hex
            294 inotify_init1 host hex opens
            295 preadv host fd scatter int long long
            296 pwritev host fd gather int long long
            297 rt_tgsigqueueinfo signals int int int in:128
            299 recvmmsg sockets fd hex int hex hex
            302 prlimit64 processes int int in:16 out:16
            306 syncfs host fd
            307 sendmmsg sockets fd hex int hex
            309 getcpu host out:4 out:4
            316 renameat2 host at link at link hex
            318 getrandom host out#1 long hex
            319 memfd_create host text hex opens
            322 execveat processes at text hex hex hex
            324 membarrier host int hex int
            325 mlock2 memory hex long hex
            326 copy_file_range host fd out:8 fd out:8 long hex
            327 preadv2 host fd scatter int long long hex
            328 pwritev2 host fd gather int long long hex
            332 statx host at path#2 hex hex out:256
            334 rseq declined hex int hex hex
            424 pidfd_send_signal host fd int in:128 hex
            434 pidfd_open host int hex opens
            435 clone3 declined hex long
            436 close_range descriptors int int hex
            437 openat2 declined at path hex long
            439 faccessat2 host at path#3 int hex
            441 epoll_pwait2 host fd out#2*12 int in:16 mask long
            452 fchmodat2 host at path#3 hex hex
            """;

    /** Linux has no number as high as this. */
    private static final int LIMIT = 1024;

    /** A row is parsed when it is first called, which keeps the others out of start-up. */
    private static final @Nullable SystemCall[] PARSED = new SystemCall[LIMIT];

    private CallTable() {}

    static @Nullable SystemCall find(int number) {
        if (number < 0 || number >= LIMIT) {
            return null;
        }
        int start = PARSED[number] == null ? ROWS.indexOf("\n" + number + " ") : -1;
        if (start >= 0) {
            PARSED[number] = SystemCall.parse(ROWS.substring(start + 1, ROWS.indexOf('\n', start + 1)));
        }
        return PARSED[number];
    }
}
