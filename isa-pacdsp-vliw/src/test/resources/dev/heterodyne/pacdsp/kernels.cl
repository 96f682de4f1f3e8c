// Kernels for the compiler's tests. They run on a grid of 38 x 4 in groups of 19 x 2, with n = 13.
#define KERNEL(name, type) kernel void name(global const type *in, global type *out, int n)
#define ID ((int)(get_global_id(1) * get_global_size(0) + get_global_id(0)))
#define LOCAL_ID ((int)get_local_linear_id())

KERNEL(fir, short) {
  int i = ID, sum = 0;
  if (i >= 150) return;
  for (int k = 0; k < n; k++) sum += in[i + k] * in[1000 + k] >> 4;
  out[i] = clamp(sum >> 11, -32768, 32767);
}

KERNEL(blend, uchar) { out[ID] = add_sat((uchar)((in[ID] * 77 + in[ID + 500] * 179) >> 8), (uchar)n); }

KERNEL(differences, uchar) {
  uint sum = 0;
  for (int row = 0; row < n; row++)
    for (int column = 0; column < 8; column++) sum += abs_diff(in[row * 64 + ID + column], in[4096 + row * 8 + column]);
  ((global uint *)out)[ID] = sum;
}

KERNEL(block_differences, uchar) {
  int sum = 0;
  for (int row = 0; row < n; row++)
    for (int column = 0; column < 8; column++) sum += abs(in[row * 1280 + ID * 8 + column] - in[row * 8 + column + 3]);
  ((global int *)out)[ID] = sum;
}

KERNEL(matrix, int) {
  uint sum = 0;
  for (int k = 0; k < n; k++) sum += (uint)in[get_global_id(1) * n + k] * in[k * 40 + get_global_id(0)];
  out[ID] = sum;
}

KERNEL(edges, uchar) {
  int x = get_global_id(0), y = get_global_id(1), sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      if (x + dx >= 0 && x + dx < 38 && y + dy >= 0 && y + dy < 4) sum += in[(y + dy) * 38 + x + dx];
  if (sum > 900) out[ID] = sum / 9; else out[ID] = sum % n;
}

KERNEL(reduction, uint) {
  local uint partial[64];
  uint own = in[ID];
  partial[LOCAL_ID] = own;
  for (int half_size = 32; half_size > 0; half_size /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (LOCAL_ID < half_size && LOCAL_ID + half_size < 38) partial[LOCAL_ID] += partial[LOCAL_ID + half_size];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = partial[0] - own;
}

KERNEL(tiles, short) {
  local short tile[38];
  short window[4] = {1, 2, 3, 4};
  for (int round = 0; round < n; round++) {
    tile[LOCAL_ID] = in[round * 152 + ID];
    barrier(CLK_LOCAL_MEM_FENCE);
    window[tile[round] & 3] += tile[37 - LOCAL_ID];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  vstore4(vload4(0, window), ID, out);
}

// Not every work-item reaches the barrier, as in many programs.
KERNEL(early_return, int) {
  local int shared[38];
  if (LOCAL_ID >= 30) return;
  shared[LOCAL_ID] = in[ID];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[ID] = shared[29 - LOCAL_ID] ^ in[ID + 1];
}

KERNEL(private_table, uchar) {
  uchar counts[8] = {0};
  for (int k = 0; k < n; k++) counts[in[ID + k] & 7]++;
  out[ID] = counts[ID & 7];
}

KERNEL(collatz, uint) {
  uint steps = 0;
  for (uint x = in[ID] % 50 + 1; x != 1; steps++) x = x & 1 ? 3 * x + 1 : x / 2;
  out[ID] = steps + ctz(in[ID]) + popcount(in[ID]) + rotate(in[ID], (uint)ID);
}

constant int PRIMES[] = {2, 3, 5, 7, 11, 13, 17, 19};

KERNEL(atomics, int) {
  local atomic_int least;
  if (LOCAL_ID == 0) atomic_init(&least, INT_MAX);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_fetch_min(&least, in[ID]);
  atomic_add(&out[in[ID] & 15], PRIMES[ID & 7]);
  atom_add((global long *)(out + 16), (long)in[ID] << 7);
  atom_cmpxchg((global long *)(out + 400) + ID, 0, (long)in[ID] * n);
  barrier(CLK_LOCAL_MEM_FENCE);
  int *either = in[ID] & 1 ? (int *)&least : (int *)in;
  out[32 + ID] = *either;
}

// More values and more conditions than there are registers.
KERNEL(pressure, uint) {
  uint16 a = vload16(ID, in), b = vload16(ID + 1, in), c = vload16(ID + 2, in);
  int16 less = a < b, greater = a > c;
  for (int k = 0; k < n; k++) {
    a = select(a + b.s123456789abcdef0, a ^ c, less);
    b = select(b - c.sfedcba9876543210, b + a, greater);
    c += a;
  }
  vstore16(a + b + c, ID, out);
}

KERNEL(reals, ushort) {
  float x = in[ID] / 100.0f;
  ((global float *)out)[ID] = sin(x) + exp(-x) * sqrt(x);
}
