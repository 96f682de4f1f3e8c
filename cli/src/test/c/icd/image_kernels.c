/* The image functions, against the specification's formulas in double precision. */
#include "images.h"
#include <math.h>

#define NEAR(actual, expected, tolerance) TRUE(fabs((actual) - (expected)) <= (tolerance))

static cl_program build(const char *source, const char *options) {
    cl_program program = new_program(source);
    if (clBuildProgram(program, 0, NULL, options, NULL, NULL) != CL_SUCCESS) {
        fprintf(stderr, "%s\n", log_of(program));
        exit(4);
    }
    return program;
}

static cl_mem over(void *memory, size_t size) {
    return MADE(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, size, memory, &error));
}

/* The handles end with a null one. */
static void launch(cl_kernel kernel, size_t items, void *handles[]) {
    for (int i = 0; handles[i]; i++)
        OK(clSetKernelArg(kernel, i, sizeof handles[i], &handles[i]));
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, NO_EVENTS));
    OK(clFinish(queue));
}

#define KERNEL(program, name) MADE(clCreateKernel(program, name, &error))
#define LAUNCH(kernel, items, ...) launch(kernel, items, (void *[]){__VA_ARGS__, NULL})

/* The channels from the lowest bits up. */
static const char *channels_of(cl_channel_order order) {
    switch (order) {
    case CL_A: return "a";
    case CL_RG: return "rg";
    case CL_RA: return "ra";
    case CL_RGB: return "bgr";
    case CL_RGBA: case CL_sRGBA: return "rgba";
    case CL_BGRA: case CL_sBGRA: return "bgra";
    case CL_ARGB: return "argb";
    case CL_ABGR: return "abgr";
    default: return "r";
    }
}

/* Signed or unsigned, normalised (S, U) or not (s, u), half or float; and the bits. */
static const struct { char kind; int bits; } TYPES[] = {
    {'S', 8}, {'S', 16}, {'U', 8}, {'U', 16}, {'U', 5}, {'U', 5}, {'U', 10}, {'s', 8},
    {'s', 16}, {'s', 32}, {'u', 8}, {'u', 16}, {'u', 32}, {'h', 16}, {'f', 32}};

typedef union { float f[4]; int i[4]; unsigned u[4]; } color;

static const color REALS = {.f = {0.3125f, -0.75f, 1.5f, 0.625f}}, INTEGERS = {.i = {100, -200, 70000, -3}};
static const unsigned HALVES[] = {0x3500, 0xBA00, 0x3E00, 0x3900};

static double clamp(double x, double low, double high) { return fmin(fmax(x, low), high); }
static double to_srgb(double x) { return x < 0.0031308 ? 12.92 * x : 1.055 * pow(x, 1 / 2.4) - 0.055; }
static double from_srgb(double x) { return x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4); }

/* The pixel that the test's colour becomes, and what a read of it gives. */
static void expect_of(cl_image_format format, unsigned __int128 *pixel, double read[4]) {
    cl_channel_order order = format.image_channel_order;
    char kind = TYPES[format.image_channel_data_type - CL_SNORM_INT8].kind;
    int start = 0;
    for (const char *channel = channels_of(order); *channel; channel++) {
        int c = strcspn("rgba", (char[]){*channel, 0});
        int bits = TYPES[format.image_channel_data_type - CL_SNORM_INT8].bits;
        bits += format.image_channel_data_type == CL_UNORM_SHORT_565 && c == 1;
        double most = ldexp(1, bits - (kind == 'S' || kind == 's')) - 1, real = REALS.f[c], stored;
        int curved = (order == CL_sRGBA || order == CL_sBGRA) && c < 3;
        if (kind == 'S' || kind == 'U') {
            stored = clamp(rint((curved ? to_srgb(real) : real) * most), kind == 'S' ? -most - 1 : 0, most);
            read[c] = curved ? from_srgb(stored / most) : stored / most;
        } else if (kind == 's' || kind == 'u') {
            read[c] = stored = kind == 's' ? clamp(INTEGERS.i[c], -most - 1, most) : fmin(INTEGERS.u[c], most);
        } else {
            stored = kind == 'h' ? HALVES[c] : REALS.u[c];
            read[c] = real;
        }
        *pixel |= (unsigned __int128)((long)stored & ((1L << bits) - 1)) << start;
        start += bits;
    }
    for (int c = 1; c < (order == CL_INTENSITY ? 4 : order == CL_LUMINANCE ? 3 : 0); c++)
        read[c] = read[0];
}

static void formats(void) {
    cl_program program = build(
        "#define K(s, T) kernel void s(read_write image2d_t image, global T *color, global uint *codes) {"
        "  write_image##s(image, (int2)(1, 1), *color); atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);"
        "  *color = read_image##s(image, (int2)(1, 1));"
        "  codes[0] = get_image_channel_order(image); codes[1] = get_image_channel_data_type(image); }\n"
        "K(f, float4) K(i, int4) K(ui, uint4)", "-cl-std=CL2.0");
    cl_kernel real = KERNEL(program, "f"), whole = KERNEL(program, "i"), natural = KERNEL(program, "ui");
    static color value __attribute__((aligned(16)));
    cl_image_format all[256], reported;
    cl_mem value_buffer = over(&value, sizeof value), codes = over(&reported, sizeof reported);
    cl_uint count;
    OK(clGetSupportedImageFormats(context, CL_MEM_KERNEL_READ_AND_WRITE, CL_MEM_OBJECT_IMAGE2D, 256, all, &count));
    EQUAL(count, 91);
    for (cl_uint n = 0; n < count && !failures; n++) {
        char kind = TYPES[all[n].image_channel_data_type - CL_SNORM_INT8].kind, memory[80] = {0}, wanted[80] = {0};
        unsigned __int128 pixel = 0;
        double read[4] = {0, 0, 0, 1};
        expect_of(all[n], &pixel, read);
        cl_mem image = new_image(&all[n], PLANE(2, 2), memory);
        size_t size = INFO(size_t, clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE);
        value = kind == 's' || kind == 'u' ? INTEGERS : REALS;
        OK(clEnqueueFillImage(queue, image, &value, SIZES(1, 0, 0), SIZES(1, 1, 1), NO_EVENTS));
        LAUNCH(kind == 's' ? whole : kind == 'u' ? natural : real, 1, image, value_buffer, codes);
        memcpy(wanted + size, &pixel, size);
        memcpy(wanted + 3 * size, &pixel, size);
        EQUAL(memcmp(memory, wanted, sizeof memory), 0);
        EQUAL(memcmp(&reported, &all[n], sizeof reported), 0);
        for (int c = 0; c < 4; c++)
            NEAR(kind == 's' ? (double)value.i[c] : kind == 'u' ? (double)value.u[c] : value.f[c], read[c],
                 read[c] == rint(read[c]) ? 0 : 3e-7);
        if (failures)
            fprintf(stderr, "in format %x %x\n", all[n].image_channel_order, all[n].image_channel_data_type);
        OK(clReleaseMemObject(image));
    }
}

static void srgb(void) {
    static cl_uchar4 given[256], back[256];
    static float linear[256];
    for (int i = 0; i < 256; i++)
        given[i] = (cl_uchar4){{i, i, i, i}};
    const cl_image_format *format = FORMAT(CL_sRGBA, CL_UNORM_INT8);
    const cl_image_desc *line = SHAPE(IMAGE1D, .image_width = 256);
    LAUNCH(new_kernel("kernel void k(image1d_t from, write_only image1d_t to, global float *linear) {"
                      "  int x = get_global_id(0); float4 c = read_imagef(from, x); write_imagef(to, x, c); linear[x] = c.x; }"),
           256, new_image(format, line, given), new_image(format, line, back), over(linear, sizeof linear));
    EQUAL(memcmp(given, back, sizeof given), 0);
    for (int i = 0; i < 256; i++)
        NEAR(linear[i], from_srgb(i / 255.0), 3e-7);
}

enum { POINTS = 128 };
static const int SIDES[] = {5, 3, 4};
static float cube[4][3][5];

/* The pixel that an index stands for, or -1 for the border. */
static int address(int i, int size, int mode) {
    if (mode == CL_ADDRESS_REPEAT)
        return (i % size + size) % size;
    if (mode == CL_ADDRESS_MIRRORED_REPEAT) {
        i = address(i, 2 * size, CL_ADDRESS_REPEAT);
        return i < size ? i : 2 * size - 1 - i;
    }
    return mode != CL_ADDRESS_CLAMP ? clamp(i, 0, size - 1) : i >= 0 && i < size ? i : -1;
}

static double sample(const float point[], int axes, int normalized, int mode, int linear) {
    double sum = 0;
    for (int corner = 0; corner < (linear ? 1 << axes : 1); corner++) {
        int at[3] = {0, 0, clamp(rint(point[2]), 0, SIDES[2] - 1)};
        double weight = 1;
        for (int axis = 0; axis < axes; axis++) {
            double u = point[axis] * (normalized ? SIDES[axis] : 1) - 0.5 * linear;
            int far = corner >> axis & 1;
            at[axis] = address(floor(u) + far, SIDES[axis], mode);
            weight *= !linear ? 1 : far ? u - floor(u) : 1 - (u - floor(u));
        }
        sum += at[0] < 0 || at[1] < 0 || at[2] < 0 ? 0 : weight * cube[at[2]][at[1]][at[0]];
    }
    return sum;
}

static void sampling(void) {
    static cl_float4 points[POINTS];
    static float got[POINTS][2];
    srand(1);
    for (int i = 0; i < 60; i++)
        cube[i / 15][i / 5 % 3][i % 5] = rand() % 100;
    // Odd multiples of 1/64 lie on no edge between pixels.
    for (int i = 0; i < 4 * POINTS; i++)
        points[i / 4].s[i % 4] = (2 * (rand() % 256) - 159) / 64.0f;
    const cl_image_format *format = FORMAT(CL_R, CL_FLOAT);
    cl_mem solid = new_image(format, SHAPE(IMAGE3D, .image_width = 5, .image_height = 3, .image_depth = 4), cube);
    cl_mem stack = new_image(format, SHAPE(IMAGE2D_ARRAY, .image_width = 5, .image_height = 3, .image_array_size = 4), cube);
    cl_mem from = over(points, sizeof points), to = over(got, sizeof got);
    cl_kernel kernel = new_kernel(
        "kernel void k(image3d_t solid, image2d_array_t stack, sampler_t s, global float4 *at, global float2 *got) {"
        "  int i = get_global_id(0); got[i] = (float2)(read_imagef(solid, s, at[i]).x, read_imagef(stack, s, at[i]).x); }");
    for (int mode = CL_ADDRESS_MIRRORED_REPEAT; mode >= CL_ADDRESS_NONE; mode--)
        for (int normalized = mode >= CL_ADDRESS_REPEAT; normalized < 2; normalized++)
            for (int linear = 1; linear >= 0 && !failures; linear--) {
                cl_sampler sampler = MADE(clCreateSampler(context, normalized, mode, CL_FILTER_NEAREST + linear, &error));
                LAUNCH(kernel, POINTS, solid, stack, sampler, from, to);
                for (int i = 0; i < POINTS; i++) {
                    NEAR(got[i][0], sample(points[i].s, 3, normalized, mode, linear), 1e-4);
                    NEAR(got[i][1], sample(points[i].s, 2, normalized, mode, linear), 1e-4);
                }
            }
}

/* The image is the middle of a buffer, so that a stray access would pass the buffer's own checks. */
static void outside(void) {
    static float memory[8][32] __attribute__((aligned(128))), got[64];
    for (int i = 0; i < 256; i++)
        memory[i / 32][i % 32] = i / 32 >= 2 && i / 32 < 4 && i % 32 < 4 ? 1 : 1000;
    cl_mem part = MADE(clCreateSubBuffer(over(memory, sizeof memory), 0, CL_BUFFER_CREATE_TYPE_REGION,
                                         &(cl_buffer_region){256, 512}, &error));
    const cl_image_desc *shape = PLANE(4, 2, .image_row_pitch = 128, .buffer = part);
    cl_mem image = new_image(FORMAT(CL_R, CL_FLOAT), shape, NULL);
    LAUNCH(new_kernel("constant sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;"
                      "constant int wild[] = {-1, 4, 5, 32, -32, INT_MAX, INT_MIN, 1 << 30};"
                      "constant float wilder[] = {-1e-9f, 1, 1e30f, -1e30f, INFINITY, -INFINITY, 0.0f / 0.0f, 3e9f};"
                      "kernel void k(image2d_t from, write_only image2d_t to, global float *got) {"
                      "  int i = get_global_id(0), x = wild[i % 8], y = wild[i / 8];"
                      "  write_imagef(to, (int2)(x, 0), 7); write_imagef(to, (int2)(0, y), 7); write_imagef(to, (int2)(0, 2), 7);"
                      "  float filtered = read_imagef(from, smooth, (float2)(wilder[i % 8], wilder[i / 8])).x;"
                      "  got[i] = fmax(filtered, read_imagef(from, (int2)(x, y)).x); }"),
           64, image, image, over(got, sizeof got));
    for (int i = 0; i < 64; i++)
        NEAR(got[i], 1, 1e-6);
    for (int i = 0; i < 256; i++)
        TRUE(memory[i / 32][i % 32] != 7);
}

/* Images that are not plainly arguments, and the rarer types. */
static void indirect(void) {
    const char *source =
        "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
        "__attribute__((noinline)) float peek(image2d_depth_t image, sampler_t s) { return read_imagef(image, s, (int2)(9, 0)); }"
        "kernel void k(image2d_depth_t a, image2d_depth_t b, sampler_t s, write_only image3d_t out, image1d_buffer_t line) {"
        "  int x = get_global_id(0);"
        "  write_imagef(out, (int4)(x, 0, 0, 0), x ? peek(a, s) : peek(b, s));"
        "  write_imageh(out, (int4)(x, 1, 0, 0), read_imageh(line, x) + (half)get_image_dim(out).z);"
        "  enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1),"
        "                 ^{ write_imagef(out, (int4)(x, 0, 1, 0), peek(a, s) + get_image_width(line)); }); }";
    cl_queue_properties on_device[] = {
        CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT, 0};
    MADE(clCreateCommandQueueWithProperties(context, device, on_device, &error));
    float a[] = {1, 2}, b[] = {3, 4}, numbers[] = {10, 20, 30};
    const cl_image_format *depth = FORMAT(CL_DEPTH, CL_FLOAT), *red = FORMAT(CL_R, CL_FLOAT);
    cl_sampler edge = MADE(clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, &error));
    for (int plain = 0; plain < 2; plain++) {
        float out[8] = {0};
        LAUNCH(KERNEL(build(source, plain ? "-cl-std=CL2.0 -cl-opt-disable" : "-cl-std=CL2.0"), "k"), 2,
               new_image(depth, PLANE(2, 1), a), new_image(depth, PLANE(2, 1), b), edge,
               new_image(red, SHAPE(IMAGE3D, .image_width = 2, .image_height = 2, .image_depth = 2), out),
               new_image(red, SHAPE(IMAGE1D_BUFFER, .image_width = 3, .buffer = over(numbers, sizeof numbers)), NULL));
        for (int i = 0; i < 8; i++)
            EQUAL(out[i], ((int[]){4, 2, 12, 22, 5, 5, 0, 0})[i]);
    }
}

int main(int count, char **arguments) {
    open_platform();
    CASE(formats);
    CASE(srgb);
    CASE(sampling);
    CASE(outside);
    CASE(indirect);
    return 2;
}
