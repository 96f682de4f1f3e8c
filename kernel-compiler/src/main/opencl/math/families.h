// The families that are written once for both widths. Each may use those above it.

#include "representation.h"
#include "remainder.h"
#include "exponential.h"
#include "logarithm.h"
#include "power.h"
#include "hyperbolic.h"
#include "circular.h"
#include "inverse_circular.h"
#include "error_function.h"
