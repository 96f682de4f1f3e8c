// Replaces each element by the sum of its work-group's elements up to and including it.
kernel void running_total(global int *values, local int *sums) {
    size_t me = get_local_id(0);
    sums[me] = values[get_global_id(0)];
    for (size_t distance = 1; distance < get_local_size(0); distance *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        int before = me >= distance ? sums[me - distance] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[me] += before;
    }
    values[get_global_id(0)] = sums[me];
}
