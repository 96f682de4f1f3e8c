/* Starting and ending, the clock, and handles. */
#include <stdio.h>

#include "internal.h"

enum phase __mpi_phase;

void __mpi_fail_outside(void) {
  __cube_fail("%s", __mpi_phase == BEFORE_INIT ? "MPI_Init has not been called" : "MPI_Finalize has been called");
}

int __mpi_register(handles *table, void *object) {
  int slot = table->first_free;
  while (slot < table->count && table->objects[slot]) slot++;
  if (slot == table->room) {
    if (slot > 500000) __cube_fail("over 500000 %ss are in use", table->kind);
    table->room = 2 * slot + 8;
    void **larger = __cube_allocate(table->room * sizeof *larger);
    if (slot) memcpy(larger, table->objects, slot * sizeof *larger);
    free(table->objects);
    table->objects = larger;
  }
  if (slot == table->count) table->count++;
  table->objects[slot] = object;
  table->first_free = slot + 1;
  return table->first_handle + slot;
}

void *__mpi_find(const handles *table, int handle) {
  unsigned slot = (unsigned)handle - table->first_handle;
  if (slot >= (unsigned)table->count || !table->objects[slot]) {
    __cube_fail(handle ? "the %s is not valid" : "the %s is null", table->kind);
  }
  return table->objects[slot];
}

void *__mpi_unregister(handles *table, int *handle) {
  void *object = __mpi_find(table, *handle);
  int slot = *handle - table->first_handle;
  table->objects[slot] = NULL;
  if (slot < table->first_free) table->first_free = slot;
  *handle = 0;
  return object;
}

int MPI_Init(int *argc, char ***argv) {
  __cube_routine = __func__;
  if (__mpi_phase != BEFORE_INIT) __cube_fail("it has been called before");
  __mpi_world.group = __cube_world();
  __mpi_phase = RUNNING;
  return MPI_SUCCESS;
}

int MPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
  *provided = required < MPI_THREAD_FUNNELED ? required : MPI_THREAD_FUNNELED;
  return MPI_Init(argc, argv);
}

int MPI_Initialized(int *flag) {
  *flag = __mpi_phase != BEFORE_INIT;
  return MPI_SUCCESS;
}

/* It sends nothing, but counts as a collective, so that a rank that has left one out is found. */
int MPI_Finalize(void) {
  ENTER();
  __cube_begin(__mpi_world.group, __func__, NONE, NONE, NONE);
  __mpi_phase = FINALIZED;
  return MPI_SUCCESS;
}

int MPI_Finalized(int *flag) {
  *flag = __mpi_phase == FINALIZED;
  return MPI_SUCCESS;
}

int MPI_Abort(MPI_Comm comm, int status) {
  char cause[64];
  __cube_routine = __func__;
  __cube_configuration();
  snprintf(cause, sizeof cause, "the program aborted with status %d", status);
  fflush(NULL);
  kernel_fail(cause, status);
}

int MPI_Get_version(int *version, int *subversion) {
  *version = MPI_VERSION;
  *subversion = MPI_SUBVERSION;
  return MPI_SUCCESS;
}

int MPI_Get_processor_name(char *name, int *length) {
  *length = sprintf(name, "node%d", __cube_configuration()->node);
  return MPI_SUCCESS;
}

int MPI_Error_string(int code, char *text, int *length) {
  strcpy(text, code == MPI_SUCCESS            ? "No MPI error"
               : code == MPI_ERR_NO_SUCH_FILE ? "File does not exist"
               : code == MPI_ERR_IO           ? "I/O error"
                                              : "Other MPI error");
  *length = strlen(text);
  return MPI_SUCCESS;
}

int MPI_Error_class(int code, int *kind) {
  *kind = code;
  return MPI_SUCCESS;
}

/* Many programs ask for MPI_ERRORS_RETURN only to print the error and stop, which the report does for them. */
int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler) {
  ENTER();
  __mpi_communicator(comm);
  return MPI_SUCCESS;
}

int MPI_Alloc_mem(MPI_Aint bytes, MPI_Info info, void *result) {
  ENTER();
  *(void **)result = __cube_allocate(bytes);
  return MPI_SUCCESS;
}

int MPI_Free_mem(void *memory) {
  free(memory);
  return MPI_SUCCESS;
}

double MPI_Wtime(void) { return kernel_clock() * 1e-6; }

double MPI_Wtick(void) { return 1e-6; }
