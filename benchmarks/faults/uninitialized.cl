#include "faults.h"

typedef struct { char tag; int value; } Padded;

KERNEL(branch_on_a_variable) {
    int flag ONLY_IF_RIGHT(= 0);
    if (flag) //! uninitialized
        out[ID] = 1;
}

KERNEL(branch_that_does_nothing) {
    int flag ONLY_IF_RIGHT(= 0);
    if (flag > 3) {} //! uninitialized
}

KERNEL(index_in_a_variable) {
    uint index ONLY_IF_RIGHT(= 0);
    out[ID] = in[index % 8]; //! uninitialized
}

KERNEL(set_on_one_path_only) {
    int value;
    if (ID < EITHER(7, n))
        value = ID;
    out[ID] = value; //! uninitialized
}

KERNEL(sum_never_cleared) {
    float sum ONLY_IF_RIGHT(= 0);
    for (int i = 0; i < n; i++)
        sum += in[i];
    out[ID] = sqrt(sum); //! uninitialized
}

KERNEL(variable_of_a_loop_starts_afresh) {
    for (int i = 0; i < 2; i++) {
        int value;
        if (EITHER(i == 0, 1))
            value = 1;
        out[ID] = value; //! uninitialized
    }
}

KERNEL(array_filled_in_part) {
    int a[4];
    for (int i = 0; i < EITHER(3, 4); i++)
        a[i] = i;
    out[ID] = a[ME]; //! uninitialized
}

KERNEL(local_memory_filled_in_part) {
    if (ME < EITHER(3, 4))
        tile[ME] = 1;
    barrier(LOCAL);
    out[ID] = tile[3 - ME]; //! uninitialized
}

KERNEL(local_memory_of_the_group_before) {
    if (EITHER(ID < 4, 1))
        tile[ME] = 1;
    out[ID] = tile[ME]; //! uninitialized
}

KERNEL(buffer_that_nothing_wrote) { ONLY_IF_RIGHT(fresh[ID] = 1); out[ID] = fresh[ID]; } //! uninitialized
KERNEL(atomic_on_a_fresh_buffer) { atomic_inc(EITHER(fresh, out)); } //! uninitialized
KERNEL(loop_bound_from_a_fresh_buffer) { for (int i = 0; i < EITHER(fresh, in)[0]; i++) out[ID]++; } //! uninitialized

KERNEL(lane_of_a_vector) {
    int4 v;
    v.xy = (int2)(1, 2);
    if (ID == 0)
        *(global int4 *)sink = v;
    out[ID] = v.EITHER(z, y); //! uninitialized
}

KERNEL(member_of_a_structure) {
    Padded a, b;
    a.tag = 1;
    ONLY_IF_RIGHT(a.value = 2);
    b = a;
    out[ID] = b.value; //! uninitialized
}

KERNEL(whole_structure) {
    Padded record;
    ONLY_IF_RIGHT(record.tag = 1; record.value = 2);
    if (ID == 0)
        *(global Padded *)out = record; //! uninitialized
}

KERNEL(padding_read_back) {
    Padded record;
    record.tag = 1;
    record.value = 2;
    if (ID == 0) {
        *(global Padded *)out = record;
        sink[0] = ((global char *)out)[EITHER(1, 0)]; //! uninitialized
    }
}

KERNEL(half_of_a_word) {
    int word;
    word = (word & ~0xffff) | ID;
    out[ID] = word & EITHER(0x1ffff, 0xffff); //! uninitialized
}

void set_if(int *result, bool wanted) {
    if (wanted)
        *result = 1;
}

KERNEL(result_that_a_call_left_unset) {
    int result;
    set_if(&result, EITHER(ID != 5, true));
    out[ID] = result; //! uninitialized
}
