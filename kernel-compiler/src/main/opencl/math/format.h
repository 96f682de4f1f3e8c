// What every family knows about `real`, which is float or double, and the tricks that replace slow instructions.

// The error analyses count on each rounding that is written.
#pragma OPENCL FP_CONTRACT OFF

#define INLINE static inline __attribute__((always_inline))
#define OVERLOADED INLINE __attribute__((overloadable))
#define EXPORT __attribute__((always_inline))
// A rare slow path. MathLibrary knows one by its name, which starts with __math_.
#define OUT_OF_LINE __attribute__((noinline))

#define R(value) ((real) (value))
#define FRACTION_BITS BY_WIDTH(23, 52)
#define BIAS BY_WIDTH(127, 1023)
#define SIGN_BIT ((uword) 1 << (WIDTH - 1))
#define EXPONENT_MASK ((uword) (2 * BIAS + 1) << FRACTION_BITS)
#define INF R(INFINITY)
#define NOT_A_NUMBER R(NAN)
#define MIN_NORMAL BY_WIDTH(0x1p-126f, 0x1p-1022)
// Below this, x + x^2 rounds to x.
#define NEGLIGIBLE BY_WIDTH(0x1p-26f, 0x1p-55)
// From here on, every number is an integer.
#define INTEGRAL BY_WIDTH(0x1p23f, 0x1p52)
// Adding this rounds a number below INTEGRAL / 2 to an integer, which then stands in the low bits of the sum.
#define ROUNDER (R(1.5) * INTEGRAL)
// A rounder whose low bits come out as the sum of two exponent fields, for times_power_of_two.
#define EXPONENT_ROUNDER (ROUNDER + 2 * BIAS)

// The library stands below OpenCL's built-in functions, so it uses clang's, each of which is one IR operation.
#define fma BY_WIDTH(__builtin_fmaf, __builtin_fma)
#define fabs BY_WIDTH(__builtin_fabsf, __builtin_fabs)
#define sqrt BY_WIDTH(__builtin_sqrtf, __builtin_sqrt)
#define copysign BY_WIDTH(__builtin_copysignf, __builtin_copysign)

// Unlike ?:, this evaluates both values first, so that it becomes a select and never a branch.
#define DEFINE_PICK(T) OVERLOADED T pick(bool condition, T yes, T no) { return condition ? yes : no; }
#define DEFINE_INTEGER_HELPERS(T) \
    DEFINE_PICK(T) \
    OVERLOADED T lesser(T a, T b) { return a < b ? a : b; } \
    OVERLOADED T greater(T a, T b) { return a > b ? a : b; }
DEFINE_PICK(real)
DEFINE_INTEGER_HELPERS(int)
DEFINE_INTEGER_HELPERS(uint)
DEFINE_INTEGER_HELPERS(long)
DEFINE_INTEGER_HELPERS(ulong)

INLINE uword bits_of(real x) {
    return __builtin_astype(x, uword);
}

INLINE real from_bits(uword bits) {
    return __builtin_astype(bits, real);
}

// Negates x if the top bit of `sign` is set.
INLINE real flip_sign(real x, uword sign) {
    return from_bits(bits_of(x) ^ (sign & SIGN_BIT));
}

INLINE bool has_sign_bit(real x) {
    return (word) bits_of(x) < 0;
}

INLINE bool is_finite_nonzero(real x) {
    return bits_of(fabs(x)) - 1 < EXPONENT_MASK - 1;
}

// These two keep a NaN.
INLINE real at_most(real x, real limit) {
    return pick(x > limit, limit, x);
}

INLINE real at_least(real x, real limit) {
    return pick(x < limit, limit, x);
}

// The lowest bit of the integer in a rounder, moved to the place of the sign.
INLINE uword parity_of(real rounded) {
    return bits_of(rounded) << (WIDTH - 1);
}

// The low bits of the integer in a rounder, moved to the place of the exponent.
INLINE real exponent_from(real rounded) {
    return from_bits(bits_of(rounded) << FRACTION_BITS);
}

// x 2^k, given k + EXPONENT_ROUNDER, for x near 1. Two factors reach the subnormals and infinity with one rounding.
INLINE real times_power_of_two(real x, real rounded) {
    const uword first = (bits_of(rounded) << (FRACTION_BITS - 1)) & EXPONENT_MASK;
    return x * from_bits(first) * from_bits(bits_of(exponent_from(rounded)) - first);
}

typedef struct {
    real fraction; // in [-1/2, 1/2]
    uword parity; // of the nearest integer, in the place of the sign
} Rounding;

// Takes the nearest integer from any a >= 0.
INLINE Rounding round_magnitude(real a) {
    const real shift = pick(a < INTEGRAL, INTEGRAL, R(0));
    const real rounded = a + shift;
    return (Rounding) {a - (rounded - shift), pick(a < 2 * INTEGRAL, parity_of(rounded), (uword) 0)};
}

typedef struct {
    real mantissa;
    word exponent;
} Split;

// A positive normal number as mantissa 2^exponent, with the mantissa in [low, 2 low).
INLINE Split split_normal(real a, real low) {
    const word exponent = (word) (bits_of(a) - bits_of(low)) >> FRACTION_BITS;
    return (Split) {from_bits(bits_of(a) - ((uword) exponent << FRACTION_BITS)), exponent};
}

// The same for any positive finite number.
INLINE Split split(real a, real low) {
    const bool subnormal = a < MIN_NORMAL;
    const Split parts = split_normal(pick(subnormal, a * INTEGRAL, a), low);
    return (Split) {parts.mantissa, pick(subnormal, parts.exponent - FRACTION_BITS, parts.exponent)};
}

// Converts a small integer. Most hosts have no vector instruction that does so for 64 bits.
INLINE real to_real(word n) {
    return BY_WIDTH((real) n, from_bits(bits_of(ROUNDER) + n) - ROUNDER);
}
