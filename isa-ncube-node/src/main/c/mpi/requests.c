/* Waiting for requests, and testing them. */
#include "internal.h"

handles __mpi_requests = {"request", 5000000};

/* Null for a request that is null or inactive. */
static transfer *active(MPI_Request request) {
  transfer *it = request == MPI_REQUEST_NULL ? NULL : __mpi_find(&__mpi_requests, request);
  return it && it->state != INACTIVE ? it : NULL;
}

static int is_done(transfer *it, int wait) {
  receipt *awaited = &it->receipt;
  if (it->state == UNDER_WAY && kernel_await(&awaited, 1, wait) == 0) it->state = DONE;
  return it->state == DONE;
}

static void complete(transfer *it, MPI_Request *request, MPI_Status *status) {
  if (!it) {
    if (status != MPI_STATUS_IGNORE) *status = (MPI_Status){MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_SUCCESS, 0};
    return;
  }
  __mpi_conclude(it, status);
  it->state = INACTIVE;
  if (!it->is_persistent) free(__mpi_unregister(&__mpi_requests, request));
}

static MPI_Status *status_at(MPI_Status *statuses, int index) { return statuses ? statuses + index : statuses; }

static int wait_all(int count, MPI_Request *requests, MPI_Status *statuses) {
  for (int i = 0; i < count; i++) {
    transfer *it = active(requests[i]);
    if (it) is_done(it, 1);
    complete(it, &requests[i], status_at(statuses, i));
  }
  return MPI_SUCCESS;
}

static int test_all(int count, MPI_Request *requests, int *flag, MPI_Status *statuses) {
  *flag = 0;
  for (int i = 0; i < count; i++) {
    transfer *it = active(requests[i]);
    if (it && !is_done(it, 0)) return MPI_SUCCESS;
  }
  *flag = 1;
  return wait_all(count, requests, statuses);
}

/* The index of a request that is done, NONE if there is none yet, or MPI_UNDEFINED if none is active. */
static int find_done(int count, const MPI_Request *requests, int wait) {
  receipt **awaited = __cube_allocate(__cube_bytes(count, sizeof(receipt *) + sizeof(int)));
  int *indices = (int *)(awaited + count), pending = 0, found = MPI_UNDEFINED;
  for (int i = 0; i < count && found < 0; i++) {
    transfer *it = active(requests[i]);
    if (!it) continue;
    if (it->state == DONE) found = i;
    awaited[pending] = &it->receipt;
    indices[pending++] = i;
  }
  if (found < 0 && pending) {
    int first = kernel_await(awaited, pending, wait);
    if (first >= 0) ((transfer *)awaited[first])->state = DONE;
    found = first < 0 ? NONE : indices[first];
  }
  free(awaited);
  return found;
}

static int complete_any(int count, MPI_Request *requests, int *index, MPI_Status *status, int wait) {
  int found = find_done(count, requests, wait);
  *index = found < 0 ? MPI_UNDEFINED : found;
  if (found == MPI_UNDEFINED) complete(NULL, NULL, status);
  if (found >= 0) complete(active(requests[found]), &requests[found], status);
  return found != NONE;
}

static int complete_some(int count, MPI_Request *requests, int *done, int *indices, MPI_Status *statuses, int wait) {
  int found, completed = 0;
  while ((found = find_done(count, requests, wait && !completed)) >= 0) {
    complete(active(requests[found]), &requests[found], status_at(statuses, completed));
    indices[completed++] = found;
  }
  *done = found == MPI_UNDEFINED && !completed ? MPI_UNDEFINED : completed;
  return MPI_SUCCESS;
}

int MPI_Wait(MPI_Request *request, MPI_Status *status) {
  ENTER();
  return wait_all(1, request, status);
}

int MPI_Waitall(int count, MPI_Request *requests, MPI_Status *statuses) {
  ENTER();
  return wait_all(count, requests, statuses);
}

int MPI_Waitany(int count, MPI_Request *requests, int *index, MPI_Status *status) {
  ENTER();
  complete_any(count, requests, index, status, 1);
  return MPI_SUCCESS;
}

int MPI_Waitsome(int count, MPI_Request *requests, int *done, int *indices, MPI_Status *statuses) {
  ENTER();
  return complete_some(count, requests, done, indices, statuses, 1);
}

int MPI_Test(MPI_Request *request, int *flag, MPI_Status *status) {
  ENTER();
  return test_all(1, request, flag, status);
}

int MPI_Testall(int count, MPI_Request *requests, int *flag, MPI_Status *statuses) {
  ENTER();
  return test_all(count, requests, flag, statuses);
}

int MPI_Testany(int count, MPI_Request *requests, int *index, int *flag, MPI_Status *status) {
  ENTER();
  *flag = complete_any(count, requests, index, status, 0);
  return MPI_SUCCESS;
}

int MPI_Testsome(int count, MPI_Request *requests, int *done, int *indices, MPI_Status *statuses) {
  ENTER();
  return complete_some(count, requests, done, indices, statuses, 0);
}

int MPI_Request_free(MPI_Request *request) {
  ENTER();
  transfer *it = __mpi_unregister(&__mpi_requests, request);
  if (it->state == UNDER_WAY && it->is_receive) __cube_fail("a receive must be completed before it is freed");
  if (it->state == DONE) __mpi_conclude(it, MPI_STATUS_IGNORE);
  if (it->is_persistent) __mpi_release_type(it->again.type);
  /* The kernel knows a send that is under way by this address, which therefore must not be used again. */
  if (it->state != UNDER_WAY) free(it);
  return MPI_SUCCESS;
}

/* A send goes on, as the standard allows. */
int MPI_Cancel(MPI_Request *request) {
  ENTER();
  transfer *it = __mpi_find(&__mpi_requests, *request);
  if (it->state == UNDER_WAY && it->is_receive && kernel_cancel(&it->receipt)) {
    it->receipt = (receipt){MPI_ANY_SOURCE, MPI_ANY_TAG, 0, CANCELLED};
    it->state = DONE;
  }
  return MPI_SUCCESS;
}

int MPI_Test_cancelled(const MPI_Status *status, int *flag) {
  *flag = status->bytes == CANCELLED;
  return MPI_SUCCESS;
}
