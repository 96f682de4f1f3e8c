/* Programs from SPIR-V. The module is module.spv in the working directory. */
#include "host.h"

#include <CL/cl_ext.h>

static uint32_t words[1 << 16];
static size_t bytes;

static cl_program from_il(const void *il, size_t length) {
    clCreateProgramWithILKHR_fn create = clGetExtensionFunctionAddressForPlatform(platform, "clCreateProgramWithILKHR");
    return create(context, il, length, &error);
}

static void load(void) {
    open_platform();
    FILE *file = fopen("module.spv", "rb");
    bytes = fread(words, 1, sizeof words, file);
    fclose(file);
}

static void check(cl_program program) {
    cl_kernel kernel = MADE(clCreateKernel(program, "k", &error));
    cl_mem out = new_buffer(64);
    OK(clSetKernelArg(kernel, 0, sizeof out, &out));
    OK(clSetKernelArg(kernel, 1, 16, NULL));
    OK(clSetKernelArg(kernel, 2, sizeof(float), &(float){9}));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(8), SIZES(4), NO_EVENTS));
    EQUAL(read_int(out, 0), 3 * 10 + 3);
    EQUAL(read_int(out, 7), 4 * 10 + 3);
}

static void runs(void) {
    load();
    cl_program program = MADE(from_il(words, bytes));
    static uint32_t kept[1 << 16];
    size_t size;
    OK(clGetProgramInfo(program, CL_PROGRAM_IL_KHR, sizeof kept, kept, &size));
    TRUE(size == bytes && memcmp(kept, words, bytes) == 0);
    OK(clGetProgramInfo(new_program("\n"), CL_PROGRAM_IL_KHR, 0, NULL, &size));
    EQUAL(size, 0);
    OK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    check(program);

    for (size_t i = 0; i < bytes / 4; i++)
        words[i] = __builtin_bswap32(words[i]);
    cl_program object = MADE(from_il(words, bytes));
    OK(clCompileProgram(object, 0, NULL, "-cl-opt-disable", 0, NULL, NULL, NULL, NULL));
    check(MADE(clLinkProgram(context, 0, NULL, NULL, 1, &object, NULL, NULL, &error)));
}

static void damaged(void) {
    load();
    REFUSED(from_il(NULL, 4), CL_INVALID_VALUE);
    REFUSED(from_il(words, 0), CL_INVALID_VALUE);
    REFUSED(from_il(words + 1, bytes - 4), CL_INVALID_VALUE);
    for (size_t length = 1; length < bytes; length += length < 200 ? 199 : 4)
        REFUSED(from_il(words, length), CL_INVALID_VALUE);
    /* The layout stays sound, and every load gets a type that does not exist. */
    for (size_t at = 5; at < bytes / 4; at += words[at] >> 16)
        if ((words[at] & 0xffff) == 61)
            words[at + 1] = words[3] + 7;
    REFUSED(from_il(words, bytes), CL_INVALID_VALUE);
}

static void no_tool(void) {
    load();
    REFUSED(from_il(words, bytes), CL_INVALID_OPERATION);
}

int main(int count, char **arguments) {
    CASE(runs);
    CASE(damaged);
    CASE(no_tool);
    return 2;
}
