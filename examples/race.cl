// Reverses the elements of each work-group. It lacks a barrier, and still gives the right answer on many devices.
kernel void reverse(global int *values, local int *tile) {
    size_t me = get_local_id(0);
    tile[me] = values[get_global_id(0)];
    values[get_global_id(0)] = tile[get_local_size(0) - 1 - me];
}
