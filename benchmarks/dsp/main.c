/* Runs the kernels of kernels.cl on the first OpenCL device and as plain C, compares the results, and prints both times. */
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "../host/data.h"
#include "../host/measure.h"
#include "native.h"

enum { WIDTH = 512, HEIGHT = 256, MARGIN = 16, PITCH = WIDTH + MARGIN, SAMPLES = WIDTH * HEIGHT, ORDER = 128 };

static void pass_random(Job *job, size_t bytes) { pass_input(job, random_bytes(bytes), bytes); }

/* Small enough that no sum of products overflows. */
static void pass_samples(Job *job, size_t count) {
    short *samples = zeroed(count, sizeof *samples);
    for (size_t i = 0; i < count; i++)
        samples[i] = (int)random_below(4096) - 2048;
    pass_input(job, samples, count * sizeof *samples);
}

static void expect(Job *job, size_t bytes) { expect_exactly(job, zeroed(bytes, 1), bytes); }

static void over_image(Job *job, size_t width, size_t height) {
    add_dimension(job, width, 16);
    add_dimension(job, height, 16);
}

static void describe_fir(Job *job) {
    expect(job, SAMPLES * sizeof(short));
    pass_samples(job, SAMPLES + 32);
    pass_samples(job, 32);
    add_dimension(job, SAMPLES, 256);
}

static void describe_dct(Job *job) {
    short *cosines = zeroed(64, sizeof *cosines);
    for (int u = 0; u < 8; u++)
        for (int k = 0; k < 8; k++)
            cosines[u * 8 + k] = lround(2048 * (u == 0 ? M_SQRT1_2 : 1) * cos((2 * k + 1) * u * M_PI / 16));
    expect(job, 2 * SAMPLES * sizeof(short));
    pass_samples(job, 2 * SAMPLES);
    pass_input(job, cosines, 64 * sizeof *cosines);
    over_image(job, WIDTH, 2 * HEIGHT / 8);
}

static void describe_sad(Job *job) {
    expect(job, WIDTH / 16 * 16 * 16 * sizeof(int));
    pass_random(job, PITCH * 16);
    pass_random(job, PITCH * 32);
    pass_int(job, PITCH);
    over_image(job, 16, 16);
    add_dimension(job, WIDTH / 16, 1);
}

static void describe_convolution(Job *job) {
    expect(job, SAMPLES);
    pass_random(job, PITCH * (HEIGHT + MARGIN));
    pass_random(job, 25);
    pass_int(job, PITCH);
    over_image(job, WIDTH, HEIGHT);
}

static void describe_sobel(Job *job) {
    expect(job, SAMPLES);
    pass_random(job, PITCH * (HEIGHT + MARGIN));
    pass_int(job, PITCH);
    over_image(job, WIDTH, HEIGHT);
}

static void describe_blend(Job *job) {
    expect(job, 4 * SAMPLES);
    pass_random(job, 4 * SAMPLES);
    pass_random(job, 4 * SAMPLES);
    pass_int(job, 77);
    add_dimension(job, 4 * SAMPLES, 256);
}

static void describe_matmul16(Job *job) {
    expect(job, ORDER * ORDER * sizeof(int));
    pass_samples(job, ORDER * ORDER);
    pass_samples(job, ORDER * ORDER);
    pass_int(job, ORDER);
    over_image(job, ORDER, ORDER);
}

static void describe_matmul32(Job *job) {
    expect(job, ORDER * ORDER * sizeof(int));
    pass_random(job, ORDER * ORDER * sizeof(int));
    pass_random(job, ORDER * ORDER * sizeof(int));
    pass_int(job, ORDER);
    over_image(job, ORDER, ORDER);
}

static void describe_crc32(Job *job) {
    expect(job, SAMPLES / 8 * sizeof(int));
    pass_random(job, SAMPLES / 8 * 16);
    add_dimension(job, SAMPLES / 8, 256);
}

static void describe_cordic(Job *job) {
    expect(job, SAMPLES / 4 * sizeof(int));
    pass_random(job, SAMPLES / 4 * sizeof(int));
    pass_random(job, SAMPLES / 4 * sizeof(int));
    add_dimension(job, SAMPLES / 4, 256);
}

static const struct {
    const char *name;
    int bits;
    void (*describe)(Job *job);
    Native *native;
} KERNELS[] = {
    {"fir", 16, describe_fir, run_fir},
    {"dct", 16, describe_dct, run_dct},
    {"sad", 8, describe_sad, run_sad},
    {"convolution", 8, describe_convolution, run_convolution},
    {"sobel", 8, describe_sobel, run_sobel},
    {"blend", 8, describe_blend, run_blend},
    {"matmul16", 16, describe_matmul16, run_matmul16},
    {"matmul32", 32, describe_matmul32, run_matmul32},
    {"tiled32", 32, describe_matmul32, run_matmul32},
    {"crc32", 32, describe_crc32, run_crc32},
    {"cordic", 32, describe_cordic, run_cordic},
};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

/* This also leaves the results that the device has to match. */
static double best_native_seconds(Native *native, const Job *job, double seconds) {
    double best = INFINITY, first = now();
    do {
        double start = now();
        native(job, (void *)job->arguments[0].expected);
        best = fmin(best, now() - start);
    } while (now() - first < seconds);
    return best;
}

static Code read_source(const char *options) {
    FILE *file = fopen(KERNEL_FILE, "r");
    struct stat status;
    if (file == NULL || fstat(fileno(file), &status) != 0)
        err(EXIT_FAILURE, "cannot read %s", KERNEL_FILE);
    char *text = zeroed(status.st_size + 1, 1);
    size_t size = fread(text, 1, status.st_size, file);
    fclose(file);
    return (Code){text, size, false, options};
}

static bool is_chosen(const char *name, char **names) {
    for (char **each = names; *each != NULL; each++)
        if (strcmp(*each, name) == 0)
            return true;
    return *names == NULL;
}

int main(int argc, char **argv) {
    if (argc < 3)
        errx(2, "usage: dsp BUILD-OPTIONS SECONDS [KERNEL...]");
    double seconds = atof(argv[2]);
    Device device = open_device();
    int ran = 0, wrong = 0;
    for (size_t i = 0; i < sizeof KERNELS / sizeof *KERNELS; i++) {
        if (!is_chosen(KERNELS[i].name, argv + 3))
            continue;
        Job job = {.device = &device};
        KERNELS[i].describe(&job);
        double native = best_native_seconds(KERNELS[i].native, &job, seconds / 10);
        Measurement result = measure(&device, read_source(argv[1]), KERNELS[i].name, &job, (LaunchRule){.seconds = seconds});
        printf("%s %d %.4f %.4f %.4f\n", KERNELS[i].name, KERNELS[i].bits, native * 1e3, result.first_seconds * 1e3,
               result.best_seconds * 1e3);
        fflush(stdout);
        ran++;
        wrong += !result.correct;
        release_data();
    }
    close_device(&device);
    if (ran == 0)
        errx(2, "no kernel has such a name");
    return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
