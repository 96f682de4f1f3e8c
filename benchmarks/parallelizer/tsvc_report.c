/* Takes the place of TSVC's dummy.c. Its checksums are sums of floats, which hide most errors, so this reports more. */
#include <math.h>
#include <stdio.h>

#include "common.h"

#include "array_defs.h"

static real_t passed;

int dummy(real_t v1[LEN_1D], real_t v2[LEN_1D], real_t v3[LEN_1D], real_t v4[LEN_1D], real_t v5[LEN_1D],
          real_t m1[LEN_2D][LEN_2D], real_t m2[LEN_2D][LEN_2D], real_t m3[LEN_2D][LEN_2D], real_t scalar)
{
    passed = scalar;
    return 0;
}

#define ARRAY(name) {(real_t *) name, sizeof name / sizeof(real_t)}

/* Prints a digest of every array's bits, the test's own result, the scalar that it last passed on, and a total. */
void report(double result)
{
    struct {
        real_t *elements;
        size_t count;
    } arrays[] = {ARRAY(a), ARRAY(b), ARRAY(c), ARRAY(d), ARRAY(e), ARRAY(x), ARRAY(aa), ARRAY(bb), ARRAY(cc), ARRAY(flat_2d_array)};
    unsigned long digest = 0;
    double total = 0;
    for (size_t n = 0; n < sizeof arrays / sizeof *arrays; n++) {
        for (size_t i = 0; i < arrays[n].count; i++) {
            union {
                real_t value;
                unsigned bits;
            } element = {isnan(arrays[n].elements[i]) ? NAN : arrays[n].elements[i]};
            digest = digest * 1000003 + element.bits;
            total += element.value;
            /* Some tests start from what an earlier one left, and must not inherit its rounding. */
            arrays[n].elements[i] = 1 + i % 7;
        }
    }
    printf("\t%lx\t%.9g\t%.9g\t%.9g\n", digest, result, passed, total);
}
