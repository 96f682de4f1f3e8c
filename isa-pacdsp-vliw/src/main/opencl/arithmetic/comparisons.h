// Signs and comparisons. The includer also defines `signed_bits`.

bits NAME(fneg)(bits a) { return a ^ SIGN; }
bits NAME(fabs)(bits a) { return NAME(magnitude)(a); }
bits NAME(copysign)(bits a, bits b) { return NAME(magnitude)(a) | (b & SIGN); }

static bool NAME(are_ordered)(bits a, bits b) { return max(NAME(magnitude)(a), NAME(magnitude)(b)) <= INFINITE; }

// An integer in the order of the numbers, which is the same for both zeros.
static signed_bits NAME(rank)(bits a) { return a & SIGN ? SIGN - a : a; }

bool NAME(feq)(bits a, bits b) { return NAME(are_ordered)(a, b) & (NAME(rank)(a) == NAME(rank)(b)); }
bool NAME(fne)(bits a, bits b) { return !NAME(feq)(a, b); }
bool NAME(flt)(bits a, bits b) { return NAME(are_ordered)(a, b) & (NAME(rank)(a) < NAME(rank)(b)); }
bool NAME(fle)(bits a, bits b) { return NAME(are_ordered)(a, b) & (NAME(rank)(a) <= NAME(rank)(b)); }
bits NAME(fmin)(bits a, bits b) { return (NAME(flt)(b, a) | (NAME(magnitude)(a) > INFINITE)) ? b : a; }
bits NAME(fmax)(bits a, bits b) { return (NAME(flt)(a, b) | (NAME(magnitude)(a) > INFINITE)) ? b : a; }
