#define GROUP 128

// The largest value that each work-group meets, and the lowest index that holds it.
__kernel void reduce_argmax(__global int *best_value, __global uint *best_index, __global const int *in, uint n) {
    __local int values[GROUP];
    __local uint indices[GROUP];
    size_t lid = get_local_id(0);

    int value = INT_MIN;
    uint index = UINT_MAX;
    for (uint i = get_global_id(0); i < n; i += get_global_size(0)) {
        if (in[i] > value) {
            value = in[i];
            index = i;
        }
    }
    values[lid] = value;
    indices[lid] = index;

    for (size_t active = GROUP / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < active) {
            int other = values[lid + active];
            if (other > values[lid] || (other == values[lid] && indices[lid + active] < indices[lid])) {
                values[lid] = other;
                indices[lid] = indices[lid + active];
            }
        }
    }
    if (lid == 0) {
        best_value[get_group_id(0)] = values[0];
        best_index[get_group_id(0)] = indices[0];
    }
}
