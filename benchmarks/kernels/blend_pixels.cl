// Mixes two RGBA images; weight runs from 0 to 256.
__kernel void blend_pixels(__global uchar4 *out, __global const uchar4 *front, __global const uchar4 *back,
                           uint weight) {
    uint i = get_global_id(0);
    uint4 mixed = convert_uint4(front[i]) * weight + convert_uint4(back[i]) * (256 - weight);
    out[i] = convert_uchar4(mixed >> 8);
}
