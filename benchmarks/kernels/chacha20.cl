#define QUARTER(a, b, c, d)                \
    x[a] += x[b]; x[d] = rotate(x[d] ^ x[a], 16u); \
    x[c] += x[d]; x[b] = rotate(x[b] ^ x[c], 12u); \
    x[a] += x[b]; x[d] = rotate(x[d] ^ x[a], 8u);  \
    x[c] += x[d]; x[b] = rotate(x[b] ^ x[c], 7u);

#define TWO_ROUNDS                                                                            \
    QUARTER(0, 4, 8, 12) QUARTER(1, 5, 9, 13) QUARTER(2, 6, 10, 14) QUARTER(3, 7, 11, 15) \
    QUARTER(0, 5, 10, 15) QUARTER(1, 6, 11, 12) QUARTER(2, 7, 8, 13) QUARTER(3, 4, 9, 14)

// One block of key stream for each work-item, unrolled: about a thousand integer operations in a row.
// Word w of every block is stored together, so that neighbouring work-items write neighbouring words.
__kernel void chacha20(__global uint *stream, __constant uint *initial) {
    uint block = get_global_id(0);
    uint start[16], x[16];
    for (int w = 0; w < 16; w++)
        start[w] = initial[w];
    start[12] += block;
    for (int w = 0; w < 16; w++)
        x[w] = start[w];

    TWO_ROUNDS TWO_ROUNDS TWO_ROUNDS TWO_ROUNDS TWO_ROUNDS
    TWO_ROUNDS TWO_ROUNDS TWO_ROUNDS TWO_ROUNDS TWO_ROUNDS

    for (int w = 0; w < 16; w++)
        stream[w * get_global_size(0) + block] = x[w] + start[w];
}
