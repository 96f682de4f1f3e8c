#include "guest.h"

#include <sys/auxv.h>

void show(const char *expression, long value) {
    printf("%s = %ld %s\n", expression, value, value == -1 ? strerrorname_np(errno) : "");
}

static void describe(char **words) {
    while (*words)
        printf("[%s]\n", *words++);
    const char *marker = getenv("MARKER");
    char self[PAGE] = "";
    SHOW(readlink("/proc/self/exe", self, sizeof self) > 0);
    printf("%s %s %s\n", marker ? marker : "unset", self, (char *)getauxval(AT_EXECFN));
    SHOW(getenv("LD_PRELOAD") != NULL);
    for (int descriptor = 0; descriptor < 12; descriptor++)
        SHOW(fcntl(descriptor, F_GETFD));
    SHOW(signal(SIGUSR1, SIG_DFL) == SIG_IGN);
    SHOW(signal(SIGUSR2, SIG_DFL) == SIG_DFL);
}

static __attribute__((noinline)) void poke(volatile int *wild) { *wild = 1; }

static void touch_after_truncation(void) {
    int file = open("shrinks", O_RDWR | O_CREAT, 0600);
    SHOW(ftruncate(file, PAGE));
    volatile int *page = mmap(NULL, PAGE, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    SHOW(ftruncate(file, 0));
    poke(page);
}

int main(int count, char **words) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    const char *job = count > 1 ? words[1] : "";
    if (!strcmp(job, "calls")) {
        files();
        memory();
        signals();
        threads();
    } else if (!strcmp(job, "children")) {
        children(words[0]);
    } else if (!strcmp(job, "wild")) {
        poke((int *)atol(words[2]));
    } else if (!strcmp(job, "avx")) {
        __asm__ volatile("vzeroupper");
    } else if (!strcmp(job, "shrink")) {
        touch_after_truncation();
    } else if (!strcmp(job, "spin")) {
        for (;;) {
        }
    } else if (!strcmp(job, "unknown")) {
        SHOW(syscall(999));
        SHOW(syscall(999));
    } else {
        describe(words);
    }
    return 7;
}
