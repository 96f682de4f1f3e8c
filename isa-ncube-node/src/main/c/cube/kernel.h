/* The traps into a node's message kernel. The other side is dev.heterodyne.ncube.cube.Traps. */
#ifndef KERNEL_H
#define KERNEL_H

#define ANY (-1)

/* The context of nread and nwrite. A group has an even one for plain messages and the next for its collectives. */
#define NODE_CALLS 0

/* Its address names a transfer. For a receive or a probe, the kernel fills it in. It is laid out as an MPI_Status. */
typedef struct {
  int rank;
  int tag;
  int unused;
  int bytes;
} receipt;

/* In place of a send's receipt. With a receipt, the data waits for its receive, and the sender can wait for that. */
#define AT_ONCE ((receipt *)0)
#define WHEN_ASKED_FOR ((receipt *)1)

typedef struct {
  int node;
  int nodes;
  int is_hypercube;
  int eager_bytes;
} configuration;

#define kernel_configure __trap_64
#define kernel_clock __trap_65
#define kernel_send __trap_66
#define kernel_post __trap_67
#define kernel_await __trap_68
#define kernel_probe __trap_69
#define kernel_announce __trap_70
#define kernel_fail __trap_71
#define kernel_cancel __trap_72

/* The kernel reads *routine at each later call, to name it in reports. */
void kernel_configure(configuration *result, const char **routine);
double kernel_clock(void);

/* Copies the data before it returns. `rank` is the sender's, for the receiver's receipt. */
void kernel_send(receipt *receipt, const void *data, int bytes, int node, int context, int tag, int rank);
void kernel_post(receipt *receipt, void *data, int room, int node, int context, int tag);

/* Completes the transfer that was done first and returns its index. Without `wait`, -1 if none is done. */
int kernel_await(receipt *const *receipts, int count, int wait);
int kernel_probe(receipt *receipt, int node, int context, int tag, int wait);

/* Takes no modelled time. The kernel compares what the members of a group announce under one sequence number. */
void kernel_announce(int context, int first_node, int sequence, int members, int root, int bytes, int operation);
_Noreturn void kernel_fail(const char *cause, int status);

/* Withdraws a posted receive. Returns 0 if a message has already matched it. */
int kernel_cancel(receipt *receipt);

extern const char *__cube_routine;
const configuration *__cube_configuration(void);

/* Ends the run with a report that names the routine and the line of its call. */
_Noreturn void __cube_fail(const char *format, ...);
void *__cube_allocate(int bytes);

/* count * size, refusing a negative factor or a product that no message can hold. */
int __cube_bytes(int count, int size);

static inline void await(receipt *one) { kernel_await(&one, 1, 1); }

#endif
