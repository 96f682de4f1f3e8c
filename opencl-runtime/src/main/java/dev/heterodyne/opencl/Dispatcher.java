package dev.heterodyne.opencl;

/** Sends each call to the class for its topic. */
final class Dispatcher {
    private final Platform platform;

    Dispatcher(Platform platform) {
        this.platform = platform;
    }

    void perform(Arguments in) throws ClException {
        Call call = in.call();
        switch (call) {
            case clGetPlatformIDs -> PlatformCalls.getPlatformIds(platform, in);
            case clGetPlatformInfo -> PlatformCalls.getInfo(platform, in);
            case clGetDeviceIDs -> PlatformCalls.getDeviceIds(platform, in);
            case clGetDeviceInfo -> DeviceInfo.get(in);
            // Root devices are not counted.
            case clRetainDevice, clReleaseDevice, clRetainDeviceEXT, clReleaseDeviceEXT -> in.device();

            case clCreateContext -> ContextCalls.create(platform, in);
            case clCreateContextFromType -> ContextCalls.createFromType(platform, in);
            case clRetainContext -> in.context().retain(Status.INVALID_CONTEXT);
            case clReleaseContext -> in.context().release(Status.INVALID_CONTEXT);
            case clGetContextInfo -> ContextCalls.getInfo(in);

            case clCreateCommandQueue -> QueueCalls.create(in);
            case clCreateCommandQueueWithProperties -> QueueCalls.createWithProperties(in);
            case clRetainCommandQueue -> QueueCalls.eitherQueue(in).retain(Status.INVALID_COMMAND_QUEUE);
            case clReleaseCommandQueue -> QueueCalls.eitherQueue(in).release(Status.INVALID_COMMAND_QUEUE);
            case clGetCommandQueueInfo -> QueueCalls.getInfo(in);
            case clSetCommandQueueProperty -> QueueCalls.setProperty(in);
            // Commands start as soon as they can.
            case clFlush -> in.queue();
            case clFinish -> in.queue().finish();

            case clCreateBuffer -> BufferCalls.create(in);
            case clCreateSubBuffer -> BufferCalls.createSubBuffer(in);
            case clCreatePipe -> PipeCalls.create(in);
            case clGetPipeInfo -> PipeCalls.getInfo(in);
            case clRetainMemObject -> in.memoryObject().retain(Status.INVALID_MEM_OBJECT);
            case clReleaseMemObject -> in.memoryObject().release(Status.INVALID_MEM_OBJECT);
            case clGetMemObjectInfo -> BufferCalls.getInfo(in);
            case clSetMemObjectDestructorCallback -> in.memoryObject().addDestructor(in.requiredFunction());

            case clEnqueueReadBuffer -> TransferCalls.readOrWrite(CommandType.READ_BUFFER, in);
            case clEnqueueWriteBuffer -> TransferCalls.readOrWrite(CommandType.WRITE_BUFFER, in);
            case clEnqueueCopyBuffer -> TransferCalls.copy(in);
            case clEnqueueFillBuffer -> TransferCalls.fill(in);
            case clEnqueueMapBuffer -> TransferCalls.map(in);
            case clEnqueueUnmapMemObject -> TransferCalls.unmap(in);
            case clEnqueueMigrateMemObjects -> TransferCalls.migrate(in);
            case clEnqueueReadBufferRect -> RectangleCalls.readOrWrite(CommandType.READ_BUFFER_RECT, in);
            case clEnqueueWriteBufferRect -> RectangleCalls.readOrWrite(CommandType.WRITE_BUFFER_RECT, in);
            case clEnqueueCopyBufferRect -> RectangleCalls.copy(in);

            case clCreateImage, clCreateImage2D, clCreateImage3D -> ImageCalls.create(call, in);
            case clGetSupportedImageFormats -> ImageCalls.getSupportedFormats(in);
            case clGetImageInfo -> ImageCalls.getInfo(in);
            case clEnqueueReadImage -> ImageTransfers.readOrWrite(CommandType.READ_IMAGE, in);
            case clEnqueueWriteImage -> ImageTransfers.readOrWrite(CommandType.WRITE_IMAGE, in);
            case clEnqueueCopyImage -> ImageTransfers.copy(in);
            case clEnqueueCopyImageToBuffer -> ImageTransfers.copyToBuffer(in);
            case clEnqueueCopyBufferToImage -> ImageTransfers.copyFromBuffer(in);
            case clEnqueueFillImage -> ImageTransfers.fill(in);
            case clEnqueueMapImage -> ImageTransfers.map(in);

            case clCreateSampler -> Sampler.create(in);
            case clCreateSamplerWithProperties -> Sampler.createWithProperties(in);
            case clRetainSampler -> Sampler.named(in.word()).retain(Status.INVALID_SAMPLER);
            case clReleaseSampler -> Sampler.named(in.word()).release(Status.INVALID_SAMPLER);
            case clGetSamplerInfo -> Sampler.getInfo(in);

            case clSVMAlloc -> SvmCalls.allocate(in);
            case clSVMFree -> SvmCalls.free(in);
            case clEnqueueSVMFree -> SvmCalls.enqueueFree(in);
            case clEnqueueSVMMemcpy -> SvmCalls.copy(in);
            case clEnqueueSVMMemFill -> SvmCalls.fill(in);
            case clEnqueueSVMMap -> SvmCalls.map(in);
            case clEnqueueSVMUnmap -> SvmCalls.unmap(in);
            case clEnqueueSVMMigrateMem -> SvmCalls.migrate(in);
            case clSetKernelArgSVMPointer -> in.kernel().arguments().setSvmPointer(in.count(), in.word());
            case clSetKernelExecInfo -> in.kernel().arguments().svm().setInfo(in.integer(), in.word(), in.word());

            case clCreateProgramWithSource -> ProgramCalls.createWithSource(in);
            case clCreateProgramWithIL -> ProgramCalls.createWithIl(in);
            case clCreateProgramWithBinary -> ProgramCalls.createWithBinary(in);
            case clCreateProgramWithBuiltInKernels -> ProgramCalls.createWithBuiltInKernels(in);
            case clRetainProgram -> in.program().retain(Status.INVALID_PROGRAM);
            case clReleaseProgram -> in.program().release(Status.INVALID_PROGRAM);
            case clGetProgramInfo -> ProgramCalls.getInfo(in);
            case clGetProgramBuildInfo -> ProgramCalls.getBuildInfo(in);
            case clBuildProgram -> BuildCalls.build(in);
            case clCompileProgram -> BuildCalls.compile(in);
            case clLinkProgram -> BuildCalls.link(in);
            // Hints: clang runs as a process of its own, so there is nothing to unload.
            case clUnloadCompiler -> {}
            case clUnloadPlatformCompiler -> Handles.find(in.word(), Platform.class, Status.INVALID_PLATFORM);

            case clCreateKernel -> KernelCalls.create(in);
            case clCreateKernelsInProgram -> KernelCalls.createAll(in);
            case clRetainKernel -> in.kernel().retain(Status.INVALID_KERNEL);
            case clReleaseKernel -> in.kernel().release(Status.INVALID_KERNEL);
            case clSetKernelArg -> in.kernel().arguments().set(in.count(), in.word(), in.word());
            case clGetKernelInfo -> KernelCalls.getInfo(in);
            case clGetKernelArgInfo -> KernelCalls.getArgumentInfo(in);
            case clGetKernelWorkGroupInfo -> KernelCalls.getWorkGroupInfo(in);
            // The extension's call has a second name in OpenCL 2.1, by which some programs know it.
            case clGetKernelSubGroupInfoKHR, clGetKernelSubGroupInfo -> SubGroupCalls.getKernelInfo(in);
            case clEnqueueNDRangeKernel -> Launch.enqueue(CommandType.NDRANGE_KERNEL, in);
            case clEnqueueTask -> Launch.enqueue(CommandType.TASK, in);

            case clCreateUserEvent -> EventCalls.createUserEvent(in);
            case clSetUserEventStatus -> EventCalls.setUserEventStatus(in);
            case clRetainEvent -> in.event().retain(Status.INVALID_EVENT);
            case clReleaseEvent -> in.event().release(Status.INVALID_EVENT);
            case clSetEventCallback -> EventCalls.setCallback(in);
            case clWaitForEvents -> EventCalls.waitForEvents(in);
            case clGetEventInfo -> EventCalls.getInfo(in);
            case clGetEventProfilingInfo -> EventCalls.getProfilingInfo(in);
            case clEnqueueMarkerWithWaitList -> EventCalls.enqueueWithWaitList(CommandType.MARKER, in);
            case clEnqueueBarrierWithWaitList -> EventCalls.enqueueWithWaitList(CommandType.BARRIER, in);
            case clEnqueueMarker -> EventCalls.enqueueMarker(in);
            case clEnqueueBarrier -> EventCalls.enqueueBarrier(in);
            case clEnqueueWaitForEvents -> EventCalls.enqueueWaitForEvents(in);

            default -> throw new ClException(AbsentFeatures.errorOf(call, in));
        }
    }
}
