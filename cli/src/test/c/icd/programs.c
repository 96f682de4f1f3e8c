/* Building, compiling, linking, and binaries. */
#include "host.h"

#define BUILD_INFO(program, name) INFO(cl_int, clGetProgramBuildInfo, program, device, name)

static cl_int result_of(cl_program program) {
    cl_kernel kernel = MADE(clCreateKernel(program, "k", &error));
    cl_mem out = new_buffer(4);
    OK(clSetKernelArg(kernel, 0, sizeof out, &out));
    OK(clEnqueueTask(queue, kernel, NO_EVENTS));
    EQUAL(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), CL_INVALID_OPERATION);
    OK(clReleaseKernel(kernel));
    return read_int(out, 0);
}

/* Makes a program from the first part of another's binary. */
static cl_program through_binary(cl_program program, size_t divisor) {
    size_t size = INFO(size_t, clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
    unsigned char *binary = malloc(size);
    OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    size /= divisor;
    cl_int status = 1;
    cl_program copy = clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char **)&binary, &status, &error);
    EQUAL(status, error);
    free(binary);
    return copy;
}

static void CL_CALLBACK note_status(cl_program program, void *where) {
    *(cl_int *)where = BUILD_INFO(program, CL_PROGRAM_BUILD_STATUS);
}

static void failures_and_rebuilds(void) {
    const char *parts[] = {"kernel void k(global int *p) {\r\n####", "\t*p = VALUE;\r\n}"};
    cl_program program = MADE(clCreateProgramWithSource(context, 2, parts, SIZES(32, 0), &error));
    EQUAL(BUILD_INFO(program, CL_PROGRAM_BUILD_STATUS), CL_BUILD_NONE);
    cl_int heard = 1;
    EQUAL(clBuildProgram(program, 0, NULL, NULL, note_status, &heard), CL_BUILD_PROGRAM_FAILURE);
    EQUAL(heard, CL_BUILD_ERROR);
    TRUE(strstr(log_of(program), ":2:") && strstr(log_of(program), "VALUE"));
    REFUSED(clCreateKernel(program, "k", &error), CL_INVALID_PROGRAM_EXECUTABLE);
    EQUAL(clBuildProgram(program, 0, NULL, "-no-such-option", NULL, NULL), CL_INVALID_BUILD_OPTIONS);
    OK(clBuildProgram(program, 0, NULL, "-DVALUE=1", note_status, &heard));
    EQUAL(heard, CL_BUILD_SUCCESS);
    REFUSED(clCreateKernel(program, "absent", &error), CL_INVALID_KERNEL_NAME);
    EQUAL(result_of(program), 1);
    OK(clBuildProgram(program, 1, &device, "-D VALUE=2", NULL, NULL));
    EQUAL(result_of(program), 2);
    cl_program copy = MADE(through_binary(program, 1));
    EQUAL(clBuildProgram(copy, 0, NULL, "-no-such-option", NULL, NULL), CL_INVALID_BUILD_OPTIONS);
    REFUSED(clLinkProgram(context, 0, NULL, NULL, 1, &copy, NULL, NULL, &error), CL_INVALID_OPERATION);
    OK(clBuildProgram(copy, 0, NULL, NULL, NULL, NULL));
    EQUAL(result_of(copy), 2);
    REFUSED(through_binary(program, 2), CL_INVALID_BINARY);
}

static void separate_compilation(void) {
    cl_program header = new_program("int twice(int x);");
    cl_program user = new_program("#include \"dir/twice.h\"\nkernel void k(global int *p) { *p = twice(21); }");
    cl_program helper = new_program("int twice(int x) { return 2 * x; }");
    REFUSED(clLinkProgram(context, 0, NULL, NULL, 1, &user, NULL, NULL, &error), CL_INVALID_OPERATION);
    OK(clCompileProgram(user, 0, NULL, NULL, 1, &header, (const char *[]){"dir/twice.h"}, NULL, NULL));
    OK(clCompileProgram(helper, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));
    EQUAL(BUILD_INFO(user, CL_PROGRAM_BINARY_TYPE), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    cl_program library = MADE(clLinkProgram(context, 0, NULL, "-create-library", 1, &helper, NULL, NULL, &error));
    EQUAL(BUILD_INFO(library, CL_PROGRAM_BINARY_TYPE), CL_PROGRAM_BINARY_TYPE_LIBRARY);
    cl_program inputs[] = {MADE(through_binary(user, 1)), MADE(through_binary(library, 1))};
    cl_program linked = MADE(clLinkProgram(context, 0, NULL, NULL, 2, inputs, NULL, NULL, &error));
    EQUAL(BUILD_INFO(linked, CL_PROGRAM_BINARY_TYPE), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    EQUAL(result_of(linked), 42);
    cl_program unresolved = clLinkProgram(context, 0, NULL, NULL, 1, &user, NULL, NULL, &error);
    EQUAL(error, CL_LINK_PROGRAM_FAILURE);
    TRUE(strstr(log_of(unresolved), "twice"));
    REFUSED(through_binary(user, 2), CL_INVALID_BINARY);
}

int main(void) {
    open_platform();
    failures_and_rebuilds();
    separate_compilation();
    return failures != 0;
}
