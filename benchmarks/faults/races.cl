#include "faults.h"

KERNEL(all_write_one_cell) { out[EITHER(0, ID)] = ID; } //! data-race
KERNEL(all_write_the_same_value) { if (EITHER(1, ID == 0)) out[0] = 1; } //! data-race
KERNEL(plain_increment) { EITHER(out[0]++, atomic_inc(out)); } //! data-race
KERNEL(groups_write_one_cell) { if (ME == 0) out[EITHER(0, ID)] = ID; } //! data-race
KERNEL(shift_in_place) { if (ID > 0) out[ID] = EITHER(out, in)[ID - 1]; } //! data-race
KERNEL(shift_the_other_way) { if (ID < 7) out[ID] = EITHER(out, in)[ID + 1]; } //! data-race
KERNEL(bytes_overlap) { ((global char *)out)[EITHER(ID / 2, ID)] = 1; } //! data-race
KERNEL(word_over_a_byte) { if (ID == 0) ((global char *)out)[EITHER(5, 3)] = 1; else out[ID] = 1; } //! data-race
KERNEL(vectors_overlap) { if (ID < 2) vstore4((int4)ID, 0, out + ID * EITHER(3, 4)); } //! data-race
KERNEL(plain_read_beside_atomics) { atomic_inc(out); if (ID == 7) sink[0] = EITHER(out[0], atomic_or(out, 0)); } //! data-race
KERNEL(plain_write_beside_atomics) { if (ID == 7) EITHER(*out = 0, atomic_xchg(out, 0)); else atomic_inc(out); } //! data-race

KERNEL(missing_barrier_before_reading) {
    tile[ME] = ID;
    ONLY_IF_RIGHT(barrier(LOCAL));
    out[ID] = tile[ME / 2]; //! data-race
}

KERNEL(missing_barrier_before_writing_again) {
    tile[ME] = ID;
    barrier(LOCAL);
    out[ID] = tile[ME < 3 ? ME + 1 : ME];
    ONLY_IF_RIGHT(barrier(LOCAL));
    tile[ME] = 0; //! data-race
}

KERNEL(barrier_names_only_global_memory) {
    tile[ME] = ID;
    barrier(EITHER(GLOBAL, LOCAL));
    out[ID] = tile[3 - ME]; //! data-race
}

KERNEL(barrier_names_only_local_memory) {
    out[ID] = ID;
    barrier(EITHER(LOCAL, GLOBAL));
    sink[ID] = out[ID ^ 1]; //! data-race
}

KERNEL(barrier_does_not_reach_other_groups) {
    out[ID] = ID;
    barrier(GLOBAL);
    if (ID >= 4)
        sink[ID] = out[ID ^ EITHER(4, 1)]; //! data-race
}

KERNEL(fence_is_no_barrier) {
    tile[ME] = ID;
    EITHER(mem_fence, barrier)(LOCAL);
    out[ID] = tile[0]; //! data-race
}

KERNEL(reduction_in_lockstep) {
    tile[ME] = in[ID];
    barrier(LOCAL);
    for (int step = 2; step > 0; step /= 2) {
        if (ME < step) tile[ME] += tile[ME + step]; //! data-race
        ONLY_IF_RIGHT(barrier(LOCAL));
    }
}

KERNEL(scan_in_place) {
    tile[ME] = in[ID];
    for (int step = 1; step < 4; step *= 2) {
        barrier(LOCAL);
        int sum = tile[ME] + (ME >= step ? tile[ME - step] : 0); ONLY_IF_RIGHT(barrier(LOCAL)); tile[ME] = sum; //! data-race
    }
}

KERNEL(counter_cleared_without_a_barrier) {
    local int count;
    if (ME == 0)
        count = 0;
    ONLY_IF_RIGHT(barrier(LOCAL));
    atomic_inc(&count); //! data-race
}

KERNEL(write_after_many_readers) {
    sink[ID] = out[0];
    if (ID == 7)
        out[EITHER(0, 1)] = 1; //! data-race
}

KERNEL(asynchronous_copy_without_a_barrier) {
    tile[ME] = 0;
    ONLY_IF_RIGHT(barrier(LOCAL));
    event_t copied = async_work_group_copy(tile, in, 4, 0); //! data-race
    wait_group_events(1, &copied);
}

KERNEL(lanes_of_one_vector) {
    global int4 *vector = (global int4 *)out;
    if (ID == 0) vector->x = 1;
    if (ID == 1) vector->y = vector->EITHER(x, z); //! data-race
}

KERNEL(read_beside_an_exchange) {
    if (ID == 0) sink[0] = out[0];
    else atomic_cmpxchg(out, EITHER(0, 5), 1); //! data-race
}

KERNEL(asynchronous_copy_not_waited_for) {
    event_t copied = async_work_group_copy(tile, in, 4, 0);
    ONLY_IF_RIGHT(wait_group_events(1, &copied));
    out[ID] = tile[0]; //! data-race
    EITHER(wait_group_events(1, &copied), );
}
