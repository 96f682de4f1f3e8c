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

KERNEL(one_of_two_copies_waited_for) {
    event_t copied[2];
    copied[0] = async_work_group_copy(tile, in, 2, 0);
    copied[1] = async_work_group_copy(tile + 2, in, 2, 0); //! misuse
    wait_group_events(EITHER(1, 2), copied);
}

KERNEL(wait_for_different_events) {
    event_t copied[2];
    copied[0] = async_work_group_copy(tile, in, 2, 0);
    copied[1] = async_work_group_copy(tile + 2, in, 2, 0);
    wait_group_events(1, copied + EITHER(ME % 2, 0)); //! barrier-divergence
    wait_group_events(1, copied + EITHER(1 - ME % 2, 1));
}

KERNEL(wait_for_no_copy) {
    event_t copied = 0;
    for (int i = 0; i < EITHER(0, n / 4); i++)
        copied = async_work_group_copy(tile + i, in + i, 1, copied);
    wait_group_events(1, &copied); //! misuse
}
