/* The host's calls for images and samplers. */
#include "images.h"

#define REFUSED_IMAGE(flags, format, shape, memory, expected) \
    REFUSED(clCreateImage(context, flags, format, shape, memory, &error), expected)
#define SIZE_OF(image, name) INFO(size_t, clGetImageInfo, image, CL_IMAGE_##name)

static void creation(void) {
    static char memory[256];
    REFUSED_IMAGE(0, NULL, PLANE(4, 4), NULL, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    REFUSED_IMAGE(0, FORMAT(CL_BGRA, CL_FLOAT), PLANE(4, 4), NULL, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    REFUSED_IMAGE(0, FORMAT(CL_sRGB, CL_UNORM_INT8), PLANE(4, 4), NULL, CL_IMAGE_FORMAT_NOT_SUPPORTED);
    REFUSED_IMAGE(0, BYTES, NULL, NULL, CL_INVALID_IMAGE_DESCRIPTOR);
    REFUSED_IMAGE(0, BYTES, PLANE(4, 4, .num_mip_levels = 2), NULL, CL_INVALID_IMAGE_DESCRIPTOR);
    REFUSED_IMAGE(0, BYTES, PLANE(4, 4, .image_row_pitch = 8), NULL, CL_INVALID_IMAGE_DESCRIPTOR);
    REFUSED_IMAGE(CL_MEM_USE_HOST_PTR, BYTES, PLANE(4, 4, .image_row_pitch = 3), memory, CL_INVALID_IMAGE_DESCRIPTOR);
    REFUSED_IMAGE(CL_MEM_USE_HOST_PTR, BYTES, PLANE(4, 4, .image_row_pitch = -1), memory, CL_INVALID_IMAGE_DESCRIPTOR);
    REFUSED_IMAGE(0, BYTES, PLANE(-1, 4), NULL, CL_INVALID_IMAGE_SIZE);
    REFUSED_IMAGE(0, BYTES, PLANE(4, 4), memory, CL_INVALID_HOST_PTR);
    REFUSED_IMAGE(0, BYTES, SHAPE(IMAGE1D_BUFFER, .image_width = 4), NULL, CL_INVALID_IMAGE_DESCRIPTOR);
    REFUSED(clCreateImage2D(context, 0, BYTES, 0, 4, 0, NULL, &error), CL_INVALID_IMAGE_SIZE);
    REFUSED(clCreateImage3D(context, 0, BYTES, 4, 4, 1, 0, 0, NULL, &error), CL_INVALID_IMAGE_SIZE);

    cl_mem cube = MADE(clCreateImage3D(context, CL_MEM_USE_HOST_PTR, BYTES, 3, 4, 5, 8, 40, memory, &error));
    EQUAL(INFO(cl_mem_object_type, clGetMemObjectInfo, cube, CL_MEM_TYPE), CL_MEM_OBJECT_IMAGE3D);
    TRUE(INFO(void *, clGetMemObjectInfo, cube, CL_MEM_HOST_PTR) == memory);
    EQUAL(SIZE_OF(cube, ROW_PITCH), 8);
    EQUAL(SIZE_OF(cube, SLICE_PITCH), 40);
    EQUAL(SIZE_OF(cube, DEPTH), 5);
    EQUAL(SIZE_OF(cube, ARRAY_SIZE), 0);
    EQUAL(clEnqueueReadBuffer(queue, cube, CL_TRUE, 0, 1, memory, NO_EVENTS), CL_INVALID_MEM_OBJECT);
}

static void sharing(void) {
    cl_mem buffer = new_buffer(64);
    REFUSED_IMAGE(0, BYTES, PLANE(8, 9, .buffer = buffer), NULL, CL_INVALID_IMAGE_SIZE);
    REFUSED_IMAGE(CL_MEM_ALLOC_HOST_PTR, BYTES, PLANE(8, 8, .buffer = buffer), NULL, CL_INVALID_VALUE);
    cl_mem plane = new_image(FORMAT(CL_RGBA, CL_UNORM_INT8), PLANE(2, 4, .image_row_pitch = 16, .buffer = buffer), NULL);
    REFUSED_IMAGE(0, FORMAT(CL_BGRA, CL_UNORM_INT8), PLANE(2, 4, .buffer = plane), NULL, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
    cl_mem view = new_image(FORMAT(CL_sRGBA, CL_UNORM_INT8), PLANE(2, 4, .buffer = plane), NULL);
    OK(clReleaseMemObject(plane));
    OK(clEnqueueFillImage(queue, view, (float[]){0.5f, 0, 1, 0.5f}, SIZES(1, 2, 0), SIZES(1, 1, 1), NO_EVENTS));
    EQUAL((cl_uint)read_int(buffer, 9), 0x80FF00BC);
}

static void transfers(void) {
    unsigned char given[24], got[24] = {0};
    for (int i = 0; i < 24; i++)
        given[i] = i;
    cl_mem rows = new_image(BYTES, SHAPE(IMAGE1D_ARRAY, .image_width = 4, .image_array_size = 3), NULL);
    cl_mem cube = MADE(clCreateImage3D(context, CL_MEM_COPY_HOST_PTR, BYTES, 3, 2, 2, 4, 12, given, &error));
    cl_mem buffer = new_buffer(12);
    OK(clEnqueueWriteImage(queue, rows, CL_TRUE, ORIGIN, SIZES(4, 3, 1), 0, 8, given, NO_EVENTS));
    OK(clEnqueueCopyImage(queue, rows, cube, SIZES(1, 2, 0), SIZES(0, 1, 0), SIZES(2, 1, 1), NO_EVENTS));
    OK(clEnqueueCopyImageToBuffer(queue, cube, buffer, SIZES(0, 0, 1), SIZES(3, 2, 1), 6, NO_EVENTS));
    OK(clEnqueueCopyBufferToImage(queue, buffer, cube, 10, SIZES(2, 0, 0), SIZES(1, 1, 2), NO_EVENTS));
    OK(clEnqueueReadImage(queue, cube, CL_TRUE, ORIGIN, SIZES(3, 2, 2), 0, 0, got, NO_EVENTS));
    EQUAL(memcmp(got, (char[]){0, 1, 17, 17, 18, 6, 12, 13, 18, 16, 17, 18, 0}, 13), 0);

    size_t row, slice;
    unsigned char *mapped = MADE(clEnqueueMapImage(queue, cube, CL_TRUE, CL_MAP_READ, SIZES(1, 0, 0), SIZES(1, 2, 2), &row,
                                                   &slice, NO_EVENTS, &error));
    EQUAL(mapped[row + slice], 17);
    OK(clEnqueueUnmapMemObject(queue, cube, mapped, NO_EVENTS));

    EQUAL(clEnqueueReadImage(queue, cube, CL_TRUE, SIZES(1, 0, 0), SIZES(3, 1, 1), 0, 0, got, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueReadImage(queue, cube, CL_TRUE, SIZES(-1, 0, 0), SIZES(2, 1, 1), 0, 0, got, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueReadImage(queue, rows, CL_TRUE, ORIGIN, SIZES(1, 1, 2), 0, 0, got, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueReadImage(queue, buffer, CL_TRUE, ORIGIN, SIZES(1, 1, 1), 0, 0, got, NO_EVENTS), CL_INVALID_MEM_OBJECT);
    EQUAL(clEnqueueCopyImageToBuffer(queue, cube, buffer, ORIGIN, SIZES(3, 2, 2), 1, NO_EVENTS), CL_INVALID_VALUE);
    EQUAL(clEnqueueCopyImage(queue, cube, cube, ORIGIN, SIZES(1, 0, 0), SIZES(2, 1, 1), NO_EVENTS), CL_MEM_COPY_OVERLAP);
    cl_mem other = new_image(FORMAT(CL_R, CL_SIGNED_INT8), PLANE(4, 4), NULL);
    EQUAL(clEnqueueCopyImage(queue, cube, other, ORIGIN, ORIGIN, SIZES(1, 1, 1), NO_EVENTS), CL_IMAGE_FORMAT_MISMATCH);
}

static void samplers(void) {
    cl_sampler sampler = MADE(clCreateSamplerWithProperties(context, NULL, &error));
    EQUAL(INFO(cl_bool, clGetSamplerInfo, sampler, CL_SAMPLER_NORMALIZED_COORDS), CL_TRUE);
    EQUAL(INFO(cl_uint, clGetSamplerInfo, sampler, CL_SAMPLER_ADDRESSING_MODE), CL_ADDRESS_CLAMP);
    EQUAL(INFO(cl_uint, clGetSamplerInfo, sampler, CL_SAMPLER_FILTER_MODE), CL_FILTER_NEAREST);
    OK(clReleaseSampler(sampler));
    EQUAL(clRetainSampler(sampler), CL_INVALID_SAMPLER);
    cl_sampler_properties twice[] = {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0};
    REFUSED(clCreateSamplerWithProperties(context, twice, &error), CL_INVALID_VALUE);
    REFUSED(clCreateSampler(context, CL_TRUE, CL_FILTER_LINEAR, CL_FILTER_LINEAR, &error), CL_INVALID_VALUE);
}

static void arguments(void) {
    cl_kernel kernel = new_kernel("typedef sampler_t lens; kernel void k(write_only image2d_t a, lens b, global int *c) {}");
    cl_mem plane = new_image(BYTES, PLANE(4, 4), NULL), buffer = new_buffer(16);
    cl_mem line = new_image(BYTES, SHAPE(IMAGE1D, .image_width = 4), NULL);
    cl_mem frozen = MADE(clCreateImage(context, CL_MEM_READ_ONLY, BYTES, PLANE(4, 4), NULL, &error));
    EQUAL(INFO(cl_uint, clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_ACCESS_QUALIFIER), CL_KERNEL_ARG_ACCESS_WRITE_ONLY);
    OK(clSetKernelArg(kernel, 0, sizeof plane, &plane));
    EQUAL(clSetKernelArg(kernel, 0, 4, &plane), CL_INVALID_ARG_SIZE);
    EQUAL(clSetKernelArg(kernel, 0, sizeof buffer, &buffer), CL_INVALID_MEM_OBJECT);
    EQUAL(clSetKernelArg(kernel, 0, sizeof line, &line), CL_INVALID_ARG_VALUE);
    EQUAL(clSetKernelArg(kernel, 0, sizeof frozen, &frozen), CL_INVALID_ARG_VALUE);
    EQUAL(clSetKernelArg(kernel, 1, sizeof plane, &plane), CL_INVALID_SAMPLER);
    EQUAL(clSetKernelArg(kernel, 2, sizeof plane, &plane), CL_INVALID_MEM_OBJECT);
}

int main(void) {
    open_platform();
    creation();
    sharing();
    transfers();
    samplers();
    arguments();
    return failures != 0;
}
