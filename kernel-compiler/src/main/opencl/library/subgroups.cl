// The queries and the barrier of cl_khr_subgroups. A sub-group is the whole work-group.
#include "library.h"

#pragma OPENCL EXTENSION cl_khr_subgroups : enable

BUILTIN uint get_sub_group_size(void) {
  return (uint)get_local_size(0) * (uint)get_local_size(1) * (uint)get_local_size(2);
}

BUILTIN uint get_max_sub_group_size(void) {
  return (uint)get_enqueued_local_size(0) * (uint)get_enqueued_local_size(1) * (uint)get_enqueued_local_size(2);
}

BUILTIN uint get_num_sub_groups(void) { return 1; }
BUILTIN uint get_enqueued_num_sub_groups(void) { return 1; }
BUILTIN uint get_sub_group_id(void) { return 0; }
BUILTIN uint get_sub_group_local_id(void) { return get_local_linear_id(); }

BUILTIN void sub_group_barrier(cl_mem_fence_flags flags) { work_group_barrier(flags); }
BUILTIN void sub_group_barrier(cl_mem_fence_flags flags, memory_scope scope) { work_group_barrier(flags, scope); }
