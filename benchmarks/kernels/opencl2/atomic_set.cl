// Counts distinct keys by inserting them into a lock-free hash set, which has two slots for each work-item.
kernel void prepare(global atomic_uint *distinct, global atomic_uint *slots, global const uint *keys) {
    atomic_init(&slots[2 * get_global_id(0)], 0);
    atomic_init(&slots[2 * get_global_id(0) + 1], 0);
    if (get_global_id(0) == 0)
        atomic_init(distinct, 0);
}

kernel void atomic_set(global atomic_uint *distinct, global atomic_uint *slots, global const uint *keys) {
    local atomic_uint added;
    if (get_local_id(0) == 0)
        atomic_init(&added, 0);
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    uint key = keys[get_global_id(0)], mask = 2 * get_global_size(0) - 1;
    for (uint at = key * 0x9e3779b1u >> 8;; at++) {
        uint seen = 0;
        if (atomic_compare_exchange_strong_explicit(&slots[at & mask], &seen, key, memory_order_acq_rel,
                                                    memory_order_acquire, memory_scope_device))
            atomic_fetch_add_explicit(&added, 1, memory_order_relaxed, memory_scope_work_group);
        if (seen == 0 || seen == key)
            break;
    }
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        atomic_fetch_add(distinct, atomic_load(&added));
}
