#include <cuda_runtime.h>
#include <math.h>

#define HD_INFINITY INFINITY
#define HD_ID(axis) (blockIdx.axis * (long) blockDim.axis + threadIdx.axis)
#define HD_SIZE(axis) (gridDim.axis * (long) blockDim.axis)

typedef char *hd_memory;

static inline void hd_check(cudaError_t status, const char *what)
{
    if (status != cudaSuccess) {
        fprintf(stderr, "CUDA error in %s: %s\n", what, cudaGetErrorString(status));
        exit(1);
    }
}

static inline void hd_start(void)
{
    hd_check(cudaFree(NULL), "starting");
}

static inline void hd_finish(void)
{
    hd_check(cudaDeviceSynchronize(), "a kernel");
}

/* Becomes whichever pointer a kernel takes. */
struct hd_pointer {
    void *address;
    template <typename Element> operator Element *() const { return (Element *) address; }
};

/* Kernels stride over what a grid of the greatest size does not cover. */
static inline dim3 hd_blocks(hd_grid grid)
{
    return dim3(HD_MIN(grid.size[0] / grid.group[0], 1 << 20), HD_MIN(grid.size[1] / grid.group[1], 65535),
                HD_MIN(grid.size[2] / grid.group[2], 65535));
}

static inline dim3 hd_threads(hd_grid grid)
{
    return dim3(grid.group[0], grid.group[1], grid.group[2]);
}

/* Another compiler than nvcc needs a cuda_runtime.h that defines this in its own way. */
#ifdef __CUDACC__
#define CUDA_LAUNCH(kernel, blocks, threads, ...) kernel<<<blocks, threads>>>(__VA_ARGS__)
#endif

#define HD_VALUE(type, value) ((type) (value))
#define HD_ARRAY(memory) hd_pointer{memory}
#define HD_LAUNCH(name, grid, ...) do { \
    hd_grid hd_launched = grid; \
    if (hd_items(hd_launched) > 0) { \
        CUDA_LAUNCH(name, hd_blocks(hd_launched), hd_threads(hd_launched), __VA_ARGS__); \
        hd_check(cudaGetLastError(), #name); \
    } \
} while (0)

/* The host's own memory if kernels can use it. Here they cannot. */
static inline hd_memory hd_share(char *)
{
    return NULL;
}

static inline hd_memory hd_allocate(size_t bytes)
{
    void *memory = NULL;
    if (cudaMalloc(&memory, bytes) != cudaSuccess) cudaGetLastError();
    return (hd_memory) memory;
}

static inline void hd_release(hd_memory memory)
{
    hd_check(cudaFree(memory), "cudaFree");
}

static inline void hd_upload(hd_memory to, size_t offset, const char *from, size_t bytes)
{
    hd_check(cudaMemcpy(to + offset, from, bytes, cudaMemcpyHostToDevice), "cudaMemcpy");
}

static inline void hd_download(char *to, hd_memory from, size_t offset, size_t bytes)
{
    hd_check(cudaMemcpy(to, from + offset, bytes, cudaMemcpyDeviceToHost), "cudaMemcpy");
}
