// MurmurHash3's block step over a run of consecutive keys, then its finaliser.
__kernel void hash32(__global uint *out, __global const uint *keys, uint seed, int rounds) {
    int i = get_global_id(0);
    uint h = seed;
    for (int round = 0; round < rounds; round++) {
        uint k = (keys[i] + round) * 0xcc9e2d51u;
        h ^= rotate(k, 15u) * 0x1b873593u;
        h = rotate(h, 13u) * 5 + 0xe6546b64u;
    }
    h = (h ^ (h >> 16)) * 0x85ebca6bu;
    h = (h ^ (h >> 13)) * 0xc2b2ae35u;
    out[i] = h ^ (h >> 16);
}
