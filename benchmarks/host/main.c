/* The benchmark host's command line. It runs on whichever OpenCL platform the loader lists first. */
#include <err.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "catalogue.h"
#include "data.h"
#include "measure.h"

enum { WRONG_USAGE = 2 };

static const char USAGE[] =
    "usage: host [OPTION...] [KERNEL|FAMILY|opencl1|opencl2...]  (default: opencl1)\n"
    "  --list         name the families and kernels, and run nothing\n"
    "  --small        use the small sizes, meant for interpreters\n"
    "  --launches N   launch at least N more times after the first (default 5)\n"
    "  --seconds S    keep launching for at least S seconds (default 1)\n"
    "  --trace        print every launch's time on standard error\n"
    "  --kernels DIR  read the .cl files from DIR\n"
    "  --binaries     read KERNEL.bin, a program binary, in place of KERNEL.cl";

typedef struct {
    const char *family;
    const char *kernel;
    void (*describe)(Job *job);
    bool opencl2;
} Benchmark;

#define ENTRY(family, kernel) {#family, #kernel, describe_##kernel, false},
#define OPENCL2_ENTRY(family, kernel) {#family, #kernel, describe_##kernel, true},
static const Benchmark BENCHMARKS[] = {CATALOGUE(ENTRY) OPENCL2_CATALOGUE(OPENCL2_ENTRY)};
enum { BENCHMARK_COUNT = sizeof BENCHMARKS / sizeof *BENCHMARKS };

typedef struct {
    bool list;
    bool small;
    bool binaries;
    LaunchRule rule;
    const char *kernel_directory;
    bool selected[BENCHMARK_COUNT];
} Options;

static double parse_amount(const char *option, const char *text) {
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end != '\0' || !(value >= 0 && value <= 1e9))
        errx(WRONG_USAGE, "%s takes a number from 0 to 1e9, not '%s'", option, text);
    return value;
}

static void select_named(Options *options, const char *name) {
    bool found = false;
    for (size_t i = 0; i < BENCHMARK_COUNT; i++)
        if (strcmp(name, BENCHMARKS[i].family) == 0 || strcmp(name, BENCHMARKS[i].kernel) == 0 ||
            strcmp(name, BENCHMARKS[i].opencl2 ? "opencl2" : "opencl1") == 0)
            found = options->selected[i] = true;
    if (!found)
        errx(WRONG_USAGE, "no kernel or family is called '%s'; --list names them", name);
}

static Options parse_options(int argc, char **argv) {
    static const struct option KNOWN[] = {
        {"list", no_argument, NULL, 'l'},
        {"small", no_argument, NULL, 'm'},
        {"launches", required_argument, NULL, 'n'},
        {"seconds", required_argument, NULL, 's'},
        {"trace", no_argument, NULL, 't'},
        {"kernels", required_argument, NULL, 'k'},
        {"binaries", no_argument, NULL, 'b'},
        {0},
    };
    Options options = {.rule = {.launches = 5, .seconds = 1}, .kernel_directory = KERNEL_DIRECTORY};
    for (int option; (option = getopt_long(argc, argv, "", KNOWN, NULL)) != -1;) {
        switch (option) {
        case 'l': options.list = true; break;
        case 'm': options.small = true; break;
        case 'n': options.rule.launches = parse_amount("--launches", optarg); break;
        case 's': options.rule.seconds = parse_amount("--seconds", optarg); break;
        case 't': options.rule.trace = true; break;
        case 'k': options.kernel_directory = optarg; break;
        case 'b': options.binaries = true; break;
        default: errx(WRONG_USAGE, "%s", USAGE);
        }
    }
    for (size_t i = 0; i < BENCHMARK_COUNT; i++)
        options.selected[i] = optind == argc && !BENCHMARKS[i].opencl2;
    for (int i = optind; i < argc; i++)
        select_named(&options, argv[i]);
    return options;
}

static Code read_code(const Options *options, const Benchmark *benchmark) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s%s.%s", options->kernel_directory, benchmark->opencl2 ? "opencl2/" : "",
             benchmark->kernel, options->binaries ? "bin" : "cl");
    FILE *file = fopen(path, "r");
    struct stat status;
    if (file == NULL || fstat(fileno(file), &status) != 0)
        err(EXIT_FAILURE, "cannot read %s", path);
    char *bytes = zeroed(status.st_size + 1, 1);
    size_t size = fread(bytes, 1, status.st_size, file);
    fclose(file);
    return (Code){bytes, size, options->binaries, benchmark->opencl2 ? "-cl-std=CL2.0" : ""};
}

static bool run(const Benchmark *benchmark, const Device *device, const Options *options) {
    Job job = {.device = device, .small = options->small};
    benchmark->describe(&job);
    Code code = read_code(options, benchmark);
    Measurement result = measure(device, code, benchmark->kernel, &job, options->rule);
    printf("%-10s %-19s %10.3f %10.3f %10.4f %9ld %s\n", benchmark->family, benchmark->kernel,
           result.build_seconds * 1e3, result.first_seconds * 1e3, result.best_seconds * 1e3, result.launches,
           result.correct ? "ok" : "WRONG");
    fflush(stdout);
    release_data();
    return result.correct;
}

int main(int argc, char **argv) {
    Options options = parse_options(argc, argv);
    if (options.list) {
        for (size_t i = 0; i < BENCHMARK_COUNT; i++)
            if (options.selected[i])
                printf("%s %s\n", BENCHMARKS[i].family, BENCHMARKS[i].kernel);
        return EXIT_SUCCESS;
    }
    Device device = open_device();
    printf("%-10s %-19s %10s %10s %10s %9s %s\n", "#family", "kernel", "build_ms", "first_ms", "best_ms", "launches",
           "result");
    bool correct = true;
    for (size_t i = 0; i < BENCHMARK_COUNT; i++)
        if (options.selected[i])
            correct &= run(&BENCHMARKS[i], &device, &options);
    close_device(&device);
    return correct ? EXIT_SUCCESS : EXIT_FAILURE;
}
