int tenfold(const int *p) { return *p * 10; }

kernel void k(global int *out, local int *shared, float x) {
    int id = get_global_id(0);
    shared[get_local_id(0)] = tenfold(&id);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = shared[3 - get_local_id(0)] + convert_int(sqrt(x));
    if (id == 0)
        printf("first\n");
}
