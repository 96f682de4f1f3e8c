#include "guest.h"

#include <setjmp.h>
#include <sys/resource.h>

static sigjmp_buf recovery;
static volatile char *touched;

static void on_fault(int signal, siginfo_t *info, void *context) {
    (void)context;
    siglongjmp(recovery, signal * 100 + info->si_code * 10 + (info->si_addr == touched));
}

/* 0, or the signal, its code, and whether its address is right. */
static int touch(char *address) {
    touched = address;
    int outcome = sigsetjmp(recovery, 1);
    if (outcome == 0)
        *touched += 1;
    return outcome;
}

static char *map(long bytes, int flags, int file) { return mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags, file, 0); }

static void anonymous(void) {
    char *pages = map(4 * PAGE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    SHOW(mprotect(pages + PAGE, PAGE, PROT_READ));
    SHOW(munmap(pages + 2 * PAGE, PAGE));
    for (int i = 0; i < 4; i++)
        SHOW(touch(pages + i * PAGE));
    SHOW(mprotect(pages, 4 * PAGE, PROT_READ | PROT_WRITE));
    SHOW(mmap(pages, PAGE, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0));
    SHOW(mremap(pages, PAGE, 2 * PAGE, 0));
    SHOW(madvise(pages + 3 * PAGE, PAGE, MADV_DONTNEED) ?: pages[3 * PAGE]);
    char *moved = pages;
    for (long size = PAGE; size < 1 << 24; size *= 4) {
        moved = mremap(moved, size, 4 * size, MREMAP_MAYMOVE);
        moved[4 * size - 1] = 5;
        SHOW(moved[0] + moved[size - 1] + moved[size]);
    }
    SHOW(munmap(moved + 1, PAGE));
    SHOW(map(0, MAP_PRIVATE | MAP_ANONYMOUS, -1));
    SHOW(map(1L << 60, MAP_PRIVATE | MAP_ANONYMOUS, -1));
    char *end = sbrk(3 * PAGE);
    SHOW(touch(end + 2 * PAGE));
    sbrk(-3 * PAGE);
    SHOW(touch(end + 2 * PAGE));
}

static void of_files(void) {
    int file = open("mapped", O_RDWR | O_CREAT | O_TRUNC, 0600);
    SHOW(write(file, "abc", 3));
    char *shared = map(2 * PAGE, MAP_SHARED, file), *private = map(PAGE, MAP_PRIVATE, file);
    int reader = open("mapped", O_RDONLY);
    char *view = mmap(NULL, PAGE, PROT_READ, MAP_SHARED, reader, 0);
    SHOW(map(PAGE, MAP_SHARED, reader));
    SHOW(mprotect(view, PAGE, PROT_READ | PROT_WRITE));
    SHOW(view[0] + touch(private + 1) + touch(shared));
    printf("%s %s %s\n", shared, private, view);
    SHOW(touch(shared + PAGE));
    SHOW(ftruncate(file, 2 * PAGE));
    SHOW(touch(shared + PAGE));
    SHOW(msync(shared, PAGE, MS_ASYNC));
}

static void written_code(void) {
    char *code = mmap(NULL, PAGE, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int ends[2];
    SHOW(pipe(ends));
    for (char value = 1; value <= 2; value++) {
        /* mov eax, value; ret. The kernel writes it. */
        SHOW(write(ends[1], (char[]){0xb8, value, 0, 0, 0, 0xc3}, 6) + read(ends[0], code, PAGE));
        SHOW(((int (*)(void))code)());
    }
}

static void raised_stack_limit(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = 32 << 20;
    SHOW(setrlimit(RLIMIT_STACK, &limit) ?: touch((char *)&limit - (24 << 20)));
}

void memory(void) {
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
    anonymous();
    of_files();
    written_code();
    raised_stack_limit();
}
