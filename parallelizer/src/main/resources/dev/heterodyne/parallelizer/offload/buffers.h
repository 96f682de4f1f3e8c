typedef cl_mem hd_memory;

static inline cl_int hd_pass_memory(cl_kernel kernel, cl_uint index, const void *handle)
{
    return clSetKernelArg(kernel, index, sizeof(cl_mem), handle);
}

/* The host's own memory if kernels can use it. Here they get buffers. */
static inline hd_memory hd_share(char *host)
{
    (void) host;
    return NULL;
}

static inline hd_memory hd_allocate(size_t bytes)
{
    return clCreateBuffer(hd_context, CL_MEM_READ_WRITE, bytes, NULL, NULL);
}

static inline void hd_release(hd_memory memory)
{
    clReleaseMemObject(memory);
}

static inline void hd_upload(hd_memory to, size_t offset, const char *from, size_t bytes)
{
    hd_check(clEnqueueWriteBuffer(hd_queue, to, CL_FALSE, offset, bytes, from, 0, NULL, NULL), "clEnqueueWriteBuffer");
}

static inline void hd_download(char *to, hd_memory from, size_t offset, size_t bytes)
{
    hd_check(clEnqueueReadBuffer(hd_queue, from, CL_TRUE, offset, bytes, to, 0, NULL, NULL), "clEnqueueReadBuffer");
}
