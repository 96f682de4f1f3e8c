#include <stdint.h>

struct record { int words[20]; };
static const char *const names[] = {"zero", "one", "two"};
static int calls;

static int ackermann(int m, int n) {
  calls++;
  return m == 0 ? n + 1 : n == 0 ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1));
}

__attribute__((noinline)) static int64_t scale(int64_t value, double factor) { return value * factor; }

void entry(const struct record *in, int *out, int n) {
  out[0] = ackermann(2, n);
  out[1] = calls;
  out[2] = names[n % 3][0];
  out[3] = scale((int64_t)n << 33, 1.5) >> 30;
  out[4] = sizeof(void *) + sizeof(long);
  *(struct record *)(out + 5) = in[n];
}
