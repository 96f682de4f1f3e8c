package dev.heterodyne.opencl;

/** The errors of calls for what the platform does not offer: images, sharing with graphics, and OpenCL 2.0 and later. */
final class AbsentFeatures {
    private AbsentFeatures() {}

    /** There are none, which is no error. */
    static void getSupportedImageFormats(Arguments in) throws ClException {
        in.context();
        MemoryFlags.requireValid(in.word());
        in.integer();
        long capacity = in.count();
        long formats = in.word();
        long countPointer = in.word();
        ClException.require(formats == 0 || capacity != 0, Status.INVALID_VALUE);
        if (countPointer != 0) {
            Host.putInt(countPointer, 0, 0);
        }
    }

    /** Checks the object that the call is made on, and gives the call's error. */
    static int errorOf(Call call, Arguments in) throws ClException {
        return switch (call) {
            case clCreateImage,
                    clCreateImage2D,
                    clCreateImage3D,
                    clCreateImageWithProperties,
                    clCreateSampler,
                    clCreateSamplerWithProperties,
                    clCreateProgramWithIL -> {
                in.context();
                yield Status.INVALID_OPERATION;
            }
            case clEnqueueReadImage,
                    clEnqueueWriteImage,
                    clEnqueueCopyImage,
                    clEnqueueCopyImageToBuffer,
                    clEnqueueCopyBufferToImage,
                    clEnqueueMapImage,
                    clEnqueueFillImage,
                    clEnqueueNativeKernel -> {
                in.queue();
                yield Status.INVALID_OPERATION;
            }
            case clCreateSubDevices, clCreateSubDevicesEXT -> {
                in.device();
                yield Status.INVALID_VALUE;
            }
            case clGetImageInfo -> Status.INVALID_MEM_OBJECT;
            case clRetainSampler, clReleaseSampler, clGetSamplerInfo -> Status.INVALID_SAMPLER;
            case clGetGLObjectInfo, clGetGLTextureInfo -> {
                in.memoryObject();
                yield Status.INVALID_GL_OBJECT;
            }
            // No context is made from a GL context.
            case clCreateFromGLBuffer,
                    clCreateFromGLTexture,
                    clCreateFromGLTexture2D,
                    clCreateFromGLTexture3D,
                    clCreateFromGLRenderbuffer,
                    clCreateEventFromGLsyncKHR,
                    clEnqueueAcquireGLObjects,
                    clEnqueueReleaseGLObjects -> Status.INVALID_CONTEXT;
            default -> Status.INVALID_OPERATION;
        };
    }
}
