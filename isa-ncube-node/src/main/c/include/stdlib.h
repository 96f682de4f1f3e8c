#pragma once

#include <alloca.h>
#include <sys/types.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647

typedef struct {
    int quot, rem;
} div_t;
typedef struct {
    long quot, rem;
} ldiv_t;

void *malloc(size_t), *calloc(size_t count, size_t size), *realloc(void *, size_t), free(void *);
void *aligned_alloc(size_t alignment, size_t size);
int posix_memalign(void **result, size_t alignment, size_t size);

_Noreturn void exit(int status), _Exit(int status), abort(void);
int atexit(void (*)(void));
char *getenv(const char *name);

int atoi(const char *);
long atol(const char *), strtol(const char *, char **end, int base);
long long atoll(const char *), strtoll(const char *, char **end, int base);
unsigned long strtoul(const char *, char **end, int base);
unsigned long long strtoull(const char *, char **end, int base);
double atof(const char *), strtod(const char *, char **end);
float strtof(const char *, char **end);
long double strtold(const char *, char **end) __asm__("strtod");

void qsort(void *, size_t count, size_t size, int (*compare)(const void *, const void *));
void *bsearch(const void *key, const void *, size_t count, size_t size, int (*compare)(const void *, const void *));

int abs(int);
long labs(long);
long long llabs(long long);
div_t div(int, int);
ldiv_t ldiv(long, long);

int rand(void), rand_r(unsigned *seed);
void srand(unsigned seed), srandom(unsigned seed), srand48(long seed);
long random(void), lrand48(void), mrand48(void);
double drand48(void), erand48(unsigned short state[3]);
