/* Uses each part of the HSA runtime with tour.brig, and prints what it sees. */
#include "launch.h"

#include <hsa/hsa_ext_image.h>


static hsa_agent_t gpu;
static hsa_executable_t executable;
static hsa_signal_t done;
static hsa_queue_t *queue;

static void stopped(hsa_status_t status, hsa_queue_t *source, void *data) {
    printf("%s: 0x%x\n", source == queue ? (char *)data : "another queue", status);
    hsa_signal_store_screlease(done, 0);
}

static void open_queue(char *name) {
    hsa_queue_destroy(queue);
    must(hsa_queue_create(gpu, 4, HSA_QUEUE_TYPE_MULTI, stopped, name, UINT32_MAX, UINT32_MAX, &queue));
}

static void start(hsa_packet_type_t type, hsa_kernel_dispatch_packet_t packet) {
    packet.completion_signal = done;
    hsa_signal_store_relaxed(done, 1);
    submit(queue, type, packet);
}

static hsa_kernel_dispatch_packet_t one_item(const char *kernel, void *arguments) {
    return packet_for(executable, gpu, kernel, 1, 1, arguments);
}

static uint64_t value_of(const char *name, hsa_executable_symbol_info_t attribute) {
    hsa_executable_symbol_t symbol;
    uint64_t value;
    must(hsa_executable_get_symbol(executable, NULL, name, gpu, 0, &symbol));
    must(hsa_executable_symbol_get_info(symbol, attribute, &value));
    return value;
}

static uint64_t result(void) {
    await(done, 0);
    return *(uint64_t *)value_of("&result", HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS);
}

static hsa_status_t take_memory(size_t size, hsa_callback_data_t data, void **address) {
    (void)data;
    *address = malloc(size);
    return HSA_STATUS_SUCCESS;
}

static void load(hsa_ext_module_t module) {
    static uint64_t from_host = 21;
    void *bytes;
    size_t size;
    hsa_code_object_t code;
    must(hsa_code_object_serialize(finalize(gpu, module), take_memory, (hsa_callback_data_t){0}, NULL, &bytes, &size));
    printf("cut off: 0x%x\n", hsa_code_object_deserialize(bytes, size - 1, NULL, &code));
    must(hsa_code_object_deserialize(bytes, size, NULL, &code));
    must(hsa_executable_create(HSA_PROFILE_FULL, HSA_EXECUTABLE_STATE_UNFROZEN, NULL, &executable));
    must(hsa_executable_load_code_object(executable, gpu, code, NULL));
    printf("undefined: 0x%x\n", hsa_executable_freeze(executable, NULL));
    must(hsa_executable_global_variable_define(executable, "&from_host", &from_host));
    must(hsa_executable_freeze(executable, NULL));
}

static void behind_a_barrier(void) {
    hsa_signal_t gate;
    must(hsa_signal_create(1, 0, NULL, &gate));
    union {
        hsa_barrier_and_packet_t barrier;
        hsa_kernel_dispatch_packet_t bytes;
    } packet = {.barrier = {.header = HSA_PACKET_TYPE_INVALID, .dep_signal = {gate}}};
    submit(queue, HSA_PACKET_TYPE_BARRIER_AND, packet.bytes);
    uint64_t function = value_of("&twice", HSA_EXECUTABLE_SYMBOL_INFO_INDIRECT_FUNCTION_OBJECT);
    start(HSA_PACKET_TYPE_KERNEL_DISPATCH, one_item("&apply", &function));
    printf("held: %ld\n", hsa_signal_wait_relaxed(done, HSA_SIGNAL_CONDITION_EQ, 0, 100000, HSA_WAIT_STATE_BLOCKED));
    hsa_signal_subtract_screlease(gate, 1);
    printf("icall: %lu\n", result());
}

static void serve_a_kernel(void) {
    hsa_region_t region;
    hsa_signal_t bell;
    struct {
        hsa_queue_t *requests;
        hsa_signal_t answer;
    } arguments;
    must(hsa_agent_iterate_regions(gpu, find_shared_region, &region));
    must(hsa_signal_create(-1, 0, NULL, &bell));
    must(hsa_signal_create(0, 0, NULL, &arguments.answer));
    must(hsa_soft_queue_create(region, 2, HSA_QUEUE_TYPE_MULTI, HSA_QUEUE_FEATURE_AGENT_DISPATCH, bell,
                               &arguments.requests));
    start(HSA_PACKET_TYPE_KERNEL_DISPATCH, one_item("&ask", &arguments));
    await(bell, 0);
    hsa_agent_dispatch_packet_t *request = arguments.requests->base_address;
    hsa_signal_store_screlease(request->completion_signal, (hsa_signal_value_t)request->arg[0] + 1);
    printf("agent packet 0x%x: %lu\n", request->type, result());
}

static void filter_an_image(void) {
    hsa_ext_images_1_00_pfn_t images;
    hsa_ext_image_t handles[2];
    hsa_ext_image_descriptor_t shape = {
        HSA_EXT_IMAGE_GEOMETRY_2D, 2, 1, 0, 0, {HSA_EXT_IMAGE_CHANNEL_TYPE_UNORM_INT8, HSA_EXT_IMAGE_CHANNEL_ORDER_BGRA}};
    hsa_ext_image_region_t whole = {{0, 0, 0}, {2, 1, 1}};
    uint32_t texels[2] = {0x00204080, 0xfe604000};
    must(hsa_system_get_extension_table(HSA_EXTENSION_IMAGES, 1, 0, &images));
    for (int i = 0; i < 2; i++)
        must(images.hsa_ext_image_create(gpu, &shape, allocate(gpu, 8), HSA_ACCESS_PERMISSION_RW, &handles[i]));
    must(images.hsa_ext_image_clear(gpu, handles[0], (float[]){1, 0, 0, 0.5f}, &whole));
    must(images.hsa_ext_image_import(gpu, texels, 0, 0, handles[1], &whole));
    start(HSA_PACKET_TYPE_KERNEL_DISPATCH, one_item("&sample", handles));
    await(done, 0);
    must(images.hsa_ext_image_export(gpu, handles[0], texels, 0, 0, &whole));
    printf("texels: %08x %08x\n", texels[0], texels[1]);
}

static void stop_a_queue(char *name, hsa_packet_type_t type, hsa_kernel_dispatch_packet_t packet) {
    open_queue(name);
    start(type, packet);
    await(done, 0);
}

int main(void) {
    must(hsa_init());
    must(hsa_iterate_agents(find_gpu, &gpu));
    must(hsa_signal_create(0, 0, NULL, &done));
    load(read_module("tour.brig"));
    open_queue("first");
    behind_a_barrier();
    serve_a_kernel();
    filter_an_image();

    hsa_kernel_dispatch_packet_t packet = one_item("&divide", NULL);
    stop_a_queue("break", HSA_PACKET_TYPE_KERNEL_DISPATCH, packet);
    stop_a_queue("type", 77, packet);
    packet.workgroup_size_x = 2000;
    stop_a_queue("group", HSA_PACKET_TYPE_KERNEL_DISPATCH, packet);
    packet.kernel_object = 0;
    stop_a_queue("object", HSA_PACKET_TYPE_KERNEL_DISPATCH, packet);

    open_queue("endless");
    start(HSA_PACKET_TYPE_KERNEL_DISPATCH, one_item("&endless", NULL));
    while (hsa_queue_load_read_index_scacquire(queue) == 0)
        continue;
    must(hsa_queue_destroy(queue));
    must(hsa_shut_down());
    printf("after: 0x%x\n", hsa_signal_destroy(done));
}
