#include "faults.h"

KERNEL(barrier_for_some) { if (EITHER(ME, ID) < EITHER(2, 4)) barrier(LOCAL); } //! barrier-divergence

KERNEL(return_before_a_barrier) {
    if (ID >= EITHER(6, n))
        return;
    barrier(LOCAL); //! barrier-divergence
}

KERNEL(a_barrier_in_each_arm) {
    if (EITHER(ME == 0, ID < 4))
        barrier(LOCAL);
    else
        barrier(LOCAL); //! barrier-divergence
}

KERNEL(loop_of_varying_length) {
    for (int i = 0; i <= EITHER(ME, ID / 4); i++)
        barrier(LOCAL); //! barrier-divergence
}

KERNEL(wait_by_one_work_item) {
    event_t copied = async_work_group_copy(tile, in, 4, 0); //! misuse
    if (EITHER(ME == 0, 1))
        wait_group_events(1, &copied); //! barrier-divergence
}

KERNEL(copy_by_one_work_item) {
    event_t copied = 0;
    if (EITHER(ME == 0, 1))
        copied = async_work_group_copy(tile, in, 4, 0); //! barrier-divergence
    wait_group_events(1, &copied);
}

KERNEL(copy_with_different_arguments) {
    event_t copied = async_work_group_copy(tile, in + EITHER(ME, 1), 4, 0); //! barrier-divergence
    wait_group_events(1, &copied);
}

KERNEL(copy_never_waited_for) {
    event_t copied = async_work_group_copy(tile, in, 4, 0); //! misuse
    ONLY_IF_RIGHT(wait_group_events(1, &copied));
}
