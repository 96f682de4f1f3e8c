/* Pipes: one kernel sends the primes that it finds, and another counts them.
 *
 *   cc examples/pipes.c -o pipes -lOpenCL && bin/heterodyne run -- ./pipes
 */
#include "example.h"

enum { LIMIT = 10000, PRIMES_BELOW_LIMIT = 1229 };

static const char *SOURCE =
    "kernel void find(global atomic_int *count, write_only pipe int primes) {\n"
    "    int n = get_global_id(0), divisor = 2;\n"
    "    while (divisor * divisor <= n && n % divisor != 0) divisor++;\n"
    "    if (n >= 2 && divisor * divisor > n) write_pipe(primes, &n);\n"
    "}\n"
    "kernel void tally(global atomic_int *count, read_only pipe int primes) {\n"
    "    int prime;\n"
    "    while (read_pipe(primes, &prime) == 0) atomic_fetch_add(count, 1);\n"
    "}\n";

int main(void) {
    cl_int count = 0;
    set_up(SOURCE);
    cl_mem primes = clCreatePipe(context, 0, sizeof(cl_int), LIMIT, NULL, &status);
    CHECK(status);
    cl_kernel find = kernel_on("find", &count), tally = kernel_on("tally", &count);
    CHECK(clSetKernelArg(find, 1, sizeof primes, &primes));
    CHECK(clSetKernelArg(tally, 1, sizeof primes, &primes));
    start(find, LIMIT);
    start(tally, 64);
    CHECK(clFinish(queue));
    CHECK(clReleaseMemObject(primes));
    return conclude("Primes below 10,000", count, PRIMES_BELOW_LIMIT);
}
