#include "guest.h"

#include <dirent.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/un.h>

static void numbering(void) {
    SHOW(close_range(3, ~0U, 0));
    SHOW(open("data", O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
    SHOW(fcntl(3, F_GETFD));
    SHOW(dup(3));
    SHOW(fcntl(4, F_GETFD));
    SHOW(dup2(3, 9));
    SHOW(dup3(3, 3, 0));
    SHOW(fcntl(3, F_DUPFD_CLOEXEC, 9));
    SHOW(write(5, "x", 1));
    SHOW(close(0));
    SHOW(open("/dev/fd/9", O_RDONLY));
    DIR *listing = opendir("/proc/self/fd");
    for (struct dirent *entry; (entry = readdir(listing));)
        puts(entry->d_name);
    closedir(listing);
    struct rlimit before;
    getrlimit(RLIMIT_NOFILE, &before);
    SHOW(setrlimit(RLIMIT_NOFILE, &(struct rlimit){5, before.rlim_max}));
    SHOW(dup(3));
    SHOW(setrlimit(RLIMIT_NOFILE, &before));
    SHOW(close_range(4, ~0U, 0));
}

static void contents(void) {
    char text[16] = "";
    struct stat status;
    SHOW(writev(3, (struct iovec[]){{"abc", 3}, {NULL, 0}, {"defg", 4}}, 3));
    SHOW(preadv(3, (struct iovec[]){{text, 2}, {text + 2, 9}}, 2, 1));
    puts(text);
    SHOW(stat("/dev/stdin", &status) ?: status.st_size);
    SHOW(symlink("data", "\xff link") || rename("\xff link", "link"));
    SHOW(fstatat(AT_FDCWD, "link", &status, AT_SYMLINK_NOFOLLOW) ?: S_ISLNK(status.st_mode));
    SHOW(unlink("link"));
    SHOW(openat(77, "data", O_RDONLY));
    SHOW(faccessat(77, "/", F_OK, 0));
    SHOW(isatty(3));
    SHOW(fcntl(3, F_SETLK, &(struct flock){.l_type = F_WRLCK}));
    SHOW(syscall(SYS_pread64, 3, 8L, 1L, 0L));
    SHOW(syscall(SYS_open, 8L, O_RDONLY));
    SHOW(syscall(SYS_fstat, 3, (long)"read-only"));
}

static void waiting(void) {
    int ends[2], waiting = 0;
    SHOW(pipe2(ends, O_NONBLOCK) ?: ends[0] * 100 + ends[1]);
    SHOW(write(ends[1], "ab", 2));
    SHOW(ioctl(ends[0], FIONREAD, &waiting) ?: waiting);
    struct pollfd entries[] = {{ends[0], POLLIN, 0}, {-1, POLLIN, 0}, {8, POLLIN, 0}, {ends[1], POLLIN, 0}};
    SHOW(poll(entries, 4, -1));
    for (int i = 0; i < 4; i++)
        SHOW(entries[i].revents);
    fd_set readable;
    FD_ZERO(&readable);
    FD_SET(ends[0], &readable);
    FD_SET(ends[1], &readable);
    SHOW(select(FD_SETSIZE, &readable, NULL, NULL, NULL));
    SHOW(readable.fds_bits[0]);
    int epoll = epoll_create1(0);
    struct epoll_event event = {EPOLLIN, {.u64 = 42}};
    SHOW(epoll_ctl(epoll, EPOLL_CTL_ADD, ends[0], &event));
    SHOW(close(ends[1]));
    SHOW(epoll_wait(epoll, &event, 1, -1));
    SHOW(event.events * 100 + event.data.u64);
}

static void sockets(void) {
    int ends[2];
    char byte = 'm';
    SHOW(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) ?: ends[0] * 100 + ends[1]);
    struct {
        struct cmsghdr header;
        int descriptor;
    } control = {{CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS}, 3};
    struct msghdr message = {NULL, 0, &(struct iovec){&byte, 1}, 1, &control, sizeof control, 0};
    SHOW(sendmsg(ends[0], &message, 0));
    SHOW(recvmsg(ends[1], &message, MSG_CMSG_CLOEXEC));
    SHOW(control.descriptor);
    SHOW(fcntl(control.descriptor, F_GETFD));
    SHOW(pread(control.descriptor, &byte, 1, 2) * byte);

    struct sockaddr_un address = {AF_UNIX, "socket"};
    socklen_t size = sizeof address;
    int server = socket(AF_UNIX, SOCK_STREAM, 0), client = socket(AF_UNIX, SOCK_STREAM, 0);
    SHOW(bind(server, &address, size) || listen(server, 1) || connect(client, &address, size));
    SHOW(accept(server, NULL, NULL));
    SHOW(getpeername(client, &address, &size) ?: (int)size);
    unlink("socket");
}

void files(void) {
    numbering();
    contents();
    waiting();
    sockets();
}
