// The slow paths of sin, cos and tan: Payne and Hanek's reduction, which multiplies an angle by just those bits of
// 1 / (2 pi) that bear on the fraction of a turn.

// A fraction of a turn, in units of 2^-128.
typedef struct {
    ulong high;
    ulong low;
} Turn;

INLINE ulong funnel(ulong high, ulong low, int shift) {
    return high << shift | low >> 1 >> (63 - shift);
}

// The upper half of the 128-bit product.
INLINE ulong high_product(ulong a, ulong b) {
    const ulong mask = 0xffffffff;
    const ulong first = (a >> 32) * (b & mask) + ((a & mask) * (b & mask) >> 32);
    const ulong second = (a & mask) * (b >> 32) + (first & mask);
    return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

INLINE Turn fraction_of_turn(real a) {
    const ulong implicit_bit = 1UL << FRACTION_BITS;
    const ulong mantissa = (bits_of(a) & (implicit_bit - 1)) | implicit_bit;
    const int position = (int) (bits_of(a) >> FRACTION_BITS) - BIAS - FRACTION_BITS + 64;
    const int index = position >> 6;
    const int shift = position & 63;
    const ulong second = turns_per_radian_word(index + 1);
    const ulong third = turns_per_radian_word(index + 2);
    const ulong top = funnel(turns_per_radian_word(index), second, shift);
    const ulong middle = funnel(second, third, shift);
    const ulong bottom = funnel(third, turns_per_radian_word(index + 3), shift);
    const ulong partial = mantissa * middle;
    const ulong low = partial + high_product(mantissa, bottom);
    return (Turn) {mantissa * top + high_product(mantissa, middle) + (low < partial), low};
}

// In radians, what is left of a turn after the nearest multiple of 2^-dropped turns is taken from it.
INLINE real rest_in_radians(Turn turn, int dropped) {
    const long high = (long) (turn.high << dropped) >> dropped;
    // Three pieces that a double holds exactly, in units of 2^-64 turns.
    const double first = high & ~0x7ffL;
    const double second = 0x1p-42 * (long) ((high & 0x7ff) << 42 | turn.low >> 22);
    const double third = 0x1p-64 * (long) (turn.low & 0x3fffff);
    const double sum = first + second;
    const double error = first - sum + second + third;
    return (real) (0x1p-63 * __builtin_fma(sum, PI_1, __builtin_fma(sum, PI_2, error * PI)));
}

// sin(x + quarters pi / 2), where x is positive unless quarters is zero.
OUT_OF_LINE real F(__math_huge_sin)(real x, int quarters) {
    const ulong quarter = 1UL << 62;
    Turn turn = fraction_of_turn(fabs(x));
    turn.high += quarters * quarter;
    const uword sign = (uword) ((turn.high + quarter) >> (64 - WIDTH)) ^ bits_of(x);
    return pick(fabs(x) < INF, sin_near_zero(flip_sign(rest_in_radians(turn, 1), sign)), NOT_A_NUMBER);
}

OUT_OF_LINE real F(__math_huge_tan)(real x) {
    const ulong eighth = 1UL << 61;
    const Turn turn = fraction_of_turn(fabs(x));
    const uword parity = (uword) ((turn.high + eighth) >> 62) << (WIDTH - 1);
    return pick(fabs(x) < INF, flip_sign(tan_in_quadrant(rest_in_radians(turn, 2), parity), bits_of(x)), NOT_A_NUMBER);
}
