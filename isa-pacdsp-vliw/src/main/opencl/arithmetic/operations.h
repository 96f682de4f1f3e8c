// Sum, product, quotient, root and fused multiply-add, all correctly rounded.

OUT_OF_LINE bits NAME(__sum)(bits a, bits b) {
  bits large = max(NAME(magnitude)(a), NAME(magnitude)(b));
  bits small = min(NAME(magnitude)(a), NAME(magnitude)(b));
  bits sign = (large == NAME(magnitude)(a) ? a : b) & SIGN;
  bool subtracts = (a ^ b) & SIGN;
  int exponent = NAME(stored_exponent)(large);
  bits first = NAME(stored_significand)(large) << (SPARE - 1);
  bits second = NAME(shift_sticky)(NAME(stored_significand)(small) << (SPARE - 1), exponent - NAME(stored_exponent)(small));
  bits sum = subtracts ? first - second : first + second;
  int zeros = min((int)clz(sum), exponent);
  bits finite = sum == 0 ? a & b & SIGN : sign | NAME(round)(exponent + 1 - zeros, sum << zeros);
  bits other = large > INFINITE || (small == INFINITE && subtracts) ? NOT_A_NUMBER : sign | INFINITE;
  return large < INFINITE ? finite : other;
}

static bits NAME(special_product)(bits x, bits y) {
  bits large = max(x, y);
  return large < INFINITE ? 0 : large > INFINITE || min(x, y) == 0 ? NOT_A_NUMBER : INFINITE;
}

OUT_OF_LINE bits NAME(__product)(bits a, bits b) {
  bits x = NAME(magnitude)(a), y = NAME(magnitude)(b), sign = (a ^ b) & SIGN;
  if (NAME(is_special)(x) | NAME(is_special)(y)) {
    return sign | NAME(special_product)(x, y);
  }
  bits high = mul_hi(NAME(significand)(x), NAME(significand)(y));
  bits low = NAME(significand)(x) * NAME(significand)(y);
  bool carried = high >> (WIDTH - 1);
  return sign | NAME(pack)(NAME(exponent)(x) + NAME(exponent)(y) - BIAS + carried, (carried ? high : high << 1) | (low != 0));
}

OUT_OF_LINE bits NAME(__quotient)(bits a, bits b) {
  bits x = NAME(magnitude)(a), y = NAME(magnitude)(b), sign = (a ^ b) & SIGN;
  if (NAME(is_special)(x) | NAME(is_special)(y)) {
    return max(x, y) > INFINITE || x == y ? NOT_A_NUMBER : sign | (x < y ? 0 : INFINITE);
  }
  bits rest = NAME(significand)(x) >> 1, divisor = NAME(significand)(y) >> 1, quotient = 0;
#pragma nounroll
  for (int i = 0; i < FRACTION + 3; i++) {
    bool fits = rest >= divisor;
    rest = (fits ? rest - divisor : rest) << 1;
    quotient = 2 * quotient + fits;
  }
  int zeros = clz(quotient);
  return sign | NAME(pack)(NAME(exponent)(x) - NAME(exponent)(y) + BIAS + SPARE - 2 - zeros, quotient << zeros | (rest != 0));
}

OUT_OF_LINE bits NAME(__root)(bits a) {
  if (NAME(is_special)(a)) {
    return a == INFINITE || NAME(magnitude)(a) == 0 ? a : NOT_A_NUMBER;
  }
  int exponent = NAME(exponent)(a) - BIAS;
  bits rest = NAME(significand)(a) >> (SPARE - 1 - (exponent & 1)), twice_root = 0, bit = ONE << (FRACTION + 1);
#pragma nounroll
  for (int i = 0; i < FRACTION + 2; i++, bit >>= 1) {
    bits trial = twice_root + bit;
    bool fits = rest >= trial;
    rest = (fits ? rest - trial : rest) << 1;
    twice_root = fits ? trial + bit : twice_root;
  }
  return NAME(round)((exponent >> 1) + BIAS, twice_root << (SPARE - 2) | (rest != 0));
}

// The product is kept exact in two words, with two bits of room above it for the sum and its sign.
OUT_OF_LINE bits NAME(__fused)(bits a, bits b, bits c) {
  bits x = NAME(magnitude)(a), y = NAME(magnitude)(b), z = NAME(magnitude)(c), product_sign = (a ^ b) & SIGN;
  if (NAME(is_special)(x) | NAME(is_special)(y)) {
    return NAME(__sum)(product_sign | NAME(special_product)(x, y), c);
  } else if (NAME(is_special)(z)) {
    return z == 0 ? NAME(__product)(a, b) : z == INFINITE ? c : NOT_A_NUMBER;
  }
  bits left = NAME(significand)(x) >> 1, right = NAME(significand)(y) >> 1, addend = NAME(significand)(z) >> 2;
  int product_exponent = NAME(exponent)(x) + NAME(exponent)(y) - BIAS + 3, addend_exponent = NAME(exponent)(z) + 2;
  bool product_leads = product_exponent >= addend_exponent;
  bits high = product_leads ? mul_hi(left, right) : addend, low = product_leads ? left * right : 0;
  bits other_high = product_leads ? addend : mul_hi(left, right), other_low = product_leads ? 0 : left * right;
  bits sign = product_leads ? product_sign : c & SIGN;

  int gap = min((int)abs(product_exponent - addend_exponent), 2 * WIDTH - 1), count = gap % WIDTH;
  other_low = gap >= WIDTH ? other_high | (other_low != 0) : other_low;
  other_high = gap >= WIDTH ? 0 : other_high;
  other_low = NAME(shift_sticky)(other_low, count) | other_high << 1 << (WIDTH - 1 - count);
  other_high >>= count;

  bool subtracts = (product_sign ^ c) & SIGN;
  high = subtracts ? high - other_high - (low < other_low) : high + other_high + (low + other_low < low);
  low = subtracts ? low - other_low : low + other_low;
  bits negative = high & SIGN;
  high = negative ? ~high + (low == 0) : high;
  low = negative ? -low : low;

  int exponent = max(product_exponent, addend_exponent) - (high == 0 ? WIDTH : 0);
  bits top = high == 0 ? low : high, bottom = high == 0 ? 0 : low;
  int zeros = clz(top);
  bits significand = top << zeros | bottom >> 1 >> (WIDTH - 1 - zeros) | (bottom << zeros != 0);
  return top == 0 ? 0 : (sign ^ negative) | NAME(pack)(exponent - zeros, significand);
}

bits NAME(fadd)(bits a, bits b) { return NAME(__sum)(a, b); }
bits NAME(fsub)(bits a, bits b) { return NAME(__sum)(a, b ^ SIGN); }
bits NAME(fmul)(bits a, bits b) { return NAME(__product)(a, b); }
bits NAME(fdiv)(bits a, bits b) { return NAME(__quotient)(a, b); }
bits NAME(fsqrt)(bits a) { return NAME(__root)(a); }
bits NAME(fma)(bits a, bits b, bits c) { return NAME(__fused)(a, b, c); }
