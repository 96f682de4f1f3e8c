// One IEEE 754 format, held in an unsigned integer. The includer defines `bits`, FRACTION, EXPONENT and NAME.
//
// Every routine here and in the other files uses integers alone. One that is not OUT_OF_LINE becomes part of its caller.
// An unpacked significand has its top bit set, and its lowest bit stands for all that was shifted out.

#ifndef OUT_OF_LINE
#define OUT_OF_LINE __attribute__((noinline))
#define WIDTH (8 * (int)sizeof(bits))
#define ONE ((bits)1)
#define SIGN (ONE << (EXPONENT + FRACTION))
#define TOP_EXPONENT ((1 << EXPONENT) - 1)
#define BIAS (TOP_EXPONENT / 2)
#define INFINITE ((bits)TOP_EXPONENT << FRACTION)
#define NOT_A_NUMBER (INFINITE | ONE << (FRACTION - 1))
// The bits of an unpacked significand that rounding removes.
#define SPARE (WIDTH - 1 - FRACTION)
#endif

static bits NAME(magnitude)(bits x) { return x & (SIGN - 1); }

static bits NAME(shift_sticky)(bits x, int count) {
  count = min(count, WIDTH - 1);
  return x >> count | (x >> count << count != x);
}

// A subnormal number has the exponent of the least normal one.
static int NAME(stored_exponent)(bits magnitude) { return max((int)(magnitude >> FRACTION), 1); }

static bits NAME(stored_significand)(bits magnitude) {
  return magnitude - ((bits)(NAME(stored_exponent)(magnitude) - 1) << FRACTION);
}

// These two unpack a finite number that is not zero. The exponent keeps its bias.
static bits NAME(significand)(bits magnitude) {
  bits stored = NAME(stored_significand)(magnitude);
  return stored << clz(stored);
}

static int NAME(exponent)(bits magnitude) {
  return NAME(stored_exponent)(magnitude) + SPARE - (int)clz(NAME(stored_significand)(magnitude));
}

// Rounds to nearest even. The leading bit and any carry add themselves to the exponent's field.
static bits NAME(round)(int exponent, bits significand) {
  bits kept = significand >> SPARE;
  uint up = (((uint)significand & ((1u << SPARE) - 1)) + ((uint)kept & 1) + (1u << (SPARE - 1)) - 1) >> SPARE;
  return min(((bits)(exponent - 1) << FRACTION) + kept + up, INFINITE);
}

static bits NAME(pack)(int exponent, bits significand) {
  return NAME(round)(clamp(exponent, 1, TOP_EXPONENT), NAME(shift_sticky)(significand, max(1 - exponent, 0)));
}

// Whether it is zero, infinite or not a number.
static bool NAME(is_special)(bits magnitude) { return magnitude - 1 >= INFINITE - 1; }
