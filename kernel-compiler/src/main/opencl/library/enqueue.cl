// The kernels' half of device enqueue (OpenCL C 2.0, section 6.13.17). The host's half, dev.heterodyne.hsa.enqueue,
// has a class for each structure here. A queue or an event is a number in the low 32 bits of a handle.
#include "library.h"

#define MAX_QUEUES 256
#define MAX_EVENTS (1 << 16)
#define SLOTS (2 * MAX_EVENTS)
#define MARKER (-1)
#define NO_EVENT (-1)
#define TIMES_KNOWN 1

// A pending event's status: that of a command, of a user event, and of a user event that the host wants to hear of.
enum { RUNNING = 1, UNSET, AWAITED };

typedef struct {
    uint max_group_size, local_bytes, compute_units, uniform_groups, default_queue, count;
    long room[MAX_QUEUES];
} Queues;

// The program's references count as one hold. A command has a hold on its own event and on each that it waits for.
typedef struct {
    int handle, holds, references, status, site, next_set;
    ulong capture, times[2];
} Event;

typedef struct {
    int live;
    ulong tried;
    Event slots[SLOTS];
} Events;

typedef struct {
    Queues queues;
    Events events;
} Family;

// The block's arguments follow, and then the wait list.
typedef struct {
    uint bytes, block, queue, site, event, waits, dimensions, grid[3], group[3], flags;
    ulong offset[3];
} Request;

typedef struct {
    ulong used;
    int last_set;
    ulong requests[];
} Outbox;

// The compiler supplies these: the two hidden arguments, the number of the caller's line, and whether it has -g.
global Family *__enqueue_family(void);
global Outbox *__enqueue_outbox(void);
uint __enqueue_site(void);
int __enqueue_is_detailed(void);

#define QUEUES (&__enqueue_family()->queues)
#define EVENTS (&__enqueue_family()->events)

// ---- Ranges

// Clang copies an ndrange_t in words of 32 bits. If all else does too, it never needs memory.
typedef uint __attribute__((may_alias)) Word;

static void put(private size_t *field, size_t value) {
    ((private Word *)field)[0] = value;
    ((private Word *)field)[1] = value >> 32;
}

static size_t get(private const size_t *field) {
    return ((private const Word *)field)[0] | (size_t)((private const Word *)field)[1] << 32;
}

static void describe(private ndrange_t *range, uint dimensions, private const size_t *offset,
                     private const size_t *grid, private const size_t *group) {
    range->workDimension = dimensions;
#pragma unroll
    for (uint d = 0; d < 3; d++) {
        put(&range->globalWorkOffset[d], offset && d < dimensions ? offset[d] : 0);
        put(&range->globalWorkSize[d], d < dimensions ? grid[d] : 1);
        put(&range->localWorkSize[d], group && d < dimensions ? group[d] : 0);
    }
}

#define RANGE(dimensions, offset, grid, group) \
    { ndrange_t range; describe(&range, dimensions, offset, grid, group); return range; }
#define SIZES private const size_t *

BUILTIN ndrange_t ndrange_1D(size_t grid) RANGE(1, NULL, &grid, NULL)
BUILTIN ndrange_t ndrange_1D(size_t grid, size_t group) RANGE(1, NULL, &grid, &group)
BUILTIN ndrange_t ndrange_1D(size_t offset, size_t grid, size_t group) RANGE(1, &offset, &grid, &group)
BUILTIN ndrange_t ndrange_2D(SIZES grid) RANGE(2, NULL, grid, NULL)
BUILTIN ndrange_t ndrange_2D(SIZES grid, SIZES group) RANGE(2, NULL, grid, group)
BUILTIN ndrange_t ndrange_2D(SIZES offset, SIZES grid, SIZES group) RANGE(2, offset, grid, group)
BUILTIN ndrange_t ndrange_3D(SIZES grid) RANGE(3, NULL, grid, NULL)
BUILTIN ndrange_t ndrange_3D(SIZES grid, SIZES group) RANGE(3, NULL, grid, group)
BUILTIN ndrange_t ndrange_3D(SIZES offset, SIZES grid, SIZES group) RANGE(3, offset, grid, group)

typedef struct {
    uint dimensions;
    ulong offset[3], grid[3], group[3];
} Shape;

static uint highest_bit(uint x) { return 0x80000000u >> clz(x | 1); }

// A kernel is translated once for each group size, so there are few choices, and the last group may be partly empty.
static void choose_groups(private Shape *shape) {
    ulong items = min(shape->grid[0] * shape->grid[1], (ulong)INT_MAX) * shape->grid[2];
    ulong groups_wanted = 4 * QUEUES->compute_units;
    uint left = items >= 256 * groups_wanted ? 256 : items >= 64 * groups_wanted ? 64 : 16;
    left = min(left, highest_bit(QUEUES->max_group_size));
#pragma unroll
    for (uint d = 0; d < 3; d++) {
        uint grid = shape->grid[d];
        uint most = d == 0 && grid > 1 ? max(highest_bit(grid), 16u) : highest_bit(grid);
        uint group = min(left, QUEUES->uniform_groups ? highest_bit(grid & -grid) : most);
        shape->group[d] = group;
        left >>= 31 - clz(group);
    }
}

// Pads a range to three dimensions, gives it groups if it has none, and says whether it is valid. An empty one is.
static bool resolve(private const ndrange_t *range, private Shape *shape) {
    uint dimensions = shape->dimensions = range->workDimension;
    bool valid = dimensions - 1 < 3, grouped = false;
#pragma unroll
    for (uint d = 0; d < 3; d++) {
        ulong offset = shape->offset[d] = d < dimensions ? get(&range->globalWorkOffset[d]) : 0;
        ulong grid = shape->grid[d] = d < dimensions ? get(&range->globalWorkSize[d]) : 1;
        shape->group[d] = d < dimensions ? get(&range->localWorkSize[d]) : 1;
        valid &= grid <= UINT_MAX && offset + grid >= offset;
        grouped |= d < dimensions && shape->group[d] != 0;
    }
    if (!grouped) {
        choose_groups(shape);
        return valid;
    }
    ulong items = 1;
#pragma unroll
    for (uint d = 0; d < 3; d++) {
        valid &= shape->group[d] - 1 < QUEUES->max_group_size;
        if (QUEUES->uniform_groups && valid) valid = (uint)shape->grid[d] % (uint)shape->group[d] == 0;
        items *= shape->group[d];
    }
    return valid && items <= QUEUES->max_group_size;
}

// ---- Queries. No block has lower limits than the device, and a sub-group is the whole work-group.

uint __enqueue_group_limit(void) { return QUEUES->max_group_size; }

uint __enqueue_group_multiple(void) { return min(QUEUES->max_group_size, 16u); }

uint __enqueue_sub_group_count(private const ndrange_t *range) {
    Shape shape;
    return resolve(range, &shape);
}

uint __enqueue_sub_group_size(private const ndrange_t *range) {
    Shape shape;
    return resolve(range, &shape) ? shape.group[0] * shape.group[1] * shape.group[2] : 0;
}

ulong default_queue(void) __asm__("_Z17get_default_queuev");
ulong default_queue(void) { return QUEUES->default_queue; }

// What CLK_NULL_QUEUE and CLK_NULL_EVENT stand for; see Dialect.java.
long null_queue(void) __asm__("__null_queue");
long null_queue(void) { return 0; }
long null_event(void) __asm__("__null_event");
long null_event(void) { return NO_EVENT; }

// ---- Events

static global Event *slot_of(int handle) { return &EVENTS->slots[handle & (SLOTS - 1)]; }

static bool exists(int handle) { return handle > 0 && slot_of(handle)->handle == handle && slot_of(handle)->holds > 0; }

// Handles count up, so a stale one differs from that of its slot. At least half the slots are free.
SHARED int new_event(int status, int holds, uint site) {
    if (atomic_inc(&EVENTS->live) < MAX_EVENTS) {
        for (int tries = 0; tries < 2 * SLOTS; tries++) {
            int handle = (atom_inc(&EVENTS->tried) & 0x1fffffff) | 0x20000000;
            global Event *event = slot_of(handle);
            if (atomic_cmpxchg(&event->holds, 0, holds) == 0) {
                event->handle = handle;
                event->references = 1;
                event->status = status;
                event->site = site;
                event->capture = 0;
                return handle;
            }
        }
    }
    atomic_dec(&EVENTS->live);
    return NO_EVENT;
}

long user_event(void) __asm__("_Z17create_user_eventv");
long user_event(void) { return new_event(UNSET, 1, __enqueue_site()); }

bool is_valid(ulong handle) __asm__("_Z14is_valid_event12ocl_clkevent");
bool is_valid(ulong handle) { return exists(handle) && slot_of(handle)->references > 0; }

void retain(ulong handle) __asm__("_Z12retain_event12ocl_clkevent");
void retain(ulong handle) {
    if (!exists(handle)) {
        __report_misuse("retain_event was given an invalid event");
    } else if (atomic_inc(&slot_of(handle)->references) == 0) {
        atomic_inc(&slot_of(handle)->holds);
    }
}

void release(ulong handle) __asm__("_Z13release_event12ocl_clkevent");
void release(ulong handle) {
    if (!is_valid(handle)) {
        __report_misuse("release_event was given an invalid event");
    } else if (atomic_dec(&slot_of(handle)->references) == 1 && atomic_dec(&slot_of(handle)->holds) == 1) {
        atomic_dec(&EVENTS->live);
    }
}

void set_status(ulong handle, int status) __asm__("_Z21set_user_event_status12ocl_clkeventi");
void set_status(ulong handle, int status) {
    global Event *event = slot_of(handle);
    if (status > CL_COMPLETE) {
        __report_misuse("set_user_event_status was given a status that is neither CL_COMPLETE nor negative");
        return;
    }
    int before = exists(handle) ? atomic_cmpxchg(&event->status, UNSET, status) : CL_COMPLETE;
    if (before == AWAITED && atomic_cmpxchg(&event->status, AWAITED, status) == AWAITED) {
        event->next_set = atomic_xchg(&__enqueue_outbox()->last_set, (int)handle);
    } else if (before != UNSET) {
        __report_misuse("set_user_event_status was given an event that is invalid, already set, or no user event");
    }
}

// Whoever comes second, this or the command's completion, writes the times.
void capture(ulong handle, int name, global ulong *times)
    __asm__("_Z28capture_event_profiling_info12ocl_clkeventiPU3AS1v");
void capture(ulong handle, int name, global ulong *times) {
    global Event *event = slot_of(handle);
    if (!exists(handle) || event->status >= UNSET) {
        __report_misuse("capture_event_profiling_info was given no valid event of a command");
    } else if (name != CLK_PROFILING_COMMAND_EXEC_TIME) {
        __report_misuse("capture_event_profiling_info was given a name other than CLK_PROFILING_COMMAND_EXEC_TIME");
    } else if (atom_cmpxchg(&event->capture, 0, (ulong)times) == TIMES_KNOWN) {
        times[0] = event->times[0];
        times[1] = event->times[1];
    }
}

// ---- Commands

static int refusal(int cause) { return __enqueue_is_detailed() ? cause : CLK_ENQUEUE_FAILURE; }

static bool is_queue(uint queue) { return queue - 1 < QUEUES->count; }

static bool is_wait_list(uint waits, const ulong *list) {
    bool valid = (waits == 0) == (list == NULL);
    for (uint i = 0; i < waits && valid; i++) valid = exists(list[i]);
    return valid;
}

// Returns where in the outbox the request is, or a negative error. The caller fills in the shape and the arguments.
static long submit(uint queue, int block, uint argument_bytes, uint waits, const ulong *list, ulong *result) {
    long bytes = (sizeof(Request) + argument_bytes + waits * sizeof(int) + 7) & -8;
    global long *room = &QUEUES->room[queue - 1];
    bool fits = atom_add(room, -bytes) >= bytes;
    int event = fits && result ? new_event(RUNNING, 2, 0) : 0;
    if (!fits || event == NO_EVENT) {
        atom_add(room, bytes);
        return refusal(fits ? CLK_EVENT_ALLOCATION_FAILURE : CLK_DEVICE_QUEUE_FULL);
    }
    long at = sizeof(Outbox) + atom_add(&__enqueue_outbox()->used, bytes);
    global Request *request = (global Request *)((global char *)__enqueue_outbox() + at);
    request->bytes = bytes;
    request->block = block;
    request->queue = queue;
    request->site = __enqueue_site();
    request->event = event;
    request->waits = waits;
    global int *awaited = (global int *)((global char *)(request + 1) + argument_bytes);
    for (uint i = 0; i < waits; i++) {
        awaited[i] = list[i];
        atomic_inc(&slot_of(list[i])->holds);
    }
    // Last, since it may be an element of the list.
    if (result) *result = event;
    return at;
}

int marker(ulong queue, uint waits, const ulong *list, ulong *result)
    __asm__("_Z14enqueue_marker9ocl_queuejPU3AS4K12ocl_clkeventPU3AS4S0_");
int marker(ulong queue, uint waits, const ulong *list, ulong *result) {
    if (!is_queue(queue)) return refusal(CLK_INVALID_QUEUE);
    if (waits == 0 || !is_wait_list(waits, list)) return refusal(CLK_INVALID_EVENT_WAIT_LIST);
    return min(submit(queue, MARKER, 0, waits, list, result), (long)CLK_SUCCESS);
}

// All of enqueue_kernel but the block's arguments. Returns where in the outbox they belong, or a negative error.
long __enqueue_block(ulong queue, uint flags, private const ndrange_t *range, uint waits, const ulong *list,
                     ulong *result, int block, uint argument_bytes, ulong smallest_local, ulong local_bytes) {
    Shape shape;
    if (!is_queue(queue)) return refusal(CLK_INVALID_QUEUE);
    if (flags > CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP) return CLK_ENQUEUE_FAILURE;
    if (!resolve(range, &shape)) return refusal(CLK_INVALID_NDRANGE);
    if (!is_wait_list(waits, list)) return refusal(CLK_INVALID_EVENT_WAIT_LIST);
    if (smallest_local == 0) return refusal(CLK_INVALID_ARG_SIZE);
    if (local_bytes > QUEUES->local_bytes) return refusal(CLK_OUT_OF_RESOURCES);
    long at = submit(queue, block, argument_bytes, waits, list, result);
    if (at < 0) return at;
    global Request *request = (global Request *)((global char *)__enqueue_outbox() + at);
    request->dimensions = shape.dimensions;
    request->flags = flags;
#pragma unroll
    for (uint d = 0; d < 3; d++) {
        request->offset[d] = shape.offset[d];
        request->grid[d] = shape.grid[d];
        request->group[d] = shape.group[d];
    }
    return at + sizeof(Request);
}
