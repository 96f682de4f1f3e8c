/* The steps that every HSA program takes on its way to a dispatch. */
#pragma once

#include <hsa/hsa.h>
#include <hsa/hsa_ext_finalize.h>
#include <stdio.h>
#include <stdlib.h>

static inline void must(hsa_status_t status) {
    if (status != HSA_STATUS_SUCCESS && status != HSA_STATUS_INFO_BREAK) {
        const char *text = "the HSA runtime did not start";
        hsa_status_string(status, &text);
        fprintf(stderr, "%s\n", text);
        exit(1);
    }
}

static inline hsa_status_t find_gpu(hsa_agent_t agent, void *found) {
    hsa_device_type_t type;
    must(hsa_agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type));
    *(hsa_agent_t *)found = agent;
    return type == HSA_DEVICE_TYPE_GPU ? HSA_STATUS_INFO_BREAK : HSA_STATUS_SUCCESS;
}

static inline hsa_status_t find_shared_region(hsa_region_t region, void *found) {
    uint32_t flags;
    must(hsa_region_get_info(region, HSA_REGION_INFO_GLOBAL_FLAGS, &flags));
    *(hsa_region_t *)found = region;
    return flags & HSA_REGION_GLOBAL_FLAG_KERNARG ? HSA_STATUS_INFO_BREAK : HSA_STATUS_SUCCESS;
}

static inline void *allocate(hsa_agent_t agent, size_t bytes) {
    hsa_region_t region;
    void *memory;
    must(hsa_agent_iterate_regions(agent, find_shared_region, &region));
    must(hsa_memory_allocate(region, bytes, &memory));
    return memory;
}

static inline hsa_ext_module_t read_module(const char *path) {
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    void *brig = size > 0 ? malloc((size_t)size) : NULL;
    if (!brig || fseek(file, 0, SEEK_SET) != 0 || fread(brig, (size_t)size, 1, file) != 1) {
        perror(path);
        exit(1);
    }
    fclose(file);
    return brig;
}

static inline hsa_code_object_t finalize(hsa_agent_t agent, hsa_ext_module_t module) {
    hsa_ext_finalizer_1_00_pfn_t finalizer;
    hsa_ext_program_t program;
    hsa_isa_t isa;
    hsa_code_object_t code;
    must(hsa_system_get_extension_table(HSA_EXTENSION_FINALIZER, 1, 0, &finalizer));
    must(finalizer.hsa_ext_program_create(HSA_MACHINE_MODEL_LARGE, HSA_PROFILE_FULL,
                                          HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, NULL, &program));
    must(finalizer.hsa_ext_program_add_module(program, module));
    must(hsa_agent_get_info(agent, HSA_AGENT_INFO_ISA, &isa));
    must(finalizer.hsa_ext_program_finalize(program, isa, 0, (hsa_ext_control_directives_t){0}, NULL,
                                            HSA_CODE_OBJECT_TYPE_PROGRAM, &code));
    must(finalizer.hsa_ext_program_destroy(program));
    return code;
}

/* A packet for a grid of one dimension, still without its header and its signal. */
static inline hsa_kernel_dispatch_packet_t packet_for(hsa_executable_t executable, hsa_agent_t agent, const char *kernel,
                                                      uint32_t items, uint16_t group, void *arguments) {
    hsa_kernel_dispatch_packet_t packet = {
        .header = HSA_PACKET_TYPE_INVALID, .setup = 1,
        .workgroup_size_x = group,         .workgroup_size_y = 1,
        .workgroup_size_z = 1,             .grid_size_x = items,
        .grid_size_y = 1,                  .grid_size_z = 1,
        .kernarg_address = arguments,
    };
    hsa_executable_symbol_t symbol;
    must(hsa_executable_get_symbol_by_name(executable, kernel, &agent, &symbol));
    must(hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, &packet.kernel_object));
    must(hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE,
                                        &packet.group_segment_size));
    must(hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE,
                                        &packet.private_segment_size));
    return packet;
}

/* Fills a slot, publishes it by storing its header, and rings the doorbell. The queue must have room. */
static inline void submit(hsa_queue_t *queue, hsa_packet_type_t type, hsa_kernel_dispatch_packet_t packet) {
    uint64_t index = hsa_queue_add_write_index_relaxed(queue, 1);
    hsa_kernel_dispatch_packet_t *slot = (hsa_kernel_dispatch_packet_t *)queue->base_address + index % queue->size;
    *slot = packet;
    __atomic_store_n(&slot->header,
                     type | HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE |
                         HSA_FENCE_SCOPE_SYSTEM << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE,
                     __ATOMIC_RELEASE);
    hsa_signal_store_screlease(queue->doorbell_signal, (hsa_signal_value_t)index);
}

/* A wait may return early. */
static inline void await(hsa_signal_t signal, hsa_signal_value_t value) {
    while (hsa_signal_wait_scacquire(signal, HSA_SIGNAL_CONDITION_EQ, value, UINT64_MAX, HSA_WAIT_STATE_BLOCKED) != value)
        continue;
}
