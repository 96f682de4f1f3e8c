/* Buffers and the commands that move their bytes. */
#include "host.h"

static cl_mem part_of(cl_mem parent, cl_mem_flags flags, size_t origin, size_t size) {
    return clCreateSubBuffer(parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){origin, size}, &error);
}

static void flags_and_sizes(void) {
    char bytes[256];
    REFUSED(clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 4, NULL, &error), CL_INVALID_VALUE);
    REFUSED(clCreateBuffer(context, CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, 4, bytes, &error), CL_INVALID_VALUE);
    REFUSED(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 4, NULL, &error), CL_INVALID_HOST_PTR);
    REFUSED(clCreateBuffer(context, 0, 0, NULL, &error), CL_INVALID_BUFFER_SIZE);
    REFUSED(clCreateBuffer(context, 0, SIZE_MAX, NULL, &error), CL_INVALID_BUFFER_SIZE);
    cl_mem guarded = MADE(clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY, 256, NULL, &error));
    EQUAL(clEnqueueWriteBuffer(queue, guarded, CL_TRUE, 0, 4, bytes, NO_EVENTS), CL_INVALID_OPERATION);
    REFUSED(clEnqueueMapBuffer(queue, guarded, CL_TRUE, CL_MAP_WRITE, 0, 4, NO_EVENTS, &error), CL_INVALID_OPERATION);
    EQUAL(clEnqueueReadBuffer(queue, guarded, CL_TRUE, 253, 4, bytes, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueReadBuffer(queue, guarded, CL_TRUE, SIZE_MAX - 1, 4, bytes, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueReadBuffer(queue, guarded, CL_TRUE, 4, SIZE_MAX - 1, bytes, NO_EVENTS), CL_INVALID_VALUE);
    REFUSED(part_of(guarded, CL_MEM_READ_WRITE, 0, 4), CL_INVALID_VALUE);
    REFUSED(part_of(guarded, 0, 4, 4), CL_MISALIGNED_SUB_BUFFER_OFFSET);
    REFUSED(part_of(guarded, 0, 128, 129), CL_INVALID_VALUE);
    cl_mem part = MADE(part_of(guarded, 0, 128, 128));
    EQUAL(INFO(cl_mem_flags, clGetMemObjectInfo, part, CL_MEM_FLAGS), CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY);
    REFUSED(part_of(part, 0, 0, 4), CL_INVALID_MEM_OBJECT);
}

static void host_memory_is_not_copied(void) {
    static cl_int data[256];
    cl_mem buffer = MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof data, data, &error));
    cl_mem part = MADE(part_of(buffer, 0, 128, 128));
    OK(clEnqueueFillBuffer(queue, part, &(cl_int){7}, 4, 8, 12, NO_EVENTS));
    cl_int *mapped = MADE(clEnqueueMapBuffer(queue, part, CL_TRUE, CL_MAP_READ, 4, 20, NO_EVENTS, &error));
    TRUE(mapped == data + 33);
    EQUAL(memcmp(mapped, (cl_int[]){0, 7, 7, 7, 0}, 20), 0);
    EQUAL(INFO(cl_uint, clGetMemObjectInfo, part, CL_MEM_MAP_COUNT), 1);
    EQUAL(clEnqueueUnmapMemObject(queue, part, data, NO_EVENTS), CL_INVALID_VALUE);
    OK(clEnqueueUnmapMemObject(queue, part, mapped, NO_EVENTS));
    EQUAL(clEnqueueUnmapMemObject(queue, part, mapped, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueCopyBuffer(queue, buffer, part, 120, 0, 9, NO_EVENTS), CL_MEM_COPY_OVERLAP);
    OK(clEnqueueCopyBuffer(queue, buffer, part, 120, 0, 8, NO_EVENTS));
}

static void fills_of_every_pattern_size(void) {
    enum { SIZE = 200 * 1024 };
    static unsigned char pattern[128], expected[SIZE], actual[SIZE];
    cl_mem buffer = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, SIZE, expected, &error));
    for (size_t size = 1; size <= sizeof pattern; size *= 2) {
        for (size_t i = 0; i < size; i++)
            pattern[i] = (unsigned char)(size * 3 + i);
        OK(clEnqueueFillBuffer(queue, buffer, pattern, size, size, SIZE - 3 * size, NO_EVENTS));
        for (size_t i = size; i < SIZE - 2 * size; i++)
            expected[i] = pattern[i % size];
        OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, SIZE, actual, NO_EVENTS));
        EQUAL(memcmp(actual, expected, SIZE), 0);
    }
    EQUAL(clEnqueueFillBuffer(queue, buffer, pattern, 3, 0, 6, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueFillBuffer(queue, buffer, pattern, 4, 2, 8, NO_EVENTS), CL_INVALID_VALUE);
}

static void rectangles(void) {
    unsigned char cube[4][5][8], out[2][3][3] = {0};
    for (size_t i = 0; i < sizeof cube; i++)
        ((unsigned char *)cube)[i] = (unsigned char)i;
    cl_mem buffer = new_buffer(sizeof cube);
    const size_t *zero = SIZES(0, 0, 0), *region = SIZES(3, 3, 2);
    OK(clEnqueueWriteBufferRect(queue, buffer, CL_FALSE, zero, zero, SIZES(8, 5, 4), 0, 0, 0, 0, cube, NO_EVENTS));
    /* The two sets of rows interleave without touching. */
    OK(clEnqueueCopyBufferRect(queue, buffer, buffer, SIZES(1, 1, 1), SIZES(4, 2, 2), region, 8, 40, 8, 40, NO_EVENTS));
    EQUAL(clEnqueueCopyBufferRect(queue, buffer, buffer, SIZES(1, 1, 1), SIZES(3, 2, 2), region, 8, 40, 8, 40, NO_EVENTS),
          CL_MEM_COPY_OVERLAP);
    OK(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, SIZES(4, 2, 2), zero, region, 8, 40, 0, 0, out, NO_EVENTS));
    for (int z = 0; z < 2; z++)
        for (int y = 0; y < 3; y++)
            EQUAL(memcmp(out[z][y], &cube[z + 1][y + 1][1], 3), 0);
    EQUAL(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, SIZES(6, 2, 2), zero, region, 8, 40, 0, 0, out, NO_EVENTS),
          CL_INVALID_VALUE);
    EQUAL(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, SIZES(0, 1ul << 61, 0), zero, region, 8, 40, 0, 0, out, NO_EVENTS),
          CL_INVALID_VALUE);
}

static int destroyed[2], destroyed_count;

static void CL_CALLBACK note_destruction(cl_mem buffer, void *number) {
    (void)buffer;
    destroyed[destroyed_count] = (int)(intptr_t)number;
    __atomic_add_fetch(&destroyed_count, 1, __ATOMIC_SEQ_CST);
}

static void commands_keep_buffers(void) {
    cl_int value = 5, back = 0;
    cl_mem buffer = MADE(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4, &value, &error));
    OK(clSetMemObjectDestructorCallback(buffer, note_destruction, (void *)1));
    OK(clSetMemObjectDestructorCallback(buffer, note_destruction, (void *)2));
    cl_event gate = MADE(clCreateUserEvent(context, &error));
    OK(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 4, &back, 1, &gate, NULL));
    OK(clReleaseMemObject(buffer));
    EQUAL(destroyed_count, 0);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clFinish(queue));
    EQUAL(back, 5);
    while (__atomic_load_n(&destroyed_count, __ATOMIC_SEQ_CST) < 2) {
    }
    TRUE(destroyed[0] == 2 && destroyed[1] == 1);
}

/* The test's platform allows 6 GiB in one buffer and 8 GiB in all. Untouched pages cost nothing. */
static void beyond_four_gibibytes(void) {
    size_t size = 5ul << 30;
    cl_mem huge = new_buffer(size);
    REFUSED(clCreateBuffer(context, 0, size, NULL, &error), CL_MEM_OBJECT_ALLOCATION_FAILURE);
    OK(clEnqueueFillBuffer(queue, huge, &(cl_int){9}, 4, size - 4, 4, NO_EVENTS));
    OK(clEnqueueCopyBuffer(queue, huge, huge, size - 4, 1ul << 32, 4, NO_EVENTS));
    EQUAL(read_int(huge, 1ul << 30), 9);
    EQUAL(read_int(huge, 0), 0);
    OK(clReleaseMemObject(huge));
    OK(clReleaseMemObject(new_buffer(size)));
}

int main(void) {
    open_platform();
    flags_and_sizes();
    host_memory_is_not_copied();
    fills_of_every_pattern_size();
    rectangles();
    commands_keep_buffers();
    beyond_four_gibibytes();
    return failures != 0;
}
