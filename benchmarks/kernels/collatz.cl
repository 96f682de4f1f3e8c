__kernel void collatz(__global uint *steps, ulong first) {
    size_t i = get_global_id(0);
    ulong value = first + i;
    uint count = 0;
    while (value != 1) {
        if (value % 2 == 0)
            value /= 2;
        else
            value = 3 * value + 1;
        count++;
    }
    steps[i] = count;
}
