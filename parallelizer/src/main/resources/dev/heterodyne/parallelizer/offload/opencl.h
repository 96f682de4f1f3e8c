#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>

#define HD_INFINITY __builtin_inff()

static cl_device_id hd_device;
static cl_context hd_context;
static cl_command_queue hd_queue;
static cl_program hd_program;

/* The kernels that have been launched. */
typedef struct hd_kernel {
    cl_kernel handle;
    struct hd_kernel *next;
} hd_kernel;

static hd_kernel *hd_kernels;

static inline void hd_check(cl_int status, const char *what)
{
    if (status != CL_SUCCESS) {
        fprintf(stderr, "OpenCL error %d in %s\n", status, what);
        exit(1);
    }
}

/* The first GPU of any platform, or else the first device. */
static inline void hd_find_device(void)
{
    cl_platform_id platforms[16];
    cl_uint count = 0;
    clGetPlatformIDs(16, platforms, &count);
    for (cl_uint n = 0; n < 2 * count; n++) {
        cl_device_type type = n < count ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_ALL;
        if (n % count < 16 && clGetDeviceIDs(platforms[n % count], type, 1, &hd_device, NULL) == CL_SUCCESS) return;
    }
    fprintf(stderr, "There is no OpenCL device. \"heterodyne run -- PROGRAM\" provides one.\n");
    exit(1);
}

static void hd_stop(void)
{
    for (; hd_kernels; hd_kernels = hd_kernels->next) {
        clReleaseKernel(hd_kernels->handle);
        hd_kernels->handle = NULL;
    }
    clReleaseProgram(hd_program);
    clReleaseCommandQueue(hd_queue);
    clReleaseContext(hd_context);
    hd_program = NULL;
}

static inline void hd_start(void)
{
    if (hd_program) return;
    cl_int status;
    hd_find_device();
    hd_context = clCreateContext(NULL, 1, &hd_device, NULL, NULL, &status);
    hd_check(status, "clCreateContext");
    hd_queue = clCreateCommandQueue(hd_context, hd_device, 0, &status);
    hd_check(status, "clCreateCommandQueue");
    const char *sources[] = {"#define HD_INFINITY INFINITY\n", hd_source};
    hd_program = clCreateProgramWithSource(hd_context, 2, sources, NULL, &status);
    hd_check(status, "clCreateProgramWithSource");
    cl_device_fp_config floats = 0;
    clGetDeviceInfo(hd_device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, NULL);
    int exact = (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
    status = clBuildProgram(hd_program, 1, &hd_device, exact ? "-w -cl-fp32-correctly-rounded-divide-sqrt" : "-w", NULL, NULL);
    if (status != CL_SUCCESS) {
        size_t bytes = 0;
        clGetProgramBuildInfo(hd_program, hd_device, CL_PROGRAM_BUILD_LOG, 0, NULL, &bytes);
        char *text = hd_resize(NULL, bytes);
        clGetProgramBuildInfo(hd_program, hd_device, CL_PROGRAM_BUILD_LOG, bytes, text, NULL);
        fprintf(stderr, "%.*s\n", (int) bytes, text);
    }
    hd_check(status, "clBuildProgram");
    atexit(hd_stop);
}

static inline void hd_finish(void)
{
    hd_check(clFinish(hd_queue), "clFinish");
}

/* A value, or with no size the handle of some memory. */
typedef struct {
    const void *value;
    size_t size;
} hd_argument;

static inline cl_int hd_pass_memory(cl_kernel kernel, cl_uint index, const void *handle);

#define HD_VALUE(type, value) {&(type){value}, sizeof(type)}
#define HD_ARRAY(memory) {&(memory), 0}
#define HD_LAUNCH(name, grid, ...) do { \
    static hd_kernel hd_launched; \
    hd_argument hd_arguments[] = {__VA_ARGS__}; \
    hd_launch(&hd_launched, #name, grid, hd_arguments, sizeof hd_arguments / sizeof *hd_arguments); \
} while (0)

static inline void hd_launch(hd_kernel *known, const char *name, hd_grid grid, const hd_argument *arguments, cl_uint count)
{
    static unsigned launches;
    cl_int status = CL_SUCCESS;
    if (hd_items(grid) == 0) return;
    if (!known->handle) {
        known->handle = clCreateKernel(hd_program, name, &status);
        hd_check(status, name);
        known->next = hd_kernels;
        hd_kernels = known;
    }
    cl_kernel kernel = known->handle;
    for (cl_uint n = 0; n < count; n++) {
        hd_argument given = arguments[n];
        hd_check(given.size ? clSetKernelArg(kernel, n, given.size, given.value) : hd_pass_memory(kernel, n, given.value), name);
    }
    size_t most = 1;
    clGetKernelWorkGroupInfo(kernel, hd_device, CL_KERNEL_WORK_GROUP_SIZE, sizeof most, &most, NULL);
    const size_t *group = grid.group[0] * grid.group[1] * grid.group[2] <= most ? grid.group : NULL;
    hd_check(clEnqueueNDRangeKernel(hd_queue, kernel, grid.axes, NULL, grid.size, group, 0, NULL, NULL), name);
    /* Keeps the queue from growing without limit. */
    if (++launches % 1024 == 0) hd_finish();
}
