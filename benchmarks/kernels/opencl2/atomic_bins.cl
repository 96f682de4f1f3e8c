// Counts the values of each bin in global memory, and finds each bin's greatest.
kernel void atomic_bins(global atomic_uint *counts, global atomic_uint *greatest, global const uint *in, uint bins) {
    uint value = in[get_global_id(0)];
    atomic_fetch_add_explicit(&counts[value % bins], 1, memory_order_relaxed, memory_scope_device);
    atomic_fetch_max(&greatest[value % bins], value);
}
