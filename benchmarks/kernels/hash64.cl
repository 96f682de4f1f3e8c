// The SplitMix64 mixing function.
ulong mix64(ulong z) {
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9UL;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebUL;
    return z ^ (z >> 31);
}

__kernel void hash64(__global ulong *hashes, __global uint *buckets, __global const ulong *keys, uint rounds,
                     uint bucket_count) {
    size_t i = get_global_id(0);
    ulong h = keys[i];
    for (uint round = 0; round < rounds; ++round)
        h = mix64(h + 0x9e3779b97f4a7c15UL);
    hashes[i] = h;
    buckets[i] = (uint)(h >> 32) % bucket_count;
}
