// The kernels of enqueue.c. Each takes a zeroed buffer of 4096 ints and a number.
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

#define KERNEL(name) kernel void name(global int *out, int n)
#define QUEUE get_default_queue()
#define AFTER CLK_ENQUEUE_FLAGS_WAIT_KERNEL
#define ONE ndrange_1D(1)

typedef struct { char tag; float4 vector; short table[80]; } Mixed;

global int calls = 5;
int (^const increment)(int) = ^(int x) { return x + 1; };

KERNEL(direct) {
    int factor = n;
    int (^scale)(int) = ^(int x) { return ^{ return increment(x) * factor; }(); };
    factor = 0;
    out[0] = scale(6);
}

KERNEL(captures) {
    Mixed mixed = {.tag = -3, .vector = (float4)(1, 2, 3, 4)};
    for (int i = 0; i < 80; i++) mixed.table[i] = i * n;
    char small = n;
    bool flag = n > 0;
    double real = n / 2.0;
    long wide = (long)n << 40;
    int3 triple = (int3)(n, 2 * n, 3 * n);
    int *generic_pointer = out + 100;
    global int *end = out + 4096;
    enqueue_kernel(QUEUE, AFTER, ndrange_1D(80), ^{
        size_t i = get_global_id(0);
        out[i] = mixed.table[i] + mixed.tag + (int)mixed.vector.w;
    });
    enqueue_kernel(QUEUE, CLK_ENQUEUE_FLAGS_NO_WAIT, ONE, ^{
        generic_pointer[0] = small + flag + (int)(2 * real) + (int)(wide >> 40) + triple.z;
        end[-1] = ++calls;
    });
}

// Each group of the child reverses its numbers through two local buffers.
KERNEL(locals) {
    enqueue_kernel(QUEUE, CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP, ndrange_1D(4 * n, n), ^(local void *a, local void *b) {
        size_t i = get_local_id(0);
        ((local char *)a)[i] = i;
        ((local long16 *)b)[i] = get_group_id(0) * 100;
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_global_id(0)] = ((local char *)a)[n - 1 - i] + ((local long16 *)b)[n - 1 - i].sf;
    }, (uint)n, (uint)(n * sizeof(long16)));
}

KERNEL(ranges) {
    size_t offset[] = {10, 20, 30}, grid[] = {5, 4, 3}, group[] = {2, 3, 1};
    void (^note)(void) = ^{
        atomic_inc(out + get_work_dim());
        atomic_add(out + 3 + get_work_dim(), get_global_id(0) + get_global_id(1) + get_global_id(2));
    };
    out[0] = enqueue_kernel(QUEUE, AFTER, ndrange_1D(0), note);
    enqueue_kernel(QUEUE, AFTER, ndrange_1D(n), note);
    enqueue_kernel(QUEUE, AFTER, ndrange_2D(grid), note);
    enqueue_kernel(QUEUE, AFTER, ndrange_3D(offset, grid, group), note);
    out[7] = get_kernel_work_group_size(note);
    out[8] = get_kernel_preferred_work_group_size_multiple(note);
    ndrange_t grouped = ndrange_2D(grid, group), plain = ndrange_1D(n);
    out[9] = get_kernel_sub_group_count_for_ndrange(grouped, note);
    out[10] = get_kernel_max_sub_group_size_for_ndrange(grouped, note);
    void (^measure)(void) = ^{ out[12] = get_max_sub_group_size(); };
    out[11] = get_kernel_max_sub_group_size_for_ndrange(plain, measure);
    enqueue_kernel(QUEUE, AFTER, plain, measure);
}

void branch(global int *out, int depth) {
    atomic_inc(out);
    if (depth > 0 && enqueue_kernel(QUEUE, AFTER, ndrange_1D(2), ^{ branch(out, depth - 1); })) atomic_inc(out + 1);
}

KERNEL(tree) { branch(out, n); }

void follow(global int *out, int left) {
    out[0]++;
    if (left > 1) enqueue_kernel(QUEUE, AFTER, ONE, ^{ follow(out, left - 1); });
}

KERNEL(chain) { follow(out, n); }

// The digits are appended in an order that only the events explain. The first child's event covers its descendants.
KERNEL(events) {
    clk_event_t user = create_user_event(), first, second, marker;
    enqueue_kernel(QUEUE, AFTER, ONE, 1, &user, &first, ^{
        out[0] = out[0] * 10 + 2;
        enqueue_kernel(QUEUE, AFTER, ONE, ^{
            enqueue_kernel(QUEUE, AFTER, ONE, ^{ out[0] = out[0] * 10 + 3; });
        });
    });
    capture_event_profiling_info(first, CLK_PROFILING_COMMAND_EXEC_TIME, out + 8);
    clk_event_t both[] = {user, first};
    enqueue_marker(QUEUE, 2, both, &marker);
    enqueue_kernel(QUEUE, AFTER, ONE, 1, &marker, &second, ^{ out[0] = out[0] * 10 + 4; });
    enqueue_kernel(QUEUE, AFTER, ONE, 1, &second, NULL, ^{
        capture_event_profiling_info(second, CLK_PROFILING_COMMAND_EXEC_TIME, out + 12);
        release_event(second);
    });
    retain_event(user);
    enqueue_kernel(QUEUE, AFTER, ONE, ^{
        out[0] = 1;
        set_user_event_status(user, CL_COMPLETE);
        release_event(user);
    });
    out[1] = is_valid_event(user) + 2 * is_valid_event(CLK_NULL_EVENT) + 4 * (QUEUE != CLK_NULL_QUEUE);
    release_event(user);
    release_event(first);
    release_event(marker);
}

KERNEL(recycles_events) {
    for (int i = 0; i < n; i++) {
        clk_event_t event = create_user_event();
        out[0] += is_valid_event(event);
        release_event(event);
        out[1] += is_valid_event(event);
    }
}

kernel void other_queue(global int *out, int n, queue_t other) {
    out[1] = enqueue_kernel(other, AFTER, ONE, ^{ enqueue_kernel(other, AFTER, ONE, ^{ out[0] = n; }); });
    out[2] = enqueue_kernel(QUEUE, AFTER, ONE, ^{ out[3] = 1; });
}

// The pointers are to the host's plain memory. One is an argument, and the other is found there.
kernel void handles(global int *global *found, read_only image2d_t image, sampler_t sampler, write_only pipe int sink) {
    global int *plain = *found;
    enqueue_kernel(QUEUE, AFTER, ndrange_1D(2), ^{
        int i = get_global_id(0), pixel = read_imagei(image, sampler, (int2)(5 * i, 0)).x;
        plain[i] = pixel + get_image_width(image) + write_pipe(sink, &pixel) + get_pipe_max_packets(sink);
        found[1] = plain;
    });
}

KERNEL(prints) {
    enqueue_kernel(QUEUE, AFTER, ONE, ^{
        enqueue_kernel(QUEUE, AFTER, ONE, ^{ printf("grandchild %d\n", n); });
    });
}

KERNEL(refusals) {
    void (^nothing)(void) = ^{};
    void (^scratch)(local void *) = ^(local void *memory) {};
    clk_event_t stale = create_user_event(), result;
    release_event(stale);
    queue_t none = CLK_NULL_QUEUE;
    out[0] = enqueue_kernel(none, AFTER, ONE, nothing);
    out[1] = enqueue_kernel(QUEUE, AFTER, ndrange_1D(1 << 20, 1 << 20), nothing);
    out[2] = enqueue_kernel(QUEUE, AFTER, ONE, 1, &stale, NULL, nothing);
    out[3] = enqueue_kernel(QUEUE, AFTER, ONE, 1, NULL, NULL, nothing);
    out[4] = enqueue_kernel(QUEUE, AFTER, ONE, scratch, 0u);
    out[5] = enqueue_kernel(QUEUE, AFTER, ONE, scratch, 1u << 30);
    out[6] = enqueue_marker(QUEUE, 0, NULL, &result);
    for (int i = 0; i < n; i++) out[10] += is_valid_event(create_user_event());
    out[7] = enqueue_kernel(QUEUE, AFTER, ONE, 0, NULL, &result, nothing);
    out[11] = create_user_event() == CLK_NULL_EVENT;
    while ((out[8] = enqueue_kernel(QUEUE, AFTER, ONE, ^{ atomic_inc(out + 13); })) == CLK_SUCCESS) out[12]++;
    out[9] = enqueue_kernel(QUEUE, AFTER, ndrange_1D(1ul << 32), nothing);
}

// Two work-items of three enqueue. Each place ends up with its child's number or with the error.
KERNEL(fan) {
    enqueue_kernel(QUEUE, AFTER, ndrange_1D(n), ^{
        int i = get_global_id(0);
        if (i % 3) {
            int status = enqueue_kernel(QUEUE, AFTER, ONE, ^{ out[i] += i; });
            out[i] = status;
        }
    });
}

KERNEL(uneven) { out[0] = enqueue_kernel(QUEUE, AFTER, ndrange_1D(n, 2), ^{ atomic_inc(out + 1); }); }

#line 1000
KERNEL(never_set) {
    clk_event_t user = create_user_event();
    enqueue_kernel(QUEUE, AFTER, ONE, 1, &user, NULL, ^{ out[0] = 1; });
}

KERNEL(set_to_error) {
    clk_event_t user = create_user_event();
    enqueue_kernel(QUEUE, AFTER, ONE, 1, &user, NULL, ^{ out[0] = 1; });
    set_user_event_status(user, -7);
}

KERNEL(child_traps) {
    enqueue_kernel(QUEUE, AFTER, ONE, ^{
        enqueue_kernel(QUEUE, AFTER, ONE, ^{ __builtin_trap(); });
    });
}

KERNEL(bad_events) {
    clk_event_t user = create_user_event();
    set_user_event_status(user, CL_COMPLETE);
    set_user_event_status(user, CL_COMPLETE);
    release_event(user);
    release_event(user);
    retain_event(CLK_NULL_EVENT);
    enqueue_kernel(QUEUE, AFTER, ONE, ^{ out[n] = 1; });
}
