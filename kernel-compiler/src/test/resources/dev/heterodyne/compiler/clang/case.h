// A case is a function of two numbers, and a kernel that calls it. Its result must not depend on the compiler.
#define CASE(name)                                                                  \
  static ulong name##_of(ulong a, ulong b);                                         \
  kernel void name(global ulong *io) { io[0] = name##_of(io[0], io[1]); }           \
  static ulong name##_of(ulong a, ulong b)

#define OUT_OF_LINE __attribute__((noinline))
