#include "faults.h"

#define FLAG ((global atomic_int *)out)
#define DEVICE memory_scope_device
#define GROUP memory_scope_work_group
#define RELAXED memory_order_relaxed
#define RELEASE memory_order_release
#define ACQUIRE memory_order_acquire

// Work-item 0 writes out[1] and raises a flag, and the reader looks at out[1] if it sees the flag.
#define MESSAGE(reader, send, receive) if (ID == 0) { out[1] = 1; send; } else if (ID == reader && (receive)) sink[0] = out[1]

KERNEL(message_sent_relaxed) {
    MESSAGE(7, atomic_store_explicit(FLAG, 1, EITHER(RELAXED, RELEASE), DEVICE), atomic_load(FLAG)); //! data-race
}

KERNEL(message_received_relaxed) {
    MESSAGE(7, atomic_store(FLAG, 1), atomic_load_explicit(FLAG, EITHER(RELAXED, ACQUIRE), DEVICE)); //! data-race
}

KERNEL(message_in_too_narrow_a_scope) {
    MESSAGE(EITHER(7, 3), atomic_store_explicit(FLAG, 1, RELEASE, GROUP), atomic_load_explicit(FLAG, ACQUIRE, GROUP)); //! data-race
}

bool receive(global atomic_int *flag, bool fenced) {
    bool seen = atomic_load_explicit(flag, RELAXED, DEVICE);
    if (fenced)
        atomic_work_item_fence(GLOBAL, ACQUIRE, DEVICE);
    return seen;
}

KERNEL(message_with_one_fence_of_two) {
    MESSAGE(7, (atomic_work_item_fence(GLOBAL, RELEASE, DEVICE), atomic_store_explicit(FLAG, 1, RELAXED, DEVICE)), receive(FLAG, EITHER(false, true))); //! data-race
}

KERNEL(write_after_the_release) {
    if (ID == 0) {
        ONLY_IF_RIGHT(out[1] = 1);
        atomic_store(FLAG, 1);
        EITHER(out[1] = 1, );
    } else if (ID == 7 && atomic_load(FLAG)) {
        sink[0] = out[1]; //! data-race
    }
}

KERNEL(counter_in_too_narrow_a_scope) { atomic_fetch_add_explicit(FLAG, 1, RELAXED, EITHER(GROUP, DEVICE)); } //! data-race

KERNEL(lock_released_relaxed) {
    while (atomic_exchange_explicit(FLAG, 1, ACQUIRE, DEVICE)) {}
    out[1]++; //! data-race
    atomic_store_explicit(FLAG, 0, EITHER(RELAXED, RELEASE), DEVICE);
}

KERNEL(last_group_adds_up) {
    fresh[ID] = ID;
    barrier(EITHER(LOCAL, GLOBAL));
    if (ME == 0 && atomic_fetch_add(FLAG, 1) == get_num_groups(0) - 1)
        for (int i = 0; i < n; i++)
            out[1] += fresh[i]; //! data-race
}

KERNEL(message_passed_on_by_a_third) {
    if (ID == 0) {
        out[2] = 1;
        atomic_store(FLAG, 1);
    } else if (ID == 4 && atomic_load(FLAG)) {
        atomic_store_explicit(FLAG + 1, 1, EITHER(RELAXED, RELEASE), DEVICE);
    } else if (ID == 7 && atomic_load(FLAG + 1)) {
        sink[0] = out[2]; //! data-race
    }
}

KERNEL(child_overlaps_its_parent) {
    if (ID == 0)
        enqueue_kernel(get_default_queue(), EITHER(CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP, CLK_ENQUEUE_FLAGS_WAIT_KERNEL),
                       ndrange_1D(1), ^{ sink[0] = out[7]; }); //! data-race
    out[ID] = 1;
}

KERNEL(child_reads_what_follows_its_enqueuing) {
    if (ID == 0) {
        out[0] = 1;
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ sink[0] = out[EITHER(1, 0)]; }); //! data-race
    } else {
        out[ID] = 1;
    }
}

KERNEL(children_without_an_event) {
    if (ID == 0) {
        clk_event_t first;
        queue_t queue = get_default_queue();
        enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 0, NULL, &first, ^{ out[0] = 1; });
        enqueue_kernel(queue, CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), EITHER(0, 1), EITHER(NULL, &first), NULL,
                       ^{ out[0] = 2; }); //! data-race
        release_event(first);
    }
}

KERNEL(device_event_released_twice) {
    if (ID == 0) {
        clk_event_t event = create_user_event();
        set_user_event_status(event, CL_COMPLETE);
        release_event(event);
        EITHER(release_event(event), ); //! misuse
    }
}

KERNEL(reduction_by_some) { if (EITHER(ME > 0, 1)) out[ID] = work_group_reduce_add(ID); } //! barrier-divergence

int third(const int *p) { return p[2]; } //! out-of-bounds in generic_pointer_past_the_end

KERNEL(generic_pointer_past_the_end) {
    int own[EITHER(2, 3)] = {1, 2}, beside[4] = {0};
    out[ID] = third(own) + third(beside) + third(in);
}

KERNEL(first_group_waits_for_the_last) {
    if (ID == 7) {
        out[1] = 1;
        atomic_store_explicit(FLAG, 1, EITHER(RELAXED, RELEASE), DEVICE);
    } else if (ID == 0) {
        while (!atomic_load(FLAG)) {}
        sink[0] = out[1]; //! data-race
    }
}

KERNEL(first_group_waits_on_a_volatile) {
    if (ID == 7)
        atomic_store(FLAG, 1); //! data-race
    else if (ID == 0)
        while (!EITHER(*(volatile global int *)out, atomic_load(FLAG))) {}
}
