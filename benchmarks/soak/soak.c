/* Long and heavy uses of an OpenCL platform, each of which checks its results: soak NAME. */
#include "../../examples/example.h"
#include <glob.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LAUNCHES = 1000000, PROGRAMS = 5000, THREADS = 16, ROUNDS = 2000, LINES = 20000, KILLS = 40, ITEMS = 256 };

static const char *ADD = "kernel void add(global uint *a, uint n) { a[get_global_id(0)] += n; }";

typedef struct {
    long all, code;
} Resident;

/* In KiB. The JVM's code cache is the memory that can be both written and run. */
static Resident resident(void) {
    Resident sum = {0, 0};
    char line[512], rights[5] = "";
    long kibibytes;
    FILE *mappings = fopen("/proc/self/smaps", "r");
    while (fgets(line, sizeof line, mappings)) {
        if (sscanf(line, "Rss: %ld", &kibibytes) == 1) {
            sum.all += kibibytes;
            sum.code += strcmp(rights, "rwxp") == 0 ? kibibytes : 0;
        } else {
            sscanf(line, "%*x-%*x %4s", rights);
        }
    }
    fclose(mappings);
    return sum;
}

/* The first half of a run is for warming up. In the second, neither figure may grow by a tenth. */
static int is_flat(Resident half, Resident end) {
    printf("resident: %ld KiB, then %ld; of which code: %ld, then %ld\n", half.all, end.all, half.code, end.code);
    return 10 * end.all <= 11 * half.all && 10 * end.code <= 11 * half.code;
}

static cl_mem zeros(size_t bytes) {
    const cl_uint zero = 0;
    cl_int result;
    cl_mem buffer = clCreateBuffer(context, 0, bytes, NULL, &result);
    CHECK(result);
    CHECK(clEnqueueFillBuffer(queue, buffer, &zero, sizeof zero, 0, bytes, 0, NULL, NULL));
    CHECK(clFinish(queue));
    return buffer;
}

static cl_kernel kernel_of(cl_program from, cl_mem buffer, cl_uint n) {
    cl_kernel kernel;
    CHECK(clCreateKernelsInProgram(from, 1, &kernel, NULL));
    CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    CHECK(clSetKernelArg(kernel, 1, sizeof n, &n));
    return kernel;
}

static void launch(cl_command_queue on, cl_kernel kernel, size_t items) {
    cl_event event;
    CHECK(clEnqueueNDRangeKernel(on, kernel, 1, NULL, &items, NULL, 0, NULL, &event));
    CHECK(clReleaseEvent(event));
}

static cl_uint word_at(cl_command_queue on, cl_mem buffer, size_t index) {
    cl_uint word;
    CHECK(clEnqueueReadBuffer(on, buffer, CL_TRUE, index * sizeof word, sizeof word, &word, 0, NULL, NULL));
    return word;
}

static int launches(void) {
    set_up(ADD);
    cl_mem buffer = zeros(ITEMS * sizeof(cl_uint));
    cl_kernel kernel = kernel_of(program, buffer, 1);
    Resident half = {0, 0};
    for (int i = 1; i <= LAUNCHES; i++) {
        launch(queue, kernel, ITEMS);
        if (i % 1000 == 0)
            CHECK(clFinish(queue));
        half = i == LAUNCHES / 2 ? resident() : half;
    }
    return is_flat(half, resident()) && word_at(queue, buffer, ITEMS - 1) == LAUNCHES;
}

/* Each program differs, and has a loop, so that it is translated. Returns the bits that it flips in the buffer. */
static cl_uint run_program(int number, cl_mem buffer) {
    char text[200];
    const char *source = text;
    snprintf(text, sizeof text,
             "kernel void k(global uint *a, uint n) { for (int t = 0; t < n; t++) a[get_global_id(0)] ^= t * %d; }", number);
    cl_program each = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    CHECK(clBuildProgram(each, 0, NULL, "", NULL, NULL));
    cl_kernel kernel = kernel_of(each, buffer, 100);
    launch(queue, kernel, ITEMS);
    CHECK(clFinish(queue));
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseProgram(each));
    cl_uint flipped = 0;
    for (int t = 0; t < 100; t++)
        flipped ^= t * number;
    return flipped;
}

static int programs(void) {
    set_up(ADD);
    cl_mem buffer = zeros(ITEMS * sizeof(cl_uint));
    Resident half = {0, 0};
    cl_uint expected = 0;
    for (int i = 1; i <= PROGRAMS; i++) {
        expected ^= run_program(i, buffer);
        half = i == PROGRAMS / 2 ? resident() : half;
    }
    return is_flat(half, resident()) && word_at(queue, buffer, 7) == expected;
}

static pid_t start_program(int number) {
    pid_t child = fork();
    if (child == 0) {
        set_up(ADD);
        cl_mem buffer = zeros(ITEMS * sizeof(cl_uint));
        cl_uint expected = run_program(number, buffer);
        exit(word_at(queue, buffer, 7) != expected);
    }
    return child;
}

/* Kills each writer as its entry's draft appears, or as that is written. The cache has to start empty. */
static int killed_writers(void) {
    char path[PATH_MAX];
    const char *cache = getenv("HETERODYNE_CACHE");
    snprintf(path, sizeof path, "%s/programs", cache);
    mkdir(path, 0700);
    int right = 0;
    for (int round = 1; round <= KILLS; round++) {
        int watcher = inotify_init(), ending;
        for (int shard = 0; shard < 16; shard++) {
            snprintf(path, sizeof path, "%s/programs/%x", cache, shard);
            mkdir(path, 0700);
            inotify_add_watch(watcher, path, round % 2 ? IN_CREATE : IN_MODIFY);
        }
        pid_t writer = start_program(round);
        if (read(watcher, path, sizeof path) > 0)
            kill(writer, SIGKILL);
        waitpid(writer, NULL, 0);
        close(watcher);
        right += waitpid(start_program(round), &ending, 0) > 0 && ending == 0;
    }
    glob_t drafts = {0};
    snprintf(path, sizeof path, "%s/programs/*/draft-*", cache);
    glob(path, 0, NULL, &drafts);
    printf("%zu of %d writers died in mid-write, and %d later runs were right\n", drafts.gl_pathc, KILLS, right);
    return drafts.gl_pathc > 0 && right == KILLS;
}

/* Takes turns between the shared queue and one of its own. Returns its buffer if that is right. */
static void *work(void *buffer) {
    cl_int result;
    cl_command_queue own = clCreateCommandQueueWithProperties(context, device, NULL, &result);
    CHECK(result);
    for (cl_uint round = 1; round <= ROUNDS; round++) {
        cl_command_queue on = round % 2 ? own : queue;
        cl_kernel kernel = kernel_of(program, buffer, 3);
        launch(on, kernel, ITEMS);
        CHECK(clReleaseKernel(kernel));
        if (word_at(on, buffer, round % ITEMS) != 3 * round)
            return NULL;
    }
    CHECK(clReleaseCommandQueue(own));
    return buffer;
}

static int threads(void) {
    set_up(ADD);
    pthread_t workers[THREADS];
    int right = 0;
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&workers[i], NULL, work, zeros(ITEMS * sizeof(cl_uint))));
    for (int i = 0; i < THREADS; i++) {
        void *result;
        CHECK(pthread_join(workers[i], &result));
        right += result != NULL;
    }
    return right == THREADS;
}

/* The device has to allow 5 GiB in one piece. */
static int large_buffer(void) {
    const size_t words = 5UL << 28;
    set_up("kernel void k(global uint *a, uint n) { size_t i = get_global_id(0); a[i] += i / 3 + n; }");
    cl_mem buffer = zeros(words * sizeof(cl_uint));
    launch(queue, kernel_of(program, buffer, 1), words);
    int right = word_at(queue, buffer, words - 1) == (words - 1) / 3 + 1;
    for (size_t i = 0; i < words; i += words / 1021)
        right &= word_at(queue, buffer, i) == i / 3 + 1;
    return right;
}

static int long_kernel(void) {
    char *source;
    size_t length;
    FILE *text = open_memstream(&source, &length);
    cl_uint x = 5, y = 9;
    fputs("kernel void k(global uint *a, uint y) {\nuint x = get_global_id(0);\n", text);
    for (int line = 0; line < LINES; line += 2) {
        fprintf(text, "x = (x ^ y >> %d) * 5 + %d;\nif (x & %d) y += x;\n", line % 13, line, 1 << line % 7);
        x = (x ^ y >> line % 13) * 5 + line;
        y += x & 1 << line % 7 ? x : 0;
    }
    fputs("a[get_global_id(0)] = x + y;\n}\n", text);
    fclose(text);
    set_up(source);
    cl_mem buffer = zeros(ITEMS * sizeof(cl_uint));
    launch(queue, kernel_of(program, buffer, 9), ITEMS);
    return word_at(queue, buffer, 5) == x + y;
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        int (*passes)(void);
    } uses[] = {{"launches", launches}, {"programs", programs}, {"threads", threads},
                {"large-buffer", large_buffer}, {"long-kernel", long_kernel}, {"killed-writers", killed_writers}};
    for (size_t i = 0; count == 2 && i < sizeof uses / sizeof *uses; i++)
        if (strcmp(words[1], uses[i].name) == 0)
            return uses[i].passes() ? EXIT_SUCCESS : EXIT_FAILURE;
    fputs("usage: soak launches|programs|threads|large-buffer|long-kernel|killed-writers\n", stderr);
    return 2;
}
