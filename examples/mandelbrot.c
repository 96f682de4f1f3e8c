/* Draws the Mandelbrot set with an ordinary OpenCL program, and checks the picture against plain C.
 *
 *   cc -O2 -ffp-contract=off examples/mandelbrot.c -o mandelbrot -lOpenCL
 *   bin/heterodyne run -- ./mandelbrot
 */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

/* One work-group samples the points behind one character. */
enum { COLUMNS = 78, ROWS = 29, CELL_WIDTH = 8, CELL_HEIGHT = 16, POINTS = CELL_WIDTH * CELL_HEIGHT, LIMIT = 200 };
static const float STEP = 1.0f / 200;

static const char *SOURCE =
    "#pragma OPENCL FP_CONTRACT OFF\n"
    "kernel void draw(global int *cells, local int *sums, float step, int limit) {\n"
    "    float cx = get_global_id(0) * step - 2.25f, cy = get_global_id(1) * step - 1.16f, x = 0, y = 0;\n"
    "    int count = 0;\n"
    "    for (; count < limit && x * x + y * y <= 4; count++) {\n"
    "        float next_x = x * x - y * y + cx;\n"
    "        y = 2 * x * y + cy;\n"
    "        x = next_x;\n"
    "    }\n"
    "    int me = get_local_id(1) * get_local_size(0) + get_local_id(0);\n"
    "    sums[me] = count;\n"
    "    for (int active = get_local_size(0) * get_local_size(1) / 2; active > 0; active /= 2) {\n"
    "        barrier(CLK_LOCAL_MEM_FENCE);\n"
    "        if (me < active) sums[me] += sums[me + active];\n"
    "    }\n"
    "    if (me == 0) cells[get_group_id(1) * get_num_groups(0) + get_group_id(0)] = sums[0];\n"
    "}\n";

static void check(cl_int status, const char *step) {
    if (status != CL_SUCCESS) {
        fprintf(stderr, "OpenCL error %d while %s\n", status, step);
        exit(EXIT_FAILURE);
    }
}

static void draw_on_device(cl_device_id device, cl_int cells[ROWS][COLUMNS]) {
    const size_t bytes = ROWS * COLUMNS * sizeof(cl_int);
    const size_t global[] = {COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT}, local[] = {CELL_WIDTH, CELL_HEIGHT};
    const cl_int limit = LIMIT;
    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "creating the context");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
    check(status, "creating the queue");
    cl_program program = clCreateProgramWithSource(context, 1, &SOURCE, NULL, &status);
    check(status, "creating the program");
    check(clBuildProgram(program, 1, &device, "", NULL, NULL), "building the program");
    cl_kernel kernel = clCreateKernel(program, "draw", &status);
    check(status, "creating the kernel");
    cl_mem buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, &status);
    check(status, "creating the buffer");
    check(clSetKernelArg(kernel, 0, sizeof buffer, &buffer), "passing the buffer");
    check(clSetKernelArg(kernel, 1, POINTS * sizeof(cl_int), NULL), "passing local memory");
    check(clSetKernelArg(kernel, 2, sizeof STEP, &STEP), "passing the step");
    check(clSetKernelArg(kernel, 3, sizeof limit, &limit), "passing the limit");
    check(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, 0, NULL, NULL), "launching the kernel");
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, cells, 0, NULL, NULL), "reading the picture");
    clReleaseMemObject(buffer);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
}

static int cell_on_host(int row, int column) {
    int total = 0;
    for (int point = 0; point < POINTS; point++) {
        float cx = (column * CELL_WIDTH + point % CELL_WIDTH) * STEP - 2.25f;
        float cy = (row * CELL_HEIGHT + point / CELL_WIDTH) * STEP - 1.16f, x = 0, y = 0;
        for (int count = 0; count < LIMIT && x * x + y * y <= 4; count++, total++) {
            float next_x = x * x - y * y + cx;
            y = 2 * x * y + cy;
            x = next_x;
        }
    }
    return total;
}

/* One shade darker each time the mean number of iterations grows by three fifths. */
static char shade(int total) {
    const char *darker = " .:-=+*#%@";
    for (double mean = (double)total / POINTS; mean > 4.5 && darker[1] != '\0'; mean /= 1.6)
        darker++;
    return *darker;
}

int main(void) {
    cl_platform_id platform;
    cl_device_id device;
    char name[256];
    check(clGetPlatformIDs(1, &platform, NULL), "looking for a platform");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "looking for a device");
    check(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL), "asking the device's name");

    cl_int cells[ROWS][COLUMNS];
    draw_on_device(device, cells);

    int wrong = 0;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            wrong += cells[row][column] != cell_on_host(row, column);
            putchar(shade(cells[row][column]));
        }
        putchar('\n');
    }
    printf("%d work-items ran on %s.\n", ROWS * COLUMNS * POINTS, name);
    printf("%d of %d work-groups agree with plain C.\n", ROWS * COLUMNS - wrong, ROWS * COLUMNS);
    return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
