/* The extensions, and their tables of functions. Each is there in version 1.0. */
#include "front.h"

#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const any_function finalizer[] = {
    (any_function)hsa_ext_program_create,     (any_function)hsa_ext_program_destroy,
    (any_function)hsa_ext_program_add_module, (any_function)hsa_ext_program_iterate_modules,
    (any_function)hsa_ext_program_get_info,   (any_function)hsa_ext_program_finalize,
};

static const any_function images[] = {
    (any_function)hsa_ext_image_get_capability, (any_function)hsa_ext_image_data_get_info,
    (any_function)hsa_ext_image_create,         (any_function)hsa_ext_image_destroy,
    (any_function)hsa_ext_image_copy,           (any_function)hsa_ext_image_import,
    (any_function)hsa_ext_image_export,         (any_function)hsa_ext_image_clear,
    (any_function)hsa_ext_sampler_create,       (any_function)hsa_ext_sampler_destroy,
};

static const struct {
    const char *name;
    const any_function *functions;
    size_t bytes;
} extensions[] = {
    {"HSA_EXTENSION_FINALIZER", finalizer, sizeof finalizer},
    {"HSA_EXTENSION_IMAGES", images, sizeof images},
    {"HSA_EXTENSION_PERFORMANCE_COUNTERS", NULL, 0},
    {"HSA_EXTENSION_PROFILING_EVENTS", NULL, 0},
};

static status supported(enum request request, uint16_t extension, word agent, bool is_ours, bool *result) {
    struct call call = {.words = {extension, agent}};
    status outcome = perform(request, &call);
    if (outcome != SUCCESS || !result)
        return outcome != SUCCESS ? outcome : INVALID_ARGUMENT;
    *result = call.result && is_ours;
    return SUCCESS;
}

static status major_supported(enum request request, uint16_t extension, word agent, uint16_t major, uint16_t *minor,
                              bool *result) {
    if (minor)
        *minor = 0;
    return supported(request, extension, agent, major == 1, minor ? result : NULL);
}

EXPORTED status hsa_system_extension_supported(uint16_t extension, uint16_t major, uint16_t minor, bool *result) {
    return supported(EXTENSION_SUPPORTED, extension, 0, major == 1 && minor == 0, result);
}

EXPORTED status hsa_agent_extension_supported(uint16_t extension, word agent, uint16_t major, uint16_t minor,
                                              bool *result) {
    return supported(AGENT_EXTENSION_SUPPORTED, extension, agent, major == 1 && minor == 0, result);
}

EXPORTED status hsa_system_major_extension_supported(uint16_t extension, uint16_t major, uint16_t *minor,
                                                     bool *result) {
    return major_supported(EXTENSION_SUPPORTED, extension, 0, major, minor, result);
}

EXPORTED status hsa_agent_major_extension_supported(uint16_t extension, word agent, uint16_t major, uint16_t *minor,
                                                    bool *result) {
    return major_supported(AGENT_EXTENSION_SUPPORTED, extension, agent, major, minor, result);
}

EXPORTED status hsa_system_get_major_extension_table(uint16_t extension, uint16_t major, size_t room, void *table) {
    bool present;
    status outcome = hsa_system_extension_supported(extension, major, 0, &present);
    if (outcome != SUCCESS || !present || !table)
        return outcome != SUCCESS ? outcome : INVALID_ARGUMENT;
    size_t bytes = extensions[extension].bytes;
    memcpy(table, extensions[extension].functions, room < bytes ? room : bytes);
    return SUCCESS;
}

EXPORTED status hsa_system_get_extension_table(uint16_t extension, uint16_t major, uint16_t minor, void *table) {
    return hsa_system_get_major_extension_table(extension, major, SIZE_MAX, minor == 0 ? table : NULL);
}

EXPORTED status hsa_extension_get_name(uint16_t extension, const char **name) {
    status outcome = ASK(IS_INITIALIZED, 0);
    if (outcome != SUCCESS || extension >= COUNT(extensions) || !name)
        return outcome != SUCCESS ? outcome : INVALID_ARGUMENT;
    *name = extensions[extension].name;
    return SUCCESS;
}
