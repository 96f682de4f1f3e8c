package dev.heterodyne.hsa.profile;

import java.util.Locale;

/** What can be counted. An agent counts those that it has. docs/profile.md says what each means. */
public enum Counter {
    /** The line's part of the modelled cycles, summed over the units that ran it. */
    CYCLES,
    INSTRUCTIONS,
    INTEGER_INSTRUCTIONS,
    FLOAT_INSTRUCTIONS,
    MEMORY_INSTRUCTIONS,
    CONTROL_INSTRUCTIONS,
    /** A fused multiply-add is two. */
    FLOAT_OPERATIONS,
    GLOBAL_BYTES,
    CONSTANT_BYTES,
    LOCAL_BYTES,
    PRIVATE_BYTES,
    ATOMICS,
    BARRIERS,
    WAVEFRONT_INSTRUCTIONS,
    BRANCHES,
    DIVERGENT_BRANCHES,
    GLOBAL_REQUESTS,
    TRANSACTIONS,
    LOCAL_REQUESTS,
    BANK_CONFLICTS,
    L1_MISSES,
    L2_MISSES,
    /** What passes to and from main memory. */
    MEMORY_BYTES,
    TLB_MISSES,
    PAGE_FAULTS,
    PACKETS,
    SCALAR_SLOTS,
    LOAD_STORE_SLOTS,
    ARITHMETIC_SLOTS,
    STALL_CYCLES,
    MESSAGES,
    MESSAGE_BYTES;

    /** Its name in JSON, such as {@code globalBytes}. */
    public String key() {
        StringBuilder key = new StringBuilder();
        for (String word : name().split("_", -1)) {
            String lower = word.toLowerCase(Locale.ROOT);
            key.append(key.isEmpty() ? lower : word.charAt(0) + lower.substring(1));
        }
        return key.toString();
    }
}
