/* The face that the OpenCL loader sees: a dispatch table whose entries all forward to Java. */
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include "bridge.h"
#include "words.h"

#include <CL/cl_icd.h>
#include <stddef.h>
#include <string.h>

#define SLOT(name) (offsetof(cl_icd_dispatch, name) / sizeof(void *))

#define RETURN_STATUS(count) return (uint64_t)call.status
#define RETURN_POINTER(count) return call.result
#define RETURN_OBJECT(count)                                                                                           \
    if (word##count)                                                                                                   \
        *(cl_int *)word##count = (cl_int)call.status;                                                                  \
    return call.result

#define CALL(name, count, result, thread)                                                                              \
    static uint64_t forward_##name(WORDS_##count(void, PARAMETER)) {                                                   \
        struct call call = {.slot = SLOT(name), .words = {WORDS_##count(0, ARGUMENT)}};                                \
        forward(&call, thread);                                                                                        \
        RETURN_##result(count);                                                                                        \
    }
#include "calls.def"
#undef CALL

static void *extension_address_for_platform(cl_platform_id platform, const char *name) {
    size_t size;
    return clGetPlatformInfo(platform, CL_PLATFORM_NAME, 0, NULL, &size) == CL_SUCCESS
               ? clGetExtensionFunctionAddress(name)
               : NULL;
}

const any_function dispatch_table[sizeof(cl_icd_dispatch) / sizeof(void *)] = {
#define CALL(name, count, result, thread) [SLOT(name)] = (any_function)forward_##name,
#include "calls.def"
    [SLOT(clGetExtensionFunctionAddress)] = (any_function)clGetExtensionFunctionAddress,
    [SLOT(clGetExtensionFunctionAddressForPlatform)] = (any_function)extension_address_for_platform,
};

EXPORTED cl_int clIcdGetPlatformIDsKHR(cl_uint capacity, cl_platform_id *platforms, cl_uint *count) {
    cl_int status = (cl_int)forward_clGetPlatformIDs(capacity, (uint64_t)platforms, (uint64_t)count);
    if (status == CL_SUCCESS || status == CL_INVALID_VALUE)
        return status;
    if (count)
        *count = 0;
    return CL_PLATFORM_NOT_FOUND_KHR;
}

EXPORTED cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t capacity, void *value,
                                  size_t *size) {
    return (cl_int)forward_clGetPlatformInfo((uint64_t)platform, name, capacity, (uint64_t)value, (uint64_t)size);
}

EXPORTED void *clGetExtensionFunctionAddress(const char *name) {
    static const struct {
        const char *name;
        any_function address;
    } functions[] = {
        {"clIcdGetPlatformIDsKHR", (any_function)clIcdGetPlatformIDsKHR},
        {"clCreateProgramWithILKHR", (any_function)forward_clCreateProgramWithIL},
        {"clGetKernelSubGroupInfoKHR", (any_function)forward_clGetKernelSubGroupInfoKHR},
    };
    for (size_t i = 0; name && i < sizeof functions / sizeof *functions; i++)
        if (strcmp(name, functions[i].name) == 0)
            return (void *)functions[i].address;
    return NULL;
}
