// Splits a range in four, again and again, with a tiny launch for each part.
void split(global uint *out, uint first, uint size, uint path) {
    uint quarter = get_global_id(0), own_first = first + quarter * (size / 4), own_path = path * 7 + quarter;
    if (size == 4)
        out[own_first] = own_path;
    else
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(4),
                       ^{ split(out, own_first, size / 4, own_path); });
}

kernel void enqueue_tree(global uint *out, uint size) {
    split(out, 0, size, 1);
}
