typedef char *hd_memory;

static inline cl_int hd_pass_memory(cl_kernel kernel, cl_uint index, const void *handle)
{
    return clSetKernelArgSVMPointer(kernel, index, *(const hd_memory *) handle);
}

/* The host's own memory if kernels can use it. Otherwise they get shared buffers. */
static inline hd_memory hd_share(char *host)
{
    cl_device_svm_capabilities kinds = 0;
    clGetDeviceInfo(hd_device, CL_DEVICE_SVM_CAPABILITIES, sizeof kinds, &kinds, NULL);
    if (!kinds) {
        fprintf(stderr, "The OpenCL device has no shared virtual memory. Parallelize the source without --svm.\n");
        exit(1);
    }
    return kinds & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM ? host : NULL;
}

static inline hd_memory hd_allocate(size_t bytes)
{
    return clSVMAlloc(hd_context, CL_MEM_READ_WRITE, bytes, 0);
}

static inline void hd_release(hd_memory memory)
{
    hd_finish();
    clSVMFree(hd_context, memory);
}

static inline void hd_upload(hd_memory to, size_t offset, const char *from, size_t bytes)
{
    hd_check(clEnqueueSVMMemcpy(hd_queue, CL_FALSE, to + offset, from, bytes, 0, NULL, NULL), "clEnqueueSVMMemcpy");
}

static inline void hd_download(char *to, hd_memory from, size_t offset, size_t bytes)
{
    hd_check(clEnqueueSVMMemcpy(hd_queue, CL_TRUE, to, from + offset, bytes, 0, NULL, NULL), "clEnqueueSVMMemcpy");
}
