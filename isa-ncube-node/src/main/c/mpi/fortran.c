/* The Fortran bindings, in gfortran's convention. Handles and statuses are the same in both languages. */
#include <mpi.h>
#include <string.h>

/* COMMON /MPIPRIV/ of mpif.h: MPI_IN_PLACE, MPI_STATUS_IGNORE and MPI_STATUSES_IGNORE, known by their addresses. */
int mpipriv_[9];

#define BUFFER(argument) (argument == mpipriv_ ? MPI_IN_PLACE : (void *)argument)
#define STATUS(argument) (argument == mpipriv_ + 1 || argument == mpipriv_ + 5 ? NULL : (MPI_Status *)argument)

#define ARGUMENTS_0
#define ARGUMENTS_1 ARGUMENTS_0 int *a,
#define ARGUMENTS_2 ARGUMENTS_1 int *b,
#define ARGUMENTS_3 ARGUMENTS_2 int *c,
#define ARGUMENTS_4 ARGUMENTS_3 int *d,
#define ARGUMENTS_5 ARGUMENTS_4 int *e,
#define ARGUMENTS_6 ARGUMENTS_5 int *f,
#define ARGUMENTS_7 ARGUMENTS_6 int *g,
#define ARGUMENTS_8 ARGUMENTS_7 int *h,
#define ARGUMENTS_9 ARGUMENTS_8 int *i,
#define ARGUMENTS_10 ARGUMENTS_9 int *j,
#define ARGUMENTS_11 ARGUMENTS_10 int *k,
#define ARGUMENTS_12 ARGUMENTS_11 int *l,
#define BIND(name, count, call) \
  void name(ARGUMENTS_##count int *error) { *error = call; }

BIND(mpi_initialized_, 1, MPI_Initialized(a))
BIND(mpi_finalize_, 0, MPI_Finalize())
BIND(mpi_finalized_, 1, MPI_Finalized(a))
BIND(mpi_abort_, 2, MPI_Abort(*a, *b))
BIND(mpi_get_version_, 2, MPI_Get_version(a, b))
BIND(mpi_comm_set_errhandler_, 2, MPI_Comm_set_errhandler(*a, *b))
BIND(mpi_send_, 6, MPI_Send(BUFFER(a), *b, *c, *d, *e, *f))
BIND(mpi_ssend_, 6, MPI_Ssend(BUFFER(a), *b, *c, *d, *e, *f))
BIND(mpi_bsend_, 6, MPI_Bsend(BUFFER(a), *b, *c, *d, *e, *f))
BIND(mpi_rsend_, 6, MPI_Rsend(BUFFER(a), *b, *c, *d, *e, *f))
BIND(mpi_recv_, 7, MPI_Recv(BUFFER(a), *b, *c, *d, *e, *f, STATUS(g)))
BIND(mpi_isend_, 7, MPI_Isend(BUFFER(a), *b, *c, *d, *e, *f, g))
BIND(mpi_issend_, 7, MPI_Issend(BUFFER(a), *b, *c, *d, *e, *f, g))
BIND(mpi_irsend_, 7, MPI_Irsend(BUFFER(a), *b, *c, *d, *e, *f, g))
BIND(mpi_ibsend_, 7, MPI_Ibsend(BUFFER(a), *b, *c, *d, *e, *f, g))
BIND(mpi_irecv_, 7, MPI_Irecv(BUFFER(a), *b, *c, *d, *e, *f, g))
BIND(mpi_send_init_, 7, MPI_Send_init(BUFFER(a), *b, *c, *d, *e, *f, g))
BIND(mpi_recv_init_, 7, MPI_Recv_init(BUFFER(a), *b, *c, *d, *e, *f, g))
BIND(mpi_start_, 1, MPI_Start(a))
BIND(mpi_startall_, 2, MPI_Startall(*a, b))
BIND(mpi_sendrecv_, 12, MPI_Sendrecv(BUFFER(a), *b, *c, *d, *e, BUFFER(f), *g, *h, *i, *j, *k, STATUS(l)))
BIND(mpi_sendrecv_replace_, 9, MPI_Sendrecv_replace(BUFFER(a), *b, *c, *d, *e, *f, *g, *h, STATUS(i)))
BIND(mpi_probe_, 4, MPI_Probe(*a, *b, *c, STATUS(d)))
BIND(mpi_iprobe_, 5, MPI_Iprobe(*a, *b, *c, d, STATUS(e)))
BIND(mpi_get_count_, 3, MPI_Get_count(STATUS(a), *b, c))
BIND(mpi_buffer_attach_, 2, MPI_Buffer_attach(BUFFER(a), *b))
BIND(mpi_wait_, 2, MPI_Wait(a, STATUS(b)))
BIND(mpi_waitall_, 3, MPI_Waitall(*a, b, STATUS(c)))
BIND(mpi_test_, 3, MPI_Test(a, b, STATUS(c)))
BIND(mpi_testall_, 4, MPI_Testall(*a, b, c, STATUS(d)))
BIND(mpi_request_free_, 1, MPI_Request_free(a))
BIND(mpi_cancel_, 1, MPI_Cancel(a))
BIND(mpi_test_cancelled_, 2, MPI_Test_cancelled(STATUS(a), b))
BIND(mpi_barrier_, 1, MPI_Barrier(*a))
BIND(mpi_bcast_, 5, MPI_Bcast(BUFFER(a), *b, *c, *d, *e))
BIND(mpi_gather_, 8, MPI_Gather(BUFFER(a), *b, *c, BUFFER(d), *e, *f, *g, *h))
BIND(mpi_gatherv_, 9, MPI_Gatherv(BUFFER(a), *b, *c, BUFFER(d), e, f, *g, *h, *i))
BIND(mpi_scatter_, 8, MPI_Scatter(BUFFER(a), *b, *c, BUFFER(d), *e, *f, *g, *h))
BIND(mpi_scatterv_, 9, MPI_Scatterv(BUFFER(a), b, c, *d, BUFFER(e), *f, *g, *h, *i))
BIND(mpi_allgather_, 7, MPI_Allgather(BUFFER(a), *b, *c, BUFFER(d), *e, *f, *g))
BIND(mpi_allgatherv_, 8, MPI_Allgatherv(BUFFER(a), *b, *c, BUFFER(d), e, f, *g, *h))
BIND(mpi_alltoall_, 7, MPI_Alltoall(BUFFER(a), *b, *c, BUFFER(d), *e, *f, *g))
BIND(mpi_alltoallv_, 9, MPI_Alltoallv(BUFFER(a), b, c, *d, BUFFER(e), f, g, *h, *i))
BIND(mpi_reduce_, 7, MPI_Reduce(BUFFER(a), BUFFER(b), *c, *d, *e, *f, *g))
BIND(mpi_allreduce_, 6, MPI_Allreduce(BUFFER(a), BUFFER(b), *c, *d, *e, *f))
BIND(mpi_reduce_scatter_, 6, MPI_Reduce_scatter(BUFFER(a), BUFFER(b), c, *d, *e, *f))
BIND(mpi_reduce_scatter_block_, 6, MPI_Reduce_scatter_block(BUFFER(a), BUFFER(b), *c, *d, *e, *f))
BIND(mpi_scan_, 6, MPI_Scan(BUFFER(a), BUFFER(b), *c, *d, *e, *f))
BIND(mpi_exscan_, 6, MPI_Exscan(BUFFER(a), BUFFER(b), *c, *d, *e, *f))
BIND(mpi_op_create_, 3, MPI_Op_create((void *)a, *b, c))
BIND(mpi_op_free_, 1, MPI_Op_free(a))
BIND(mpi_comm_rank_, 2, MPI_Comm_rank(*a, b))
BIND(mpi_comm_size_, 2, MPI_Comm_size(*a, b))
BIND(mpi_comm_split_, 4, MPI_Comm_split(*a, *b, *c, d))
BIND(mpi_comm_dup_, 2, MPI_Comm_dup(*a, b))
BIND(mpi_comm_create_, 3, MPI_Comm_create(*a, *b, c))
BIND(mpi_comm_create_group_, 4, MPI_Comm_create_group(*a, *b, *c, d))
BIND(mpi_comm_compare_, 3, MPI_Comm_compare(*a, *b, c))
BIND(mpi_comm_free_, 1, MPI_Comm_free(a))
BIND(mpi_comm_group_, 2, MPI_Comm_group(*a, b))
BIND(mpi_group_size_, 2, MPI_Group_size(*a, b))
BIND(mpi_group_rank_, 2, MPI_Group_rank(*a, b))
BIND(mpi_group_incl_, 4, MPI_Group_incl(*a, *b, c, d))
BIND(mpi_group_excl_, 4, MPI_Group_excl(*a, *b, c, d))
BIND(mpi_group_range_incl_, 4, MPI_Group_range_incl(*a, *b, (void *)c, d))
BIND(mpi_group_compare_, 3, MPI_Group_compare(*a, *b, c))
BIND(mpi_group_union_, 3, MPI_Group_union(*a, *b, c))
BIND(mpi_group_intersection_, 3, MPI_Group_intersection(*a, *b, c))
BIND(mpi_group_difference_, 3, MPI_Group_difference(*a, *b, c))
BIND(mpi_group_translate_ranks_, 5, MPI_Group_translate_ranks(*a, *b, c, *d, e))
BIND(mpi_group_free_, 1, MPI_Group_free(a))
BIND(mpi_dims_create_, 3, MPI_Dims_create(*a, *b, c))
BIND(mpi_cart_create_, 6, MPI_Cart_create(*a, *b, c, d, *e, f))
BIND(mpi_cart_coords_, 4, MPI_Cart_coords(*a, *b, *c, d))
BIND(mpi_cart_rank_, 3, MPI_Cart_rank(*a, b, c))
BIND(mpi_cart_shift_, 5, MPI_Cart_shift(*a, *b, *c, d, e))
BIND(mpi_cart_get_, 5, MPI_Cart_get(*a, *b, c, d, e))
BIND(mpi_cart_sub_, 3, MPI_Cart_sub(*a, b, c))
BIND(mpi_cartdim_get_, 2, MPI_Cartdim_get(*a, b))
BIND(mpi_topo_test_, 2, MPI_Topo_test(*a, b))
BIND(mpi_type_contiguous_, 3, MPI_Type_contiguous(*a, *b, c))
BIND(mpi_type_vector_, 5, MPI_Type_vector(*a, *b, *c, *d, e))
BIND(mpi_type_create_hvector_, 5, MPI_Type_create_hvector(*a, *b, *c, *d, e))
BIND(mpi_type_indexed_, 5, MPI_Type_indexed(*a, b, c, *d, e))
BIND(mpi_type_create_hindexed_, 5, MPI_Type_create_hindexed(*a, b, (void *)c, *d, e))
BIND(mpi_type_create_indexed_block_, 5, MPI_Type_create_indexed_block(*a, *b, c, *d, e))
BIND(mpi_type_create_struct_, 5, MPI_Type_create_struct(*a, b, (void *)c, d, e))
BIND(mpi_type_create_subarray_, 7, MPI_Type_create_subarray(*a, b, c, d, *e, *f, g))
BIND(mpi_type_create_resized_, 4, MPI_Type_create_resized(*a, *b, *c, d))
BIND(mpi_type_dup_, 2, MPI_Type_dup(*a, b))
BIND(mpi_type_commit_, 1, MPI_Type_commit(a))
BIND(mpi_type_free_, 1, MPI_Type_free(a))
BIND(mpi_type_size_, 2, MPI_Type_size(*a, b))
BIND(mpi_type_get_extent_, 3, MPI_Type_get_extent(*a, (void *)b, (void *)c))
BIND(mpi_get_address_, 2, MPI_Get_address(BUFFER(a), (void *)b))
BIND(mpi_pack_, 7, MPI_Pack(BUFFER(a), *b, *c, BUFFER(d), *e, f, *g))
BIND(mpi_unpack_, 7, MPI_Unpack(BUFFER(a), *b, c, BUFFER(d), *e, *f, *g))
BIND(mpi_pack_size_, 4, MPI_Pack_size(*a, *b, *c, d))
BIND(mpi_init_, 0, MPI_Init(NULL, NULL))
BIND(mpi_buffer_detach_, 2, MPI_Buffer_detach(&(void *){NULL}, b))

/* Fortran counts requests from 1. */
static int from_one(int error, const int *count, int *indices) {
  for (int i = 0; i < *count; i++) indices[i] += indices[i] != MPI_UNDEFINED;
  return error;
}

BIND(mpi_waitany_, 4, from_one(MPI_Waitany(*a, b, c, STATUS(d)), &(int){1}, c))
BIND(mpi_testany_, 5, from_one(MPI_Testany(*a, b, c, d, STATUS(e)), &(int){1}, c))
BIND(mpi_waitsome_, 5, from_one(MPI_Waitsome(*a, b, c, d, STATUS(e)), c, d))
BIND(mpi_testsome_, 5, from_one(MPI_Testsome(*a, b, c, d, STATUS(e)), c, d))

double mpi_wtime_(void) { return MPI_Wtime(); }

double mpi_wtick_(void) { return MPI_Wtick(); }

static void assign(char *target, size_t room, const char *text, size_t length) {
  memset(target, ' ', room);
  memcpy(target, text, length < room ? length : room);
}

void mpi_get_processor_name_(char *name, int *length, int *error, size_t room) {
  char text[MPI_MAX_PROCESSOR_NAME];
  *error = MPI_Get_processor_name(text, length);
  assign(name, room, text, *length);
}

void mpi_error_string_(int *code, char *message, int *length, int *error, size_t room) {
  char text[MPI_MAX_ERROR_STRING];
  *error = MPI_Error_string(*code, text, length);
  assign(message, room, text, *length);
}
