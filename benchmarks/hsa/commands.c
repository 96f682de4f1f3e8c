/* Carries out the commands of one test. */
#include "vectors.h"

#include <hsa/hsa_ext_finalize.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_THINGS = 256, KERNARG_BYTES = 1 << 16, LEAST_BUFFER = 256, PATIENCE_SECONDS = 120 };

enum kind { BUFFER, SIGNAL, QUEUE, MODULE };

struct thing {
    const char *name;
    enum kind kind;
    uint64_t value;
    size_t size;
};

/* Lines that one host thread runs. */
struct script {
    char **lines;
    size_t count;
};

static hsa_agent_t agent;
static hsa_region_t region;
static hsa_queue_t *queue;
static hsa_signal_t completion;
static uint64_t patience;
static unsigned char *kernarg;

/* Only the main thread makes things and dispatches. */
static struct {
    struct thing things[MOST_THINGS];
    _Atomic size_t count;
    hsa_executable_t executable;
    hsa_kernel_dispatch_packet_t packet;
    uint32_t static_group_bytes;
    uint64_t packet_id;
    size_t kernarg_bytes;
    _Atomic bool failed;
    char cause[256];
} test;

__attribute__((format(printf, 1, 2))) static bool fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!__atomic_exchange_n(&test.failed, true, __ATOMIC_SEQ_CST))
        vsnprintf(test.cause, sizeof test.cause, format, arguments);
    va_end(arguments);
    return false;
}

static bool ok(hsa_status_t status) {
    const char *text = "";
    return status == HSA_STATUS_SUCCESS || (hsa_status_string(status, &text), fail("%s", text));
}

static uint64_t number(char **line) { return strtoull(next_word(line), NULL, 10); }

static void keep(const char *name, enum kind kind, uint64_t value, size_t size) {
    if (test.count == MOST_THINGS) {
        fail("too many objects");
        return;
    }
    test.things[test.count] = (struct thing){name, kind, value, size};
    test.count++;
}

static struct thing find(const char *name, enum kind kind) {
    for (size_t i = 0; i < test.count; i++)
        if (test.things[i].kind == kind && strcmp(test.things[i].name, name) == 0)
            return test.things[i];
    fail("nothing is called %s", name);
    return (struct thing){0};
}

static void make_buffer(char *line) {
    const char *name = next_word(&line);
    size_t size = number(&line);
    size = size < LEAST_BUFFER ? LEAST_BUFFER : size;
    unsigned char *bytes;
    if (!ok(hsa_memory_allocate(region, size, (void **)&bytes)))
        return;
    keep(name, BUFFER, (uint64_t)bytes, size);
    size_t at = 0;
    for (const char *word; *(word = next_word(&line)) && (at + strlen(word) / 2 <= size || fail("%s is full", name));)
        at += unhex(word, bytes + at);
}

static void make_module(char *line) {
    const char *name = next_word(&line), *hex = next_word(&line);
    unsigned char *brig = malloc(strlen(hex) / 2 + 1);
    keep(name, MODULE, (uint64_t)brig, unhex(hex, brig));
}

static void make_signal(char *line) {
    const char *name = next_word(&line);
    hsa_signal_t signal;
    if (ok(hsa_signal_create((hsa_signal_value_t)number(&line), 0, NULL, &signal)))
        keep(name, SIGNAL, signal.handle, 0);
}

/* No agent serves it, since kernels move both its indices. */
static void make_queue(char *line) {
    const char *name = next_word(&line);
    uint32_t size = (uint32_t)number(&line);
    hsa_queue_t *made;
    if (ok(hsa_soft_queue_create(region, size ? size : 1, HSA_QUEUE_TYPE_MULTI, 0, completion, &made)))
        keep(name, QUEUE, (uint64_t)made, 0);
}

static bool finalize(void) {
    hsa_ext_program_t program;
    hsa_code_object_t code = {0};
    hsa_isa_t isa;
    hsa_agent_get_info(agent, HSA_AGENT_INFO_ISA, &isa);
    bool good = ok(hsa_ext_program_create(HSA_MACHINE_MODEL_LARGE, HSA_PROFILE_FULL,
                                          HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, NULL, &program));
    for (size_t i = 0; good && i < test.count; i++)
        if (test.things[i].kind == MODULE)
            good = ok(hsa_ext_program_add_module(program, (hsa_ext_module_t)test.things[i].value));
    good = good &&
           ok(hsa_ext_program_finalize(program, isa, 0, (hsa_ext_control_directives_t){0}, NULL,
                                       HSA_CODE_OBJECT_TYPE_PROGRAM, &code)) &&
           ok(hsa_executable_create(HSA_PROFILE_FULL, HSA_EXECUTABLE_STATE_UNFROZEN, NULL, &test.executable)) &&
           ok(hsa_executable_load_code_object(test.executable, agent, code, NULL)) &&
           ok(hsa_executable_freeze(test.executable, NULL));
    hsa_code_object_destroy(code);
    hsa_ext_program_destroy(program);
    return good;
}

static hsa_status_t pick_kernel(hsa_executable_t executable, hsa_executable_symbol_t symbol, void *wanted) {
    (void)executable;
    hsa_symbol_kind_t kind;
    uint32_t length;
    hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_TYPE, &kind);
    hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH, &length);
    char name[length + 1];
    name[length] = '\0';
    hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_NAME, name);
    if (kind != HSA_SYMBOL_KIND_KERNEL || (strcmp(wanted, "-") != 0 && strcmp(wanted, name + 1) != 0))
        return HSA_STATUS_SUCCESS;
    hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, &test.packet.kernel_object);
    hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE,
                                   &test.static_group_bytes);
    hsa_executable_symbol_get_info(symbol, HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE,
                                   &test.packet.private_segment_size);
    return HSA_STATUS_INFO_BREAK;
}

static void prepare_dispatch(char *line) {
    const char *name = next_word(&line);
    hsa_kernel_dispatch_packet_t *p = &test.packet;
    *p = (hsa_kernel_dispatch_packet_t){.kernarg_address = kernarg, .completion_signal = completion};
    test.kernarg_bytes = 0;
    if (sscanf(line, "dims %hu grid %u %u %u wg %hu %hu %hu dyngroup %u", &p->setup, &p->grid_size_x, &p->grid_size_y,
               &p->grid_size_z, &p->workgroup_size_x, &p->workgroup_size_y, &p->workgroup_size_z,
               &p->group_segment_size) != 8)
        fail("a dispatch is malformed");
    else if ((test.executable.handle || finalize()) &&
             hsa_executable_iterate_symbols(test.executable, pick_kernel, (void *)name) != HSA_STATUS_INFO_BREAK)
        fail("no kernel is called %s", name);
    p->group_segment_size += test.static_group_bytes;
}

static void pass(const void *bytes, size_t size, size_t alignment) {
    size_t at = (test.kernarg_bytes + alignment - 1) / alignment * alignment;
    if (at + size <= KERNARG_BYTES || fail("the arguments are too large"))
        memcpy(kernarg + at, bytes, size);
    test.kernarg_bytes = at + size;
}

static void add_argument(char *line) {
    const char *how = next_word(&line);
    if (strncmp(how, "value", 5) == 0) {
        for (const char *word; *(word = next_word(&line));) {
            size_t size = unhex(word, (unsigned char *)word);
            pass(word, size, size ? size : 1);
        }
    } else if (strcmp(how, "groupoffset") == 0) {
        const char *word = next_word(&line);
        uint32_t offset = 0;
        size_t size = unhex(word, (unsigned char *)word);
        memcpy(&offset, word, size < sizeof offset ? size : sizeof offset);
        offset += test.static_group_bytes;
        pass(&offset, sizeof offset, sizeof offset);
    } else {
        uint64_t value = find(next_word(&line), how[0] == 'b' ? BUFFER : how[0] == 's' ? SIGNAL : QUEUE).value;
        pass(&value, sizeof value, sizeof value);
    }
}

static void note_error(hsa_status_t status, hsa_queue_t *source, void *data) {
    (void)source;
    (void)data;
    ok(status);
    hsa_signal_store_screlease(completion, -1);
}

static void run_dispatch(void) {
    if (!queue && !ok(hsa_queue_create(agent, 16, HSA_QUEUE_TYPE_SINGLE, note_error, NULL, 0, 0, &queue)))
        return;
    hsa_signal_store_screlease(completion, 1);
    test.packet_id = hsa_queue_add_write_index_relaxed(queue, 1);
    hsa_kernel_dispatch_packet_t *slot = (hsa_kernel_dispatch_packet_t *)queue->base_address + test.packet_id % queue->size;
    test.packet.header = HSA_PACKET_TYPE_INVALID;
    *slot = test.packet;
    __atomic_store_n(&slot->header, HSA_PACKET_TYPE_KERNEL_DISPATCH | 1 << HSA_PACKET_HEADER_BARRIER, __ATOMIC_RELEASE);
    hsa_signal_store_screlease(queue->doorbell_signal, (hsa_signal_value_t)test.packet_id);
    if (hsa_signal_wait_scacquire(completion, HSA_SIGNAL_CONDITION_LT, 1, patience, HSA_WAIT_STATE_BLOCKED) != 0) {
        fail("the kernel did not end in %d s", PATIENCE_SECONDS);
        hsa_queue_destroy(queue);
        queue = NULL;
    }
}

static void check(char *line) {
    struct thing buffer = find(next_word(&line), BUFFER);
    const char *type = next_word(&line), *method = next_word(&line);
    size_t at = 0;
    for (const char *word; !test.failed && *(word = next_word(&line));) {
        uint64_t known = strstr(word, "packetid") ? test.packet_id : completion.handle, want = 0, got = 0;
        bool named = strncmp(word, "expr:", 5) == 0;
        size_t size = named ? sizeof known : unhex(word, (unsigned char *)word);
        const unsigned char *expected = named ? (void *)&known : (const void *)word;
        const unsigned char *actual = (unsigned char *)buffer.value + at;
        if (at + size > buffer.size) {
            fail("%s is too short", buffer.name);
        } else if (!agrees(type, method, expected, actual, size)) {
            memcpy(&want, expected, size < sizeof want ? size : sizeof want);
            memcpy(&got, actual, size < sizeof got ? size : sizeof got);
            fail("%s[%zu] is 0x%lx, not 0x%lx", buffer.name, at / size, got, want);
        }
        at += size;
    }
}

static void use_signal(const char *command, char *line) {
    hsa_signal_t signal = {find(next_word(&line), SIGNAL).value};
    hsa_signal_value_t value = (hsa_signal_value_t)number(&line);
    if (strcmp(command, "send") == 0)
        hsa_signal_store_screlease(signal, value);
    else if (hsa_signal_wait_scacquire(signal, HSA_SIGNAL_CONDITION_EQ, value, patience, HSA_WAIT_STATE_BLOCKED) != value)
        fail("a signal never became %ld", value);
}

static void run_command(char *line) {
    static const struct {
        const char *name;
        void (*run)(char *);
    } commands[] = {
        {"buffer", make_buffer},        {"module", make_module}, {"signal", make_signal}, {"queue", make_queue},
        {"dispatch", prepare_dispatch}, {"arg", add_argument},   {"expect", check},
    };
    const char *command = next_word(&line);
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        if (strcmp(command, commands[i].name) == 0) {
            commands[i].run(line);
            return;
        }
    }
    if (strcmp(command, "run") == 0)
        run_dispatch();
    else if (strcmp(command, "send") == 0 || strcmp(command, "wait") == 0)
        use_signal(command, line);
    else if (*command)
        fail("there is no command %s", command);
}

/* A block runs beside the lines that follow it. */
static void *run_script(void *argument) {
    struct script script = *(struct script *)argument;
    for (size_t i = 0; i < script.count && !test.failed; i++) {
        if (strncmp(script.lines[i], "thread", 6) != 0) {
            run_command(script.lines[i]);
            continue;
        }
        size_t end = i;
        for (int depth = 1; depth > 0 && ++end < script.count;)
            depth += (strncmp(script.lines[end], "thread", 6) == 0) - (strncmp(script.lines[end], "endthread", 9) == 0);
        struct script block = {script.lines + i + 1, end - i - 1};
        struct script rest = {script.lines + end + 1, end < script.count ? script.count - end - 1 : 0};
        pthread_t thread;
        if (rest.count == 0)
            return run_script(&block);
        if (pthread_create(&thread, NULL, run_script, &block) != 0) {
            fail("no thread could be started");
            break;
        }
        run_script(&rest);
        pthread_join(thread, NULL);
        break;
    }
    return NULL;
}

const char *run_test(char **lines, size_t count) {
    memset(&test, 0, sizeof test);
    run_script(&(struct script){lines, count});
    if (!test.packet.header)
        fail("the test ran no kernel");
    hsa_executable_destroy(test.executable);
    for (size_t i = 0; i < test.count; i++) {
        uint64_t value = test.things[i].value;
        switch (test.things[i].kind) {
        case BUFFER:
            hsa_memory_free((void *)value);
            break;
        case SIGNAL:
            hsa_signal_destroy((hsa_signal_t){value});
            break;
        case QUEUE:
            hsa_queue_destroy((hsa_queue_t *)value);
            break;
        case MODULE:
            free((void *)value);
        }
    }
    return test.failed ? test.cause : NULL;
}

static hsa_status_t pick_agent(hsa_agent_t candidate, void *unused) {
    (void)unused;
    hsa_agent_feature_t features;
    hsa_agent_get_info(agent = candidate, HSA_AGENT_INFO_FEATURE, &features);
    return features & HSA_AGENT_FEATURE_KERNEL_DISPATCH ? HSA_STATUS_INFO_BREAK : HSA_STATUS_SUCCESS;
}

static hsa_status_t pick_region(hsa_region_t candidate, void *unused) {
    (void)unused;
    uint32_t flags;
    hsa_region_get_info(region = candidate, HSA_REGION_INFO_GLOBAL_FLAGS, &flags);
    return flags & HSA_REGION_GLOBAL_FLAG_KERNARG ? HSA_STATUS_INFO_BREAK : HSA_STATUS_SUCCESS;
}

bool start_runtime(void) {
    bool good = ok(hsa_init()) && hsa_iterate_agents(pick_agent, NULL) == HSA_STATUS_INFO_BREAK &&
                hsa_agent_iterate_regions(agent, pick_region, NULL) == HSA_STATUS_INFO_BREAK &&
                ok(hsa_memory_allocate(region, KERNARG_BYTES, (void **)&kernarg)) &&
                ok(hsa_signal_create(0, 0, NULL, &completion)) &&
                ok(hsa_system_get_info(HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY, &patience));
    patience *= PATIENCE_SECONDS;
    return good;
}
