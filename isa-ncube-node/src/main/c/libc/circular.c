// The circular functions and their inverses. As with the exponentials, the kernels' own serve at the edges.
#include <math.h>
#include <stdbool.h>

#include "real.h"
#include "tables.h"

double sin_f64(double), cos_f64(double), tan_f64(double), atan_f64(double), atan2_f64(double, double);
double asin_f64(double), acos_f64(double);

// Below the first, the first term of a series is all of it. Below the second, multiples of HALF_PI's parts are exact.
#define TINY 0x1p-27
#define MODERATE 0x1p20

// An angle as a number of right angles and a rest of at most half of one.
typedef struct {
    int quarters;
    Sum rest;
} Angle;

INLINE Angle reduced(double x) {
    double n = nearest(x * M_2_PI);
    Sum first = exact_sum(x - n * HALF_PI_PARTS[0], -n * HALF_PI_PARTS[1]);
    Sum second = exact_sum(first.head, -n * HALF_PI_PARTS[2]);
    return (Angle){(int)n, {second.head, second.tail + first.tail - n * HALF_PI_PARTS[3]}};
}

// From the table's sine and cosine of the nearest step, and short series in the distance d from there.
INLINE Sum sine(int quarters, Sum rest) {
    double r = magnitude(rest.head), tail = rest.head < 0 ? -rest.tail : rest.tail;
    double steps = nearest(r * ANGLE_STEPS), d = r - steps * (1. / ANGLE_STEPS), square = d * d;
    double sine_more = tail + d * square * (-1. / 6 + square * (1. / 120 - square * (1. / 5040)));
    double cosine_more = square * (-1. / 2 + square * (1. / 24 - square * (1. / 720)));
    Sum s = SINE_TABLE[(int)steps], c = COSINE_TABLE[(int)steps], result;
    if (quarters & 1) {
        result = ordered_sum(c.head, c.tail + c.head * cosine_more - s.head * sine_more - s.head * d);
    } else {
        Sum first = ordered_sum(s.head, d);
        double more = first.tail + s.tail + c.tail * d + c.head * sine_more + s.head * cosine_more;
        result = ordered_sum(first.head, more + (c.head - 1) * d);
    }
    bool negative = !!(quarters & 2) != (rest.head < 0 && !(quarters & 1));
    return negative ? (Sum){-result.head, -result.tail} : result;
}

double sin(double x) {
    if (magnitude(x) < TINY) return x;
    if (!(magnitude(x) < MODERATE)) return sin_f64(x);
    Angle angle = reduced(x);
    return sine(angle.quarters, angle.rest).head;
}

double cos(double x) {
    if (!(magnitude(x) < MODERATE)) return cos_f64(x);
    Angle angle = reduced(x);
    return sine(angle.quarters + 1, angle.rest).head;
}

double tan(double x) {
    if (magnitude(x) < TINY) return x;
    if (!(magnitude(x) < MODERATE)) return tan_f64(x);
    Angle angle = reduced(x);
    Sum ratio = quotient(sine(angle.quarters, angle.rest), sine(angle.quarters + 1, angle.rest));
    return ratio.head + ratio.tail;
}

// Of a ratio t from 0 to 1: atan c + atan ((t - c) / (1 + t c)), for the nearest step c.
INLINE Sum arc_tangent(Sum t) {
    double steps = nearest(t.head * TANGENT_STEPS), c = steps * (1. / TANGENT_STEPS);
    Sum parts = halves(t.head), below = ordered_sum(1, parts.head * c);
    below = ordered_sum(below.head, below.tail + (parts.tail + t.tail) * c);
    Sum u = quotient(exact_sum(t.head - c, t.tail), below);
    double square = u.head * u.head;
    double series = -1. / 3 + square * (1. / 5 - square * (1. / 7 - square * (1. / 9 - square * (1. / 11))));
    Sum known = ARC_TANGENT_TABLE[(int)steps], first = ordered_sum(known.head, u.head);
    return (Sum){first.head, first.tail + known.tail + u.tail + u.head * square * series};
}

// The angle of a point above the axis, from the magnitudes of its coordinates.
static double angle_of(Sum y, Sum x, bool to_left) {
    bool steep = y.head > x.head;
    Sum arc = arc_tangent(steep ? quotient(x, y) : quotient(y, x));
    double quarters = steep ? 1 : to_left ? 2 : 0, sign = steep == to_left ? 1 : -1;
    Sum sum = ordered_sum(quarters * HALF_PI.head, sign * arc.head);
    return sum.head + (sum.tail + quarters * HALF_PI.tail + sign * arc.tail);
}

INLINE bool is_ordinary(double x) { return magnitude(x) > 0x1p-400 && magnitude(x) < 0x1p400; }

double atan2(double y, double x) {
    if (!is_ordinary(x) || !is_ordinary(y)) return atan2_f64(y, x);
    return __builtin_copysign(angle_of((Sum){magnitude(y)}, (Sum){magnitude(x)}, x < 0), y);
}

double atan(double x) { return magnitude(x) < TINY ? x : is_ordinary(x) ? atan2(x, 1) : atan_f64(x); }

// The square root of 1 - x^2, for a magnitude below 1.
static Sum other_side(double x) {
    Sum square = exact_product(x, x), less = exact_sum(1, -square.head);
    less = exact_sum(less.head, less.tail - square.tail);
    double root = __builtin_sqrt(less.head);
    Sum back = exact_product(root, root);
    return (Sum){root, (less.head - back.head - back.tail + less.tail) / (2 * root)};
}

double asin(double x) {
    if (magnitude(x) < TINY) return x;
    if (!(magnitude(x) < 1)) return magnitude(x) == 1 ? x * M_PI_2 : asin_f64(x);
    return __builtin_copysign(angle_of((Sum){magnitude(x)}, other_side(x), false), x);
}

double acos(double x) {
    if (!(magnitude(x) < 1)) return magnitude(x) == 1 ? (1 - x) * M_PI_2 : acos_f64(x);
    return angle_of(other_side(x), (Sum){magnitude(x)}, x < 0);
}
