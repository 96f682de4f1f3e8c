// The pipe functions (OpenCL C 2.0, section 6.13.16), under the names that clang gives them. docs/pipes.md has the method.
#include "library.h"

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#pragma OPENCL EXTENSION cl_khr_subgroups : enable

// One end of a pipe. Each counter counts packets since the pipe was made.
typedef struct {
  // Like `issued`, but a claim that finds no room raises it for a moment.
  atomic_ulong claimed;
  // Packets that have been given a place.
  atomic_ulong issued;
  // Packets that have been committed, in any order.
  atomic_ulong committed;
  // All before this are committed, so the other end may have their places.
  atomic_ulong published;
  // Readers and writers keep to cache lines of their own.
  ulong padding[12];
} End;

// PipeLayout.java has the host's view of this.
typedef struct {
  uint packet_bytes;
  uint capacity;
  // The ring has a power of two of places.
  uint place_mask;
  uint unused;
  // From the pipe's start to a word for each place, which describes the reservation that begins there.
  ulong records_at;
  ulong padding[13];
  End ends[2];
  uchar ring[];
} Pipe;

typedef enum { READ, WRITE } Side;

// A reservation is a side's tag over the low bits of its first packet's number. Some clangs leave it only 32 bits.
typedef ulong Reservation;
#define NUMBER_BITS 30
#define NO_RESERVATION 0
#define TAG(side) (((side) + 1u) << NUMBER_BITS)

// Only a pipe whose counters a stray write has damaged keeps a claim undecided for this long.
#define MOST_ATTEMPTS (1 << 24)

#define FAILED (-1)

static ulong add(global atomic_ulong *counter, ulong count, memory_order order) {
  return atomic_fetch_add_explicit(counter, count, order, memory_scope_device);
}

// An atomic load in a loop would tell the planner that work-items may wait for each other, and cost the kernel its SIMD.
static ulong peek(global atomic_ulong *counter) { return add(counter, 0, memory_order_acquire); }

static ulong watch(global atomic_ulong *counter) {
  return atomic_load_explicit(counter, memory_order_acquire, memory_scope_device);
}

static bool fits(global Pipe *p, uint packet_bytes) {
  if (p->packet_bytes == packet_bytes) return true;
  __report_misuse("the pipe was created with another packet size, so the call failed");
  return false;
}

// Whether the side may have `count` more packets. If so, the caller must issue them.
static bool claim(global Pipe *p, Side side, uint count) {
  global End *end = &p->ends[side];
  ulong slack = side == WRITE ? p->capacity : 0;
  bool granted, undecided;
  uint attempts = 0;
  do {
    ulong claimed = peek(&end->claimed);
    ulong limit = peek(&p->ends[1 - side].published) + slack;
    granted = claimed + count <= limit;
    // Past the limit, the counter includes another's failed claim, which is about to be taken back.
    undecided = claimed > limit;
    if (granted && add(&end->claimed, count, memory_order_relaxed) + count > limit) {
      add(&end->claimed, -(ulong)count, memory_order_relaxed);
      granted = false;
      undecided = true;
    }
  } while (undecided & (++attempts < MOST_ATTEMPTS));
  return granted;
}

// The number of the first packet.
static uint issue(global Pipe *p, Side side, uint count) {
  return add(&p->ends[side].issued, count, memory_order_acq_rel);
}

static void publish(global End *end, ulong count) {
  atomic_fetch_max_explicit(&end->published, count, memory_order_release, memory_scope_device);
}

// Nobody waits for an earlier reservation: whoever commits the last open one publishes for all.
static void finish(global End *end, uint count) {
  ulong committed = add(&end->committed, count, memory_order_acq_rel) + count;
  ulong issued = peek(&end->issued);
  if (committed >= issued) publish(end, issued);
}

static void copy(global Pipe *p, Side side, uint number, void *packet, uint bytes) {
  global uchar *place = p->ring + (ulong)(number & p->place_mask) * bytes;
  if (side == WRITE) {
    __builtin_memcpy(place, packet, bytes);
  } else {
    __builtin_memcpy(packet, place, bytes);
  }
}

static int transfer(global Pipe *p, Side side, void *packet, uint bytes) {
  bool granted = fits(p, bytes) && claim(p, side, 1);
  if (granted) {
    copy(p, side, issue(p, side, 1), packet, bytes);
    finish(&p->ends[side], 1);
  }
  return granted ? 0 : FAILED;
}

// It holds an open reservation in its low half and its length in the high one, or else zero.
static global ulong *record_of(global Pipe *p, uint reservation) {
  return (global ulong *)((global uchar *)p + p->records_at) + (reservation & p->place_mask);
}

// Zero unless the reservation is open on this side of this pipe.
static uint length_of(global Pipe *p, Side side, uint reservation) {
  ulong record = *record_of(p, reservation);
  bool open = ((uint)record == reservation) & (reservation >> NUMBER_BITS == TAG(side) >> NUMBER_BITS);
  return open ? record >> 32 : 0;
}

static uint reserve(global Pipe *p, Side side, uint count, uint bytes) {
  if (!fits(p, bytes) || count == 0 || !claim(p, side, count)) return NO_RESERVATION;
  uint reservation = (issue(p, side, count) & ((1u << NUMBER_BITS) - 1)) | TAG(side);
  *record_of(p, reservation) = upsample(count, reservation);
  return reservation;
}

// A lane that retries would keep the lanes beside it from committing, so a loop round this must run without SIMD.
static uint reserve_alone(global Pipe *p, Side side, uint count, uint bytes) {
  watch(&p->ends[1 - side].published);
  return reserve(p, side, count, bytes);
}

static int transfer_reserved(global Pipe *p, Side side, uint reservation, uint index, void *packet, uint bytes) {
  uint length = length_of(p, side, reservation);
  if (fits(p, bytes) && index < length) {
    copy(p, side, reservation + index, packet, bytes);
    return 0;
  }
  if (length == 0) {
    __report_misuse("the reservation is not valid, is committed or is for another pipe, so the call failed");
  } else {
    __report_misuse("the packet's index is outside its reservation, so the call failed");
  }
  return FAILED;
}

static void commit(global Pipe *p, Side side, uint reservation) {
  global End *end = &p->ends[side];
  uint length = length_of(p, side, reservation);
  if (length == 0) {
    __report_misuse("the reservation is not valid, is committed or is for another pipe, so the commit did nothing");
    return;
  }
  *record_of(p, reservation) = 0;
  // The oldest reservation need not wait for those made after it.
  ulong published = peek(&end->published);
  if (((uint)published ^ reservation) << (32 - NUMBER_BITS) == 0) publish(end, published + length);
  finish(end, length);
}

static uint reserve_together(global Pipe *p, Side side, uint count, uint bytes) {
  local uint *shared = __group_scratch(sizeof(ulong));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_linear_id() == 0) *shared = reserve(p, side, count, bytes);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  return *shared;
}

static void commit_together(global Pipe *p, Side side, uint reservation) {
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (get_local_linear_id() == 0) commit(p, side, reservation);
}

#define DEFINE_SCOPE(scope, verb, side, reserve, commit)                                             \
  Reservation __##scope##reserve_##verb##_pipe(global Pipe *p, uint count, uint bytes, uint align) { \
    return reserve(p, side, count, bytes);                                                           \
  }                                                                                                  \
  void __##scope##commit_##verb##_pipe(global Pipe *p, Reservation id, uint bytes, uint align) { commit(p, side, id); }

#define DEFINE_SIDE(verb, side, access)                                                                     \
  int __##verb##_pipe_2(global Pipe *p, void *packet, uint bytes, uint align) {                             \
    return transfer(p, side, packet, bytes);                                                                \
  }                                                                                                         \
  int __##verb##_pipe_4(global Pipe *p, Reservation id, uint index, void *packet, uint bytes, uint align) { \
    return transfer_reserved(p, side, id, index, packet, bytes);                                            \
  }                                                                                                         \
  DEFINE_SCOPE(, verb, side, reserve_alone, commit)                                                         \
  DEFINE_SCOPE(work_group_, verb, side, reserve_together, commit_together)                                  \
  DEFINE_SCOPE(sub_group_, verb, side, reserve_together, commit_together)                                   \
  uint __get_pipe_max_packets_##access(global Pipe *p, uint bytes, uint align) { return p->capacity; }

DEFINE_SIDE(read, READ, ro)
DEFINE_SIDE(write, WRITE, wo)

// The count behind is read first, so that the difference is never negative.
static uint between(global Pipe *p, global atomic_ulong *behind, global atomic_ulong *ahead) {
  ulong from = watch(behind);
  return min(watch(ahead) - from, (ulong)p->capacity);
}

// A reader is told what it could take, and a writer what is in its way.
uint __get_pipe_num_packets_ro(global Pipe *p, uint bytes, uint align) {
  return between(p, &p->ends[READ].issued, &p->ends[WRITE].published);
}

uint __get_pipe_num_packets_wo(global Pipe *p, uint bytes, uint align) {
  return between(p, &p->ends[READ].published, &p->ends[WRITE].issued);
}

// Programs know these two with reserve_id_t in the place of Reservation.
bool is_valid(Reservation id) __asm__("_Z19is_valid_reserve_id13ocl_reserveid");
Reservation null_reservation(void) __asm__("__null_reserve_id");

bool is_valid(Reservation id) { return ((uint)id >> NUMBER_BITS) - 1 < 2; }

Reservation null_reservation(void) { return NO_RESERVATION; }
