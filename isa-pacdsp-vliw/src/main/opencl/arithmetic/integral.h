// Rounding to whole numbers, and conversion from and to integers.

#define UNITY ((bits)BIAS << FRACTION)

static int NAME(power)(bits a) { return (int)(NAME(magnitude)(a) >> FRACTION) - BIAS; }

// The bits below the point. For a magnitude under one, that is all of them.
static bits NAME(fraction_mask)(bits a) {
  return NAME(power)(a) < 0 ? SIGN - 1 : ((ONE << FRACTION) - 1) >> min(NAME(power)(a), FRACTION);
}

bits NAME(trunc)(bits a) { return a & ~NAME(fraction_mask)(a); }

OUT_OF_LINE bits NAME(__floor)(bits a) {
  bits mask = NAME(fraction_mask)(a);
  return a <= SIGN ? a & ~mask : NAME(power)(a) < 0 ? SIGN | UNITY : (a + mask) & ~mask;
}

OUT_OF_LINE bits NAME(__nearest)(bits a) {
  bits mask = NAME(fraction_mask)(a);
  bits small = (a & SIGN) | (NAME(magnitude)(a) > UNITY - (ONE << FRACTION) ? UNITY : 0);
  return NAME(power)(a) < 0 ? small : mask == 0 ? a : (a + (mask >> 1) + ((a & (mask + 1)) != 0)) & ~mask;
}

bits NAME(floor)(bits a) { return NAME(__floor)(a); }
bits NAME(ceil)(bits a) { return NAME(__floor)(a ^ SIGN) ^ SIGN; }
bits NAME(rint)(bits a) { return NAME(__nearest)(a); }

// `wide` is the wider of `bits` and the integer. Conversion to an integer saturates, and gives zero for a NaN.
#define CONVERSIONS(suffix, word, signed_word, wide)                                                   \
  OUT_OF_LINE bits NAME(__from_##suffix)(word value) {                                                 \
    const int extra = 8 * sizeof(wide) - WIDTH;                                                        \
    int zeros = clz((wide)value);                                                                      \
    wide normal = (wide)value << zeros;                                                                \
    bits significand = (bits)(normal >> extra) | (normal >> extra << extra != normal);                 \
    return value == 0 ? 0 : NAME(round)(BIAS + WIDTH + extra - 1 - zeros, significand);                \
  }                                                                                                    \
  OUT_OF_LINE word NAME(__to_##suffix)(bits a) {                                                       \
    wide significand = (wide)(a << SPARE | SIGN) << (8 * sizeof(wide) - WIDTH);                        \
    int power = NAME(power)(a);                                                                        \
    word whole = power >= 8 * (int)sizeof(word) ? ~(word)0 : significand >> (8 * sizeof(wide) - 1 - power); \
    return power < 0 || a > INFINITE ? 0 : whole;                                                      \
  }                                                                                                    \
  bits NAME(u_to_f_##suffix)(word value) { return NAME(__from_##suffix)(value); }                      \
  bits NAME(s_to_f_##suffix)(signed_word value) {                                                      \
    return NAME(__from_##suffix)(abs(value)) | (value < 0 ? SIGN : 0);                                 \
  }                                                                                                    \
  word NAME(f_to_u_##suffix)(bits a) { return NAME(__to_##suffix)(a); }                                \
  word NAME(f_to_s_##suffix)(bits a) {                                                                 \
    word whole = NAME(__to_##suffix)(NAME(magnitude)(a)), most = ~(word)0 >> 1;                        \
    return a & SIGN ? -min(whole, most + 1) : min(whole, most);                                        \
  }

CONVERSIONS(i32, uint, int, bits)
CONVERSIONS(i64, ulong, long, ulong)
