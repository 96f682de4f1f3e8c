/* Uses the C library's floating point in every format and rounding mode. Its native run says what is right. */
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const int modes[] = {FE_TONEAREST, FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO};
static const long double specials[] = {0,       -0.0L,       1,        -1,       0.5,     2.5,
                                       FLT_MAX, FLT_MIN / 3, DBL_MAX,  DBL_MIN,  LDBL_MAX, LDBL_MIN / 3,
                                       0x1p63L, -0x1p31L,    INFINITY, -INFINITY, NAN};

static uint64_t seed, digest;

static uint64_t next_random(void) {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return seed ^ seed >> 29;
}

static long double any_value(void) {
    uint64_t choice = next_random() % 8;
    if (choice == 0) {
        return specials[next_random() % COUNT(specials)];
    }
    long double fraction = (long double)(int64_t)next_random() * 0x1p-63L;
    return ldexpl(fraction, choice == 1 ? (int)(next_random() % 2200) - 1100 : (int)(next_random() % 8));
}

/* Takes in a result, which widens exactly, and the exceptions so far. */
static void note(long double value) {
    unsigned char bytes[11] = {(unsigned char)fetestexcept(FE_ALL_EXCEPT)};
    memcpy(bytes + 1, &value, 10);
    for (size_t i = 0; i < sizeof bytes; i++) {
        digest = (digest ^ bytes[i]) * 1099511628211U;
    }
}

/* Every other round starts with the inexact flag set, as most programs run. */
#define CHECK(type, rounds, expression)                                                                                \
    do {                                                                                                               \
        digest = 0;                                                                                                    \
        for (int i = 0; i < (rounds); i++) {                                                                           \
            fesetround(modes[i % 8 < 4 ? 0 : i / 8 % 4]);                                                              \
            volatile type x = (type)any_value(), y = (type)any_value(), third = 1;                                     \
            feclearexcept(FE_ALL_EXCEPT);                                                                              \
            third /= i % 2 == 0 ? 1 : 3;                                                                               \
            note((expression));                                                                                        \
            (void)y;                                                                                                   \
        }                                                                                                              \
        printf("%s %s %016lx\n", #type, #expression, digest);                                                          \
    } while (0)

#define CHECK_EXACT(type, suffix)                                                                                      \
    CHECK(type, 2000, (x + y) * (x - y) / y);                                                                          \
    CHECK(type, 128, sqrt##suffix(x));                                                                                 \
    CHECK(type, 128, fma##suffix(x, y, x));                                                                            \
    CHECK(type, 128, fmod##suffix(x, y));                                                                              \
    CHECK(type, 128, remainder##suffix(x, y));                                                                         \
    CHECK(type, 128, rint##suffix(x) + floor##suffix(y));                                                              \
    CHECK(type, 128, llrint##suffix(x));                                                                               \
    CHECK(type, 128, scalbn##suffix(x, i - 100) + logb##suffix(y));                                                    \
    CHECK(type, 128, x < y ? x : y)

#define CHECK_FUNCTIONS(type, suffix)                                                                                  \
    CHECK(type, 128, exp##suffix(x));                                                                                  \
    CHECK(type, 128, log##suffix(x));                                                                                  \
    CHECK(type, 128, pow##suffix(x, y));                                                                               \
    CHECK(type, 128, sin##suffix(x) + tan##suffix(y));                                                                 \
    CHECK(type, 128, atan2##suffix(x, y));                                                                             \
    CHECK(type, 128, erf##suffix(x) + cbrt##suffix(y))

static long double through_text(long double value) {
    char text[64];
    snprintf(text, sizeof text, "%.17Lg", value);
    return strtold(text, NULL) + strtod(text, NULL);
}

/* These use the x87's transcendental instructions, whose last bit is each processor's own. */
static void print_approximate(void) {
    fesetround(FE_TONEAREST);
    for (int i = 0; i < 40; i++) {
        long double x = (long double)(next_random() % 1000000 + 1) / 99991;
        printf("~ %.21Le %.21Le %.21Le %.21Le %.21Le %.21Le\n", expl(x), expm1l(-x / 64), logl(x), log1pl(x / 64),
               powl(x, 1 / x), atan2l(x, 3 - x));
    }
}

static sigjmp_buf resumption;

static void on_trap(int number, siginfo_t *info, void *context) {
    (void)number;
    (void)context;
    siglongjmp(resumption, info->si_code);
}

/* Prints the code of the signal that ends a loop, and how far the loop had come. */
#define TRAP(type, exception, start, step)                                                                             \
    do {                                                                                                               \
        static volatile type x;                                                                                        \
        static volatile int steps;                                                                                     \
        int code = sigsetjmp(resumption, 1);                                                                           \
        if (code == 0) {                                                                                               \
            feclearexcept(FE_ALL_EXCEPT);                                                                              \
            feenableexcept(exception);                                                                                 \
            for (x = (start); steps < 100000; steps++) {                                                               \
                x = (step);                                                                                            \
            }                                                                                                          \
        }                                                                                                              \
        fedisableexcept(FE_ALL_EXCEPT);                                                                                \
        printf("%s %s: code %d after %d steps\n", #type, #exception, code, steps);                                     \
    } while (0)

#define TRAP_EACH(type)                                                                                                \
    TRAP(type, FE_OVERFLOW, 1, x * 1.25F);                                                                             \
    TRAP(type, FE_UNDERFLOW, 1, x / 1.25F);                                                                            \
    TRAP(type, FE_DIVBYZERO, 1, (x + 1) / (type)(30000 - steps));                                                      \
    TRAP(type, FE_INVALID, 1, x * 0 / (type)(30000 - steps))

int main(void) {
    CHECK_EXACT(float, f);
    CHECK_EXACT(double, );
    CHECK_EXACT(long double, l);
    CHECK_FUNCTIONS(float, f);
    CHECK_FUNCTIONS(double, );
    CHECK(long double, 128, through_text(x));
    print_approximate();

    sigaction(SIGFPE, &(struct sigaction){.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO}, NULL);
    TRAP_EACH(float);
    TRAP_EACH(double);
    TRAP_EACH(long double);
    return 0;
}
