/* Integer hashes of 32 and 64 bits. */
#include "../catalogue.h"
#include "../data.h"

static uint32_t rotate_left(uint32_t value, int bits) { return value << bits | value >> (32 - bits); }

void describe_hash32(Job *job) {
    enum { ROUNDS = 32, SEED = 42 };
    size_t n = job_size(job, 1 << 21, 1 << 9);
    uint32_t *keys = random_bytes(n * sizeof *keys), *out = zeroed(n, sizeof *out);
    for (size_t i = 0; i < n; i++) {
        uint32_t h = SEED;
        for (uint32_t round = 0; round < ROUNDS; round++)
            h = rotate_left(h ^ rotate_left((keys[i] + round) * 0xcc9e2d51, 15) * 0x1b873593, 13) * 5 + 0xe6546b64;
        h = (h ^ h >> 16) * 0x85ebca6b;
        h = (h ^ h >> 13) * 0xc2b2ae35;
        out[i] = h ^ h >> 16;
    }
    expect_exactly(job, out, n * sizeof *out);
    pass_input(job, keys, n * sizeof *keys);
    pass_int(job, SEED);
    pass_int(job, ROUNDS);
    add_dimension(job, n, 256);
}

void describe_hash64(Job *job) {
    enum { ROUNDS = 16, BUCKETS = 1000003 };
    size_t n = job_size(job, 1 << 20, 1 << 10);
    uint64_t *keys = random_bytes(n * sizeof *keys), *hashes = zeroed(n, sizeof *hashes);
    uint32_t *buckets = zeroed(n, sizeof *buckets);
    for (size_t i = 0; i < n; i++) {
        uint64_t h = keys[i];
        for (int round = 0; round < ROUNDS; round++) {
            h += 0x9e3779b97f4a7c15;
            h = (h ^ h >> 30) * 0xbf58476d1ce4e5b9;
            h = (h ^ h >> 27) * 0x94d049bb133111eb;
            h ^= h >> 31;
        }
        hashes[i] = h;
        buckets[i] = (h >> 32) % BUCKETS;
    }
    expect_exactly(job, hashes, n * sizeof *hashes);
    expect_exactly(job, buckets, n * sizeof *buckets);
    pass_input(job, keys, n * sizeof *keys);
    pass_int(job, ROUNDS);
    pass_int(job, BUCKETS);
    add_dimension(job, n, ANY_GROUP);
}
