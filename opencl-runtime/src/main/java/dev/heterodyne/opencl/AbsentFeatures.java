package dev.heterodyne.opencl;

/** The errors of calls for what the platform does not offer: sharing with graphics, and OpenCL 2.1 and later. */
final class AbsentFeatures {
    private AbsentFeatures() {}

    /** Checks the object that the call is made on, and gives the call's error. */
    static int errorOf(Call call, Arguments in) throws ClException {
        return switch (call) {
            case clCreateImageWithProperties -> {
                in.context();
                yield Status.INVALID_OPERATION;
            }
            case clEnqueueNativeKernel -> {
                in.queue();
                yield Status.INVALID_OPERATION;
            }
            case clCreateSubDevices, clCreateSubDevicesEXT -> {
                in.device();
                yield Status.INVALID_VALUE;
            }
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
