/* Finalizes a BRIG module, dispatches its kernel and waits on the signal. docs/hsa-runtime.md says how to run it. */
#include "launch.h"

enum { ITEMS = 256, WAVEFRONT = 64 };

int main(int argc, char **argv) {
    hsa_agent_t gpu;
    must(hsa_init());
    must(hsa_iterate_agents(find_gpu, &gpu));

    hsa_executable_t executable;
    must(hsa_executable_create(HSA_PROFILE_FULL, HSA_EXECUTABLE_STATE_UNFROZEN, NULL, &executable));
    hsa_code_object_t code = finalize(gpu, read_module(argc > 1 ? argv[1] : "wave_sum.brig"));
    must(hsa_executable_load_code_object(executable, gpu, code, NULL));
    must(hsa_executable_freeze(executable, NULL));

    /* In the full profile a kernel may use any of the host's memory. */
    uint32_t numbers[ITEMS];
    for (uint32_t i = 0; i < ITEMS; i++)
        numbers[i] = i;
    uint32_t *sums = allocate(gpu, ITEMS / WAVEFRONT * sizeof *sums);
    uint32_t **arguments = allocate(gpu, 2 * sizeof *arguments);
    arguments[0] = numbers;
    arguments[1] = sums;

    hsa_queue_t *queue;
    hsa_kernel_dispatch_packet_t packet = packet_for(executable, gpu, "&sum", ITEMS, 128, arguments);
    must(hsa_queue_create(gpu, 16, HSA_QUEUE_TYPE_SINGLE, NULL, NULL, UINT32_MAX, UINT32_MAX, &queue));
    must(hsa_signal_create(1, 0, NULL, &packet.completion_signal));
    submit(queue, HSA_PACKET_TYPE_KERNEL_DISPATCH, packet);
    await(packet.completion_signal, 0);

    printf("sums: %u %u %u %u\n", sums[0], sums[1], sums[2], sums[3]);
    must(hsa_shut_down());
}
