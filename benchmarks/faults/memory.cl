#include "faults.h"

constant int TABLE[4] = {1, 2, 3, 4};
typedef struct { int first[2], last; } Record;
typedef struct __attribute__((packed)) { char tag; int value; } Packed;

KERNEL(write_past_the_end) { out[ID + EITHER(1, 0)] = 1; } //! out-of-bounds
KERNEL(read_before_the_start) { out[ID] = in[ID - EITHER(1, 0)]; } //! out-of-bounds
KERNEL(guard_off_by_one) { if (ID + 1 EITHER(<=, <) n) out[ID] = in[ID + 1]; } //! out-of-bounds
KERNEL(far_into_another_buffer) { out[ID] = in[ID + EITHER(1024, 0)]; } //! out-of-bounds
KERNEL(unused_read) { int unused = in[ID + EITHER(n, 0)]; out[ID] = 1; } //! out-of-bounds
KERNEL(read_times_zero) { out[ID] = 0 * in[ID + EITHER(n, 0)]; } //! out-of-bounds
KERNEL(vector_straddles_the_end) { out[ID] = vload4(0, in + EITHER(5, 4)).x; } //! out-of-bounds
KERNEL(vector_store_past_the_end) { if (ID == 0) vstore4((int4)1, EITHER(2, 1), out); } //! out-of-bounds
KERNEL(atomic_past_the_end) { atomic_inc(&out[EITHER(n, n - 1)]); } //! out-of-bounds
KERNEL(constant_past_the_end) { out[ID] = TABLE[ME + EITHER(1, 0)]; } //! out-of-bounds
KERNEL(local_argument_past_the_end) { tile[EITHER(ID, ME)] = 1; } //! out-of-bounds
KERNEL(result_of_a_built_in_past_the_end) { fract(1.5f, (global float *)out + ID + EITHER(1, 0)); } //! out-of-bounds

KERNEL(local_into_its_neighbour) {
    local int a[4], b[4];
    b[ME] = 2;
    barrier(LOCAL);
    a[ME + EITHER(1, 0)] = 1; //! out-of-bounds
}

KERNEL(private_into_its_neighbour) {
    int a[4] = {0}, b[4] = {0};
    a[ME + EITHER(1, 0)] = 1; //! out-of-bounds
    out[ID] = a[0] + b[ME];
}

KERNEL(member_into_its_neighbour) {
    Record record = {{1, 2}, 3};
    out[ID] = record.first[ME % EITHER(3, 2)]; //! out-of-bounds
}

KERNEL(row_into_the_next) {
    int grid[2][2] = {{1, 2}, {3, 4}};
    out[ID] = grid[0][ME % EITHER(3, 2)]; //! out-of-bounds
}

KERNEL(private_at_a_fixed_index) {
    int a[4] = {1, 2, 3, 4}, index = EITHER(4, 3);
    out[ID] = a[index]; //! out-of-bounds
}

int sum(const int *values, int count) {
    int total = 0;
    for (int i = 0; i < count; i++)
        total += values[i]; //! out-of-bounds in private_through_a_call
    return total;
}

KERNEL(private_through_a_call) {
    int a[2] = {1, 2}, b[2] = {3, 4};
    out[ID] = sum(a, EITHER(3, 2)) + sum(b, 2);
}

KERNEL(structure_copied_past_the_end) {
    Record record = {{1, 2}, 3};
    if (ID == 0)
        ((global Record *)out)[EITHER(2, 1)] = record; //! out-of-bounds
}

KERNEL(asynchronous_copy_too_long) {
    event_t copied = async_work_group_copy(tile, in, EITHER(5, 4), 0); //! out-of-bounds
    wait_group_events(1, &copied);
}

KERNEL(null_argument) { out[ID] = EITHER(none, in)[ID]; } //! null-pointer

KERNEL(null_chosen_while_running) {
    global int *p = in[ID] == EITHER(3, 30) ? 0 : out;
    p[ID] = 1; //! null-pointer
}

KERNEL(misaligned_scalar) { out[ID] = *(global int *)((global char *)in + EITHER(2, 4)); } //! misaligned
KERNEL(misaligned_vector) { out[ID] = (*(global int4 *)(in + EITHER(1, 4))).y; } //! misaligned
KERNEL(misaligned_atomic) { atomic_inc((global int *)((global char *)out + EITHER(1, 4))); } //! misaligned

KERNEL(packed_member_taken_as_plain) {
    global Packed *packed = (global Packed *)in;
    out[ID] = EITHER(*(global int *)((global char *)packed + 1), packed->value); //! misaligned
}

KERNEL(write_to_a_read_only_buffer) { EITHER(in, out)[ID] = 1; } //! access-flags
KERNEL(read_of_a_write_only_buffer) { out[ID] = EITHER(sink, in)[ID]; } //! access-flags

KERNEL(pointer_outlives_its_block) {
    int outer = 1, *p;
    {
        int inner = 2;
        p = EITHER(&inner, &outer);
    }
    out[ID] = *p; //! ended-scope
}

int *address_of_a_copy(int *given) {
    int own = *given, *p = EITHER(&own, given);
    return p;
}

KERNEL(pointer_outlives_its_call) {
    int value = ID;
    *address_of_a_copy(&value) = 1; //! ended-scope
    out[ID] = value;
}

KERNEL(past_a_row_of_unions) {
    struct { union { short half_word; int word; } cells[2]; int after[2]; } record = {0};
    out[ID] = record.cells[ME % EITHER(3, 2)].half_word; //! out-of-bounds
}
