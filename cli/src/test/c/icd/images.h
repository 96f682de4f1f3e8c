/* What the hosts for images share. */
#pragma once
#include "host.h"

#define FORMAT(order, type) (&(const cl_image_format){order, type})
#define SHAPE(type, ...) (&(const cl_image_desc){.image_type = CL_MEM_OBJECT_##type, __VA_ARGS__})
#define PLANE(width, height, ...) SHAPE(IMAGE2D, .image_width = width, .image_height = height, __VA_ARGS__)
#define BYTES FORMAT(CL_R, CL_UNSIGNED_INT8)
#define ORIGIN SIZES(0, 0, 0)

/* With memory, the image lies in it. */
static inline cl_mem new_image(const cl_image_format *format, const cl_image_desc *shape, void *memory) {
    return MADE(clCreateImage(context, memory ? CL_MEM_USE_HOST_PTR : 0, format, shape, memory, &error));
}
