#include "verify.h"

#include <err.h>
#include <math.h>

static double element(Comparison comparison, const void *array, size_t index) {
    switch (comparison) {
    case FLOATS:
        return ((const float *)array)[index];
    case DOUBLES:
        return ((const double *)array)[index];
    case EXACT:
        break;
    }
    return ((const uint32_t *)array)[index];
}

bool matches_reference(const Argument *output, const void *actual, const char *context) {
    size_t count = output->bytes / (output->comparison == DOUBLES ? sizeof(double) : sizeof(uint32_t));
    for (size_t i = 0; i < count; i++) {
        double want = element(output->comparison, output->expected, i);
        double got = element(output->comparison, actual, i);
        /* Written so that a NaN fails. */
        if (!(fabs(got - want) <= output->tolerance * (1 + fabs(want)))) {
            warnx("%s: element %zu is %.17g, expected %.17g", context, i, got, want);
            return false;
        }
    }
    return true;
}
