/* The part of MPI that the nodes have. Every error ends the run with a report. See docs/ncube-libraries.md. */
#ifndef MPI_INCLUDED
#define MPI_INCLUDED

#include <stddef.h>

#define MPI_VERSION 2
#define MPI_SUBVERSION 2

typedef int MPI_Comm;
typedef int MPI_Group;
typedef int MPI_Datatype;
typedef int MPI_Op;
typedef int MPI_Request;
typedef int MPI_Info;
typedef int MPI_Errhandler;
typedef int MPI_File;
typedef int MPI_Fint;
typedef long MPI_Aint;
typedef long long MPI_Offset;
typedef void MPI_User_function(void *in, void *inout, int *count, MPI_Datatype *type);

typedef struct {
  int MPI_SOURCE;
  int MPI_TAG;
  int MPI_ERROR;
  int bytes;
} MPI_Status;

/* mpif.h repeats these numbers. Each kind of handle has its own range, so that a mixed-up argument is noticed. */
#define MPI_SUCCESS 0
#define MPI_ERR_BUFFER 1
#define MPI_ERR_COUNT 2
#define MPI_ERR_TYPE 3
#define MPI_ERR_TAG 4
#define MPI_ERR_COMM 5
#define MPI_ERR_RANK 6
#define MPI_ERR_ARG 12
#define MPI_ERR_TRUNCATE 14
#define MPI_ERR_OTHER 15
#define MPI_ERR_IO 32
#define MPI_ERR_NO_SUCH_FILE 37
#define MPI_ANY_SOURCE (-2)
#define MPI_ANY_TAG (-1)
#define MPI_PROC_NULL (-1)
#define MPI_UNDEFINED (-32766)
#define MPI_MAX_PROCESSOR_NAME 128
#define MPI_MAX_ERROR_STRING 512
#define MPI_BSEND_OVERHEAD 0
#define MPI_IDENT 0
#define MPI_CONGRUENT 1
#define MPI_SIMILAR 2
#define MPI_UNEQUAL 3
#define MPI_CART 2
#define MPI_ORDER_C 56
#define MPI_ORDER_FORTRAN 57
#define MPI_THREAD_SINGLE 0
#define MPI_THREAD_FUNNELED 1
#define MPI_THREAD_SERIALIZED 2
#define MPI_THREAD_MULTIPLE 3
#define MPI_MODE_CREATE 1
#define MPI_MODE_RDONLY 2
#define MPI_MODE_WRONLY 4
#define MPI_MODE_RDWR 8
#define MPI_MODE_DELETE_ON_CLOSE 16
#define MPI_SEEK_SET 600
#define MPI_SEEK_CUR 602
#define MPI_INFO_NULL 0
#define MPI_ERRORS_ARE_FATAL 1
#define MPI_ERRORS_RETURN 2

#define MPI_COMM_NULL 0
#define MPI_GROUP_NULL 0
#define MPI_DATATYPE_NULL 0
#define MPI_OP_NULL 0
#define MPI_REQUEST_NULL 0
#define MPI_FILE_NULL 0

#define MPI_COMM_WORLD 1000000
#define MPI_COMM_SELF 1000001
#define MPI_GROUP_EMPTY 2000000

#define MPI_CHAR 3000000
#define MPI_SIGNED_CHAR 3000001
#define MPI_UNSIGNED_CHAR 3000002
#define MPI_BYTE 3000003
#define MPI_PACKED 3000004
#define MPI_SHORT 3000005
#define MPI_UNSIGNED_SHORT 3000006
#define MPI_INT 3000007
#define MPI_UNSIGNED 3000008
#define MPI_LONG 3000009
#define MPI_UNSIGNED_LONG 3000010
#define MPI_LONG_LONG 3000011
#define MPI_UNSIGNED_LONG_LONG 3000012
#define MPI_FLOAT 3000013
#define MPI_DOUBLE 3000014
#define MPI_COMPLEX 3000015
#define MPI_DOUBLE_COMPLEX 3000016
#define MPI_2INT 3000017
#define MPI_SHORT_INT 3000018
#define MPI_LONG_INT 3000019
#define MPI_FLOAT_INT 3000020
#define MPI_DOUBLE_INT 3000021
#define MPI_2REAL 3000022
#define MPI_2DOUBLE_PRECISION 3000023
#define MPI_LONG_LONG_INT MPI_LONG_LONG
#define MPI_LONG_DOUBLE MPI_DOUBLE
#define MPI_LONG_DOUBLE_INT MPI_DOUBLE_INT
#define MPI_AINT MPI_LONG
#define MPI_OFFSET MPI_LONG_LONG
#define MPI_C_BOOL MPI_UNSIGNED_CHAR
#define MPI_INT8_T MPI_SIGNED_CHAR
#define MPI_INT16_T MPI_SHORT
#define MPI_INT32_T MPI_INT
#define MPI_INT64_T MPI_LONG_LONG
#define MPI_UINT8_T MPI_UNSIGNED_CHAR
#define MPI_UINT16_T MPI_UNSIGNED_SHORT
#define MPI_UINT32_T MPI_UNSIGNED
#define MPI_UINT64_T MPI_UNSIGNED_LONG_LONG
#define MPI_C_COMPLEX MPI_COMPLEX
#define MPI_C_FLOAT_COMPLEX MPI_COMPLEX
#define MPI_C_DOUBLE_COMPLEX MPI_DOUBLE_COMPLEX
#define MPI_CHARACTER MPI_CHAR
#define MPI_INTEGER MPI_INT
#define MPI_LOGICAL MPI_INT
#define MPI_REAL MPI_FLOAT
#define MPI_DOUBLE_PRECISION MPI_DOUBLE
#define MPI_2INTEGER MPI_2INT

#define MPI_MAX 4000000
#define MPI_MIN 4000001
#define MPI_SUM 4000002
#define MPI_PROD 4000003
#define MPI_LAND 4000004
#define MPI_BAND 4000005
#define MPI_LOR 4000006
#define MPI_BOR 4000007
#define MPI_LXOR 4000008
#define MPI_BXOR 4000009
#define MPI_MINLOC 4000010
#define MPI_MAXLOC 4000011

#define MPI_BOTTOM ((void *)0)
#define MPI_IN_PLACE ((void *)-1)
#define MPI_STATUS_IGNORE ((MPI_Status *)0)
#define MPI_STATUSES_IGNORE ((MPI_Status *)0)

#define MPI_Comm_c2f(comm) (comm)
#define MPI_Comm_f2c(comm) (comm)

int MPI_Init(int *argc, char ***argv);
int MPI_Init_thread(int *argc, char ***argv, int required, int *provided);
int MPI_Initialized(int *flag);
int MPI_Finalize(void);
int MPI_Finalized(int *flag);
int MPI_Abort(MPI_Comm comm, int status);
int MPI_Get_version(int *version, int *subversion);
int MPI_Get_processor_name(char *name, int *length);
int MPI_Error_string(int code, char *text, int *length);
int MPI_Error_class(int code, int *kind);
int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler);
int MPI_Alloc_mem(MPI_Aint bytes, MPI_Info info, void *result);
int MPI_Free_mem(void *memory);
double MPI_Wtime(void);
double MPI_Wtick(void);

int MPI_Send(const void *buffer, int count, MPI_Datatype type, int destination, int tag, MPI_Comm comm);
int MPI_Ssend(const void *buffer, int count, MPI_Datatype type, int destination, int tag, MPI_Comm comm);
int MPI_Bsend(const void *buffer, int count, MPI_Datatype type, int destination, int tag, MPI_Comm comm);
int MPI_Rsend(const void *buffer, int count, MPI_Datatype type, int destination, int tag, MPI_Comm comm);
int MPI_Recv(void *buffer, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Status *status);
int MPI_Isend(const void *buffer, int count, MPI_Datatype type, int destination, int tag, MPI_Comm comm,
              MPI_Request *request);
int MPI_Issend(const void *buffer, int count, MPI_Datatype type, int destination, int tag, MPI_Comm comm,
               MPI_Request *request);
int MPI_Irsend(const void *buffer, int count, MPI_Datatype type, int destination, int tag, MPI_Comm comm,
               MPI_Request *request);
int MPI_Ibsend(const void *buffer, int count, MPI_Datatype type, int destination, int tag, MPI_Comm comm,
               MPI_Request *request);
int MPI_Irecv(void *buffer, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Request *request);
int MPI_Send_init(const void *buffer, int count, MPI_Datatype type, int destination, int tag, MPI_Comm comm,
                  MPI_Request *request);
int MPI_Recv_init(void *buffer, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Request *request);
int MPI_Start(MPI_Request *request);
int MPI_Startall(int count, MPI_Request *requests);
int MPI_Sendrecv(const void *outgoing, int out_count, MPI_Datatype out_type, int destination, int out_tag,
                 void *incoming, int in_count, MPI_Datatype in_type, int source, int in_tag, MPI_Comm comm,
                 MPI_Status *status);
int MPI_Sendrecv_replace(void *buffer, int count, MPI_Datatype type, int destination, int out_tag, int source,
                         int in_tag, MPI_Comm comm, MPI_Status *status);
int MPI_Probe(int source, int tag, MPI_Comm comm, MPI_Status *status);
int MPI_Iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status);
int MPI_Get_count(const MPI_Status *status, MPI_Datatype type, int *count);
int MPI_Buffer_attach(void *buffer, int bytes);
int MPI_Buffer_detach(void *buffer, int *bytes);
int MPI_Wait(MPI_Request *request, MPI_Status *status);
int MPI_Waitall(int count, MPI_Request *requests, MPI_Status *statuses);
int MPI_Waitany(int count, MPI_Request *requests, int *index, MPI_Status *status);
int MPI_Waitsome(int count, MPI_Request *requests, int *done, int *indices, MPI_Status *statuses);
int MPI_Test(MPI_Request *request, int *flag, MPI_Status *status);
int MPI_Testall(int count, MPI_Request *requests, int *flag, MPI_Status *statuses);
int MPI_Testany(int count, MPI_Request *requests, int *index, int *flag, MPI_Status *status);
int MPI_Testsome(int count, MPI_Request *requests, int *done, int *indices, MPI_Status *statuses);
int MPI_Request_free(MPI_Request *request);
int MPI_Cancel(MPI_Request *request);
int MPI_Test_cancelled(const MPI_Status *status, int *flag);

int MPI_Barrier(MPI_Comm comm);
int MPI_Bcast(void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm);
int MPI_Gather(const void *outgoing, int out_count, MPI_Datatype out_type, void *incoming, int in_count,
               MPI_Datatype in_type, int root, MPI_Comm comm);
int MPI_Gatherv(const void *outgoing, int out_count, MPI_Datatype out_type, void *incoming, const int *in_counts,
                const int *in_places, MPI_Datatype in_type, int root, MPI_Comm comm);
int MPI_Scatter(const void *outgoing, int out_count, MPI_Datatype out_type, void *incoming, int in_count,
                MPI_Datatype in_type, int root, MPI_Comm comm);
int MPI_Scatterv(const void *outgoing, const int *out_counts, const int *out_places, MPI_Datatype out_type,
                 void *incoming, int in_count, MPI_Datatype in_type, int root, MPI_Comm comm);
int MPI_Allgather(const void *outgoing, int out_count, MPI_Datatype out_type, void *incoming, int in_count,
                  MPI_Datatype in_type, MPI_Comm comm);
int MPI_Allgatherv(const void *outgoing, int out_count, MPI_Datatype out_type, void *incoming, const int *in_counts,
                   const int *in_places, MPI_Datatype in_type, MPI_Comm comm);
int MPI_Alltoall(const void *outgoing, int out_count, MPI_Datatype out_type, void *incoming, int in_count,
                 MPI_Datatype in_type, MPI_Comm comm);
int MPI_Alltoallv(const void *outgoing, const int *out_counts, const int *out_places, MPI_Datatype out_type,
                  void *incoming, const int *in_counts, const int *in_places, MPI_Datatype in_type, MPI_Comm comm);
int MPI_Reduce(const void *mine, void *result, int count, MPI_Datatype type, MPI_Op op, int root, MPI_Comm comm);
int MPI_Allreduce(const void *mine, void *result, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm);
int MPI_Reduce_scatter(const void *mine, void *result, const int *counts, MPI_Datatype type, MPI_Op op, MPI_Comm comm);
int MPI_Reduce_scatter_block(const void *mine, void *result, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm);
int MPI_Scan(const void *mine, void *result, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm);
int MPI_Exscan(const void *mine, void *result, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm);
int MPI_Op_create(MPI_User_function *function, int commutes, MPI_Op *op);
int MPI_Op_free(MPI_Op *op);

int MPI_Comm_rank(MPI_Comm comm, int *rank);
int MPI_Comm_size(MPI_Comm comm, int *size);
int MPI_Comm_split(MPI_Comm comm, int colour, int key, MPI_Comm *result);
int MPI_Comm_dup(MPI_Comm comm, MPI_Comm *result);
int MPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm *result);
int MPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm *result);
int MPI_Comm_compare(MPI_Comm first, MPI_Comm second, int *result);
int MPI_Comm_free(MPI_Comm *comm);
int MPI_Comm_group(MPI_Comm comm, MPI_Group *group);
int MPI_Group_size(MPI_Group group, int *size);
int MPI_Group_rank(MPI_Group group, int *rank);
int MPI_Group_incl(MPI_Group group, int count, const int *ranks, MPI_Group *result);
int MPI_Group_excl(MPI_Group group, int count, const int *ranks, MPI_Group *result);
int MPI_Group_range_incl(MPI_Group group, int count, int ranges[][3], MPI_Group *result);
int MPI_Group_compare(MPI_Group first, MPI_Group second, int *result);
int MPI_Group_union(MPI_Group first, MPI_Group second, MPI_Group *result);
int MPI_Group_intersection(MPI_Group first, MPI_Group second, MPI_Group *result);
int MPI_Group_difference(MPI_Group first, MPI_Group second, MPI_Group *result);
int MPI_Group_translate_ranks(MPI_Group from, int count, const int *ranks, MPI_Group to, int *result);
int MPI_Group_free(MPI_Group *group);

int MPI_Dims_create(int nodes, int dimensions, int *extents);
int MPI_Cart_create(MPI_Comm comm, int dimensions, const int *extents, const int *periodic, int reorder,
                    MPI_Comm *result);
int MPI_Cart_coords(MPI_Comm comm, int rank, int room, int *coordinates);
int MPI_Cart_rank(MPI_Comm comm, const int *coordinates, int *rank);
int MPI_Cart_shift(MPI_Comm comm, int dimension, int distance, int *source, int *destination);
int MPI_Cart_get(MPI_Comm comm, int room, int *extents, int *periodic, int *coordinates);
int MPI_Cart_sub(MPI_Comm comm, const int *kept, MPI_Comm *result);
int MPI_Cartdim_get(MPI_Comm comm, int *dimensions);
int MPI_Topo_test(MPI_Comm comm, int *kind);

int MPI_Type_contiguous(int count, MPI_Datatype old, MPI_Datatype *result);
int MPI_Type_vector(int count, int length, int stride, MPI_Datatype old, MPI_Datatype *result);
int MPI_Type_create_hvector(int count, int length, MPI_Aint stride, MPI_Datatype old, MPI_Datatype *result);
int MPI_Type_indexed(int count, const int *lengths, const int *places, MPI_Datatype old, MPI_Datatype *result);
int MPI_Type_create_hindexed(int count, const int *lengths, const MPI_Aint *places, MPI_Datatype old,
                             MPI_Datatype *result);
int MPI_Type_create_indexed_block(int count, int length, const int *places, MPI_Datatype old, MPI_Datatype *result);
int MPI_Type_create_struct(int count, const int *lengths, const MPI_Aint *places, const MPI_Datatype *types,
                           MPI_Datatype *result);
int MPI_Type_create_subarray(int dimensions, const int *extents, const int *lengths, const int *starts, int order,
                             MPI_Datatype old, MPI_Datatype *result);
int MPI_Type_create_resized(MPI_Datatype old, MPI_Aint lower, MPI_Aint extent, MPI_Datatype *result);
int MPI_Type_dup(MPI_Datatype old, MPI_Datatype *result);
int MPI_Type_commit(MPI_Datatype *type);
int MPI_Type_free(MPI_Datatype *type);
int MPI_Type_size(MPI_Datatype type, int *bytes);
int MPI_Type_get_extent(MPI_Datatype type, MPI_Aint *lower, MPI_Aint *extent);
int MPI_Get_address(const void *location, MPI_Aint *address);
int MPI_Pack(const void *data, int count, MPI_Datatype type, void *packed, int room, int *position, MPI_Comm comm);
int MPI_Unpack(const void *packed, int bytes, int *position, void *data, int count, MPI_Datatype type, MPI_Comm comm);
int MPI_Pack_size(int count, MPI_Datatype type, MPI_Comm comm, int *bytes);

/* MPI-1's names. */
#define MPI_Type_hvector MPI_Type_create_hvector
#define MPI_Type_hindexed MPI_Type_create_hindexed
#define MPI_Type_struct MPI_Type_create_struct
#define MPI_Type_extent(type, extent) MPI_Type_get_extent(type, &(MPI_Aint){0}, extent)
#define MPI_Address MPI_Get_address
#define MPI_Errhandler_set MPI_Comm_set_errhandler

#define MPI_Aint_add(base, distance) ((base) + (distance))
#define MPI_Aint_diff(first, second) ((first) - (second))

int MPI_File_open(MPI_Comm comm, const char *path, int mode, MPI_Info info, MPI_File *file);
int MPI_File_close(MPI_File *file);
int MPI_File_delete(const char *path, MPI_Info info);
int MPI_File_get_size(MPI_File file, MPI_Offset *bytes);
int MPI_File_sync(MPI_File file);
int MPI_File_set_view(MPI_File file, MPI_Offset start, MPI_Datatype element, MPI_Datatype pattern,
                      const char *representation, MPI_Info info);
int MPI_File_seek(MPI_File file, MPI_Offset offset, int whence);
int MPI_File_read(MPI_File file, void *buffer, int count, MPI_Datatype type, MPI_Status *status);
int MPI_File_read_all(MPI_File file, void *buffer, int count, MPI_Datatype type, MPI_Status *status);
int MPI_File_read_at(MPI_File file, MPI_Offset offset, void *buffer, int count, MPI_Datatype type, MPI_Status *status);
int MPI_File_read_at_all(MPI_File file, MPI_Offset offset, void *buffer, int count, MPI_Datatype type,
                         MPI_Status *status);
int MPI_File_write(MPI_File file, const void *buffer, int count, MPI_Datatype type, MPI_Status *status);
int MPI_File_write_all(MPI_File file, const void *buffer, int count, MPI_Datatype type, MPI_Status *status);
int MPI_File_write_at(MPI_File file, MPI_Offset offset, const void *buffer, int count, MPI_Datatype type,
                      MPI_Status *status);
int MPI_File_write_at_all(MPI_File file, MPI_Offset offset, const void *buffer, int count, MPI_Datatype type,
                          MPI_Status *status);

#endif
