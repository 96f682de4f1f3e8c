/* Stands in for CUDA on a CPU, for kernels without barriers. It runs their threads one at a time and last first, so
   that a kernel which relies on their order gives a wrong result. Device memory starts as garbage. */
#include <stdio.h>
#include <stdlib.h>

#define __global__

struct dim3 {
    unsigned x, y, z;
    dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};

static dim3 gridDim, blockDim, blockIdx, threadIdx;

enum cudaError_t { cudaSuccess, cudaErrorMemoryAllocation };
enum cudaMemcpyKind { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost };

static inline const char *cudaGetErrorString(cudaError_t) { return "out of memory"; }
static inline cudaError_t cudaGetLastError() { return cudaSuccess; }
static inline cudaError_t cudaDeviceSynchronize() { return cudaSuccess; }
static inline float __fmul_rn(float a, float b) { return a * b; }
static inline double __dmul_rn(double a, double b) { return a * b; }

/* With CUDA_TRACE naming a file, each launch and each copy adds a line to it. */
static inline void cuda_trace(const char *event, size_t bytes)
{
    static FILE *trace = getenv("CUDA_TRACE") ? fopen(getenv("CUDA_TRACE"), "w") : NULL;
    if (trace) fprintf(trace, "%s %zu\n", event, bytes);
}

static inline cudaError_t cudaMalloc(void **memory, size_t bytes)
{
    if (!(*memory = malloc(bytes))) return cudaErrorMemoryAllocation;
    __builtin_memset(*memory, 0x7b, bytes);
    return cudaSuccess;
}

static inline cudaError_t cudaFree(void *memory)
{
    free(memory);
    return cudaSuccess;
}

static inline cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind)
{
    cuda_trace(kind == cudaMemcpyHostToDevice ? "upload" : "download", bytes);
    __builtin_memcpy(to, from, bytes);
    return cudaSuccess;
}

static inline dim3 cuda_position(size_t number, dim3 shape)
{
    return dim3(number % shape.x, number / shape.x % shape.y, number / shape.x / shape.y);
}

/* Makes the next thread the current one. */
static inline bool cuda_advance(size_t *remaining)
{
    if (*remaining == 0) return false;
    size_t thread = --*remaining, block = (size_t) blockDim.x * blockDim.y * blockDim.z;
    blockIdx = cuda_position(thread / block, gridDim);
    threadIdx = cuda_position(thread % block, blockDim);
    return true;
}

static inline size_t cuda_start(const char *kernel, dim3 blocks, dim3 threads)
{
    gridDim = blocks;
    blockDim = threads;
    size_t count = (size_t) blocks.x * blocks.y * blocks.z * threads.x * threads.y * threads.z;
    cuda_trace(kernel, count);
    return count;
}

#define CUDA_LAUNCH(kernel, blocks, threads, ...) \
    for (size_t cuda_left = cuda_start(#kernel, blocks, threads); cuda_advance(&cuda_left);) kernel(__VA_ARGS__)
