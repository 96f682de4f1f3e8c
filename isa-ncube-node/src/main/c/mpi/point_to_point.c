/* Sends, receives and probes. */
#include "internal.h"

enum mode { STANDARD, SYNCHRONOUS, BUFFERED };

static const receipt from_nobody = {MPI_PROC_NULL, MPI_ANY_TAG, 0, 0};

static void start_send(transfer *send, const void *buffer, int count, datatype *type, int destination, int tag,
                       MPI_Comm comm, enum mode mode) {
  cube_group *group = group_of(comm);
  send->is_receive = 0;
  send->state = DONE;
  send->receipt.bytes = 0;
  if (destination == MPI_PROC_NULL) return;
  if ((unsigned)destination >= (unsigned)group->size) __cube_check_rank(group, destination, "destination");
  if (tag < 0) __cube_fail("the tag %d is negative", tag);
  payload *data = &send->data;
  open_payload(data, buffer, count, type, 1);
  receipt *when = AT_ONCE;
  if (mode == SYNCHRONOUS || (mode == STANDARD && data->size > __cube_configuration()->eager_bytes)) {
    when = &send->receipt;
    send->state = UNDER_WAY;
  }
  kernel_send(when, data->bytes, data->size, node_of(group, destination), group->context, tag, group->rank);
  close_payload(data, 0);
}

static int source_node(const cube_group *group, int source, int tag) {
  if (tag < MPI_ANY_TAG) __cube_fail("the tag %d is negative", tag);
  if (source == MPI_ANY_SOURCE) return ANY;
  if ((unsigned)source >= (unsigned)group->size) __cube_check_rank(group, source, "source");
  return node_of(group, source);
}

static void start_receive(transfer *receive, void *buffer, int count, datatype *type, int source, int tag,
                          MPI_Comm comm) {
  cube_group *group = group_of(comm);
  receive->is_receive = 1;
  open_payload(&receive->data, buffer, count, type, 0);
  if (source == MPI_PROC_NULL) {
    receive->receipt = from_nobody;
    receive->state = DONE;
    return;
  }
  receive->state = UNDER_WAY;
  kernel_post(&receive->receipt, receive->data.bytes, receive->data.size, source_node(group, source, tag),
              group->context, tag);
}

static void report(const receipt *found, MPI_Status *status) {
  if (status == MPI_STATUS_IGNORE) return;
  status->MPI_SOURCE = found->rank;
  status->MPI_TAG = found->tag;
  status->MPI_ERROR = MPI_SUCCESS;
  status->bytes = found->bytes;
}

void __mpi_conclude(transfer *done, MPI_Status *status) {
  if (done->is_receive) close_payload(&done->data, done->receipt.bytes);
  report(&done->receipt, status);
}

static int finish(transfer *one, MPI_Status *status) {
  if (one->state == UNDER_WAY) await(&one->receipt);
  __mpi_conclude(one, status);
  return MPI_SUCCESS;
}

static transfer *new_request(MPI_Request *request) {
  transfer *made = __cube_allocate(sizeof *made);
  made->is_persistent = 0;
  *request = __mpi_register(&__mpi_requests, made);
  return made;
}

#define BLOCKING_SEND(name, mode)                                                                           \
  int name(const void *buffer, int count, MPI_Datatype type, int destination, int tag, MPI_Comm comm) {     \
    ENTER();                                                                                                \
    transfer send;                                                                                          \
    start_send(&send, buffer, count, type_of(type), destination, tag, comm, mode);                          \
    if (send.state == UNDER_WAY) await(&send.receipt);                                                      \
    return MPI_SUCCESS;                                                                                     \
  }

#define IMMEDIATE_SEND(name, mode)                                                                          \
  int name(const void *buffer, int count, MPI_Datatype type, int destination, int tag, MPI_Comm comm,       \
           MPI_Request *request) {                                                                          \
    ENTER();                                                                                                \
    start_send(new_request(request), buffer, count, type_of(type), destination, tag, comm, mode);           \
    return MPI_SUCCESS;                                                                                     \
  }

BLOCKING_SEND(MPI_Send, STANDARD)
BLOCKING_SEND(MPI_Rsend, STANDARD)
BLOCKING_SEND(MPI_Ssend, SYNCHRONOUS)
BLOCKING_SEND(MPI_Bsend, BUFFERED)
IMMEDIATE_SEND(MPI_Isend, STANDARD)
IMMEDIATE_SEND(MPI_Irsend, STANDARD)
IMMEDIATE_SEND(MPI_Issend, SYNCHRONOUS)
IMMEDIATE_SEND(MPI_Ibsend, BUFFERED)

int MPI_Recv(void *buffer, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Status *status) {
  ENTER();
  transfer receive;
  start_receive(&receive, buffer, count, type_of(type), source, tag, comm);
  return finish(&receive, status);
}

int MPI_Irecv(void *buffer, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Request *request) {
  ENTER();
  start_receive(new_request(request), buffer, count, type_of(type), source, tag, comm);
  return MPI_SUCCESS;
}

/* The buffers may be the same, since a send has copied its data before a receive is awaited. */
static int exchange(const void *outgoing, int out_count, MPI_Datatype out_type, int destination, int out_tag,
                    void *incoming, int in_count, MPI_Datatype in_type, int source, int in_tag, MPI_Comm comm,
                    MPI_Status *status) {
  transfer send, receive;
  start_receive(&receive, incoming, in_count, type_of(in_type), source, in_tag, comm);
  start_send(&send, outgoing, out_count, type_of(out_type), destination, out_tag, comm, STANDARD);
  if (send.state == UNDER_WAY) await(&send.receipt);
  return finish(&receive, status);
}

int MPI_Sendrecv(const void *outgoing, int out_count, MPI_Datatype out_type, int destination, int out_tag,
                 void *incoming, int in_count, MPI_Datatype in_type, int source, int in_tag, MPI_Comm comm,
                 MPI_Status *status) {
  ENTER();
  return exchange(outgoing, out_count, out_type, destination, out_tag, incoming, in_count, in_type, source, in_tag,
                  comm, status);
}

int MPI_Sendrecv_replace(void *buffer, int count, MPI_Datatype type, int destination, int out_tag, int source,
                         int in_tag, MPI_Comm comm, MPI_Status *status) {
  ENTER();
  return exchange(buffer, count, type, destination, out_tag, buffer, count, type, source, in_tag, comm, status);
}

static int prepare(int is_receive, const void *buffer, int count, MPI_Datatype type, int peer, int tag, MPI_Comm comm,
                   MPI_Request *request) {
  *new_request(request) = (transfer){.is_receive = is_receive,
                                     .is_persistent = 1,
                                     .again = {(void *)buffer, count, retain(type_of(type)), peer, tag, comm}};
  return MPI_SUCCESS;
}

int MPI_Send_init(const void *buffer, int count, MPI_Datatype type, int destination, int tag, MPI_Comm comm,
                  MPI_Request *request) {
  ENTER();
  return prepare(0, buffer, count, type, destination, tag, comm, request);
}

int MPI_Recv_init(void *buffer, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Request *request) {
  ENTER();
  return prepare(1, buffer, count, type, source, tag, comm, request);
}

static int start(MPI_Request request) {
  transfer *it = __mpi_find(&__mpi_requests, request);
  if (it->state != INACTIVE) __cube_fail("the request is active already");
  if (it->is_receive) {
    start_receive(it, it->again.buffer, it->again.count, it->again.type, it->again.peer, it->again.tag, it->again.comm);
  } else {
    start_send(it, it->again.buffer, it->again.count, it->again.type, it->again.peer, it->again.tag, it->again.comm,
               STANDARD);
  }
  return MPI_SUCCESS;
}

int MPI_Start(MPI_Request *request) {
  ENTER();
  return start(*request);
}

int MPI_Startall(int count, MPI_Request *requests) {
  ENTER();
  for (int i = 0; i < count; i++) start(requests[i]);
  return MPI_SUCCESS;
}

static int probe(int source, int tag, MPI_Comm comm, MPI_Status *status, int wait) {
  cube_group *group = group_of(comm);
  receipt found = from_nobody;
  if (source != MPI_PROC_NULL && !kernel_probe(&found, source_node(group, source, tag), group->context, tag, wait)) {
    return 0;
  }
  report(&found, status);
  return 1;
}

int MPI_Probe(int source, int tag, MPI_Comm comm, MPI_Status *status) {
  ENTER();
  probe(source, tag, comm, status, 1);
  return MPI_SUCCESS;
}

int MPI_Iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status) {
  ENTER();
  *flag = probe(source, tag, comm, status, 0);
  return MPI_SUCCESS;
}

int MPI_Get_count(const MPI_Status *status, MPI_Datatype type, int *count) {
  ENTER();
  int size = type_of(type)->size, bytes = status->bytes == CANCELLED ? 0 : status->bytes;
  *count = !size ? 0 : bytes % size ? MPI_UNDEFINED : bytes / size;
  return MPI_SUCCESS;
}

/* The kernel buffers messages itself, so the program's buffer is only kept to be given back. */
static void *attached;
static int attached_bytes;

int MPI_Buffer_attach(void *buffer, int bytes) {
  ENTER();
  attached = buffer;
  attached_bytes = bytes;
  return MPI_SUCCESS;
}

int MPI_Buffer_detach(void *buffer, int *bytes) {
  ENTER();
  *(void **)buffer = attached;
  *bytes = attached_bytes;
  attached = NULL;
  attached_bytes = 0;
  return MPI_SUCCESS;
}
