package dev.heterodyne.opencl;

/** The error codes of cl.h, without their prefix. */
final class Status {
    static final int SUCCESS = 0;
    static final int DEVICE_NOT_FOUND = -1;
    static final int COMPILER_NOT_AVAILABLE = -3;
    static final int MEM_OBJECT_ALLOCATION_FAILURE = -4;
    static final int OUT_OF_RESOURCES = -5;
    static final int OUT_OF_HOST_MEMORY = -6;
    static final int PROFILING_INFO_NOT_AVAILABLE = -7;
    static final int MEM_COPY_OVERLAP = -8;
    static final int IMAGE_FORMAT_MISMATCH = -9;
    static final int IMAGE_FORMAT_NOT_SUPPORTED = -10;
    static final int BUILD_PROGRAM_FAILURE = -11;
    static final int MISALIGNED_SUB_BUFFER_OFFSET = -13;
    static final int EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST = -14;
    static final int COMPILE_PROGRAM_FAILURE = -15;
    static final int LINK_PROGRAM_FAILURE = -17;
    static final int KERNEL_ARG_INFO_NOT_AVAILABLE = -19;
    static final int INVALID_VALUE = -30;
    static final int INVALID_DEVICE_TYPE = -31;
    static final int INVALID_PLATFORM = -32;
    static final int INVALID_DEVICE = -33;
    static final int INVALID_CONTEXT = -34;
    static final int INVALID_QUEUE_PROPERTIES = -35;
    static final int INVALID_COMMAND_QUEUE = -36;
    static final int INVALID_HOST_PTR = -37;
    static final int INVALID_MEM_OBJECT = -38;
    static final int INVALID_IMAGE_FORMAT_DESCRIPTOR = -39;
    static final int INVALID_IMAGE_SIZE = -40;
    static final int INVALID_SAMPLER = -41;
    static final int INVALID_BINARY = -42;
    static final int INVALID_BUILD_OPTIONS = -43;
    static final int INVALID_PROGRAM = -44;
    static final int INVALID_PROGRAM_EXECUTABLE = -45;
    static final int INVALID_KERNEL_NAME = -46;
    static final int INVALID_KERNEL_DEFINITION = -47;
    static final int INVALID_KERNEL = -48;
    static final int INVALID_ARG_INDEX = -49;
    static final int INVALID_ARG_VALUE = -50;
    static final int INVALID_ARG_SIZE = -51;
    static final int INVALID_KERNEL_ARGS = -52;
    static final int INVALID_WORK_DIMENSION = -53;
    static final int INVALID_WORK_GROUP_SIZE = -54;
    static final int INVALID_WORK_ITEM_SIZE = -55;
    static final int INVALID_GLOBAL_OFFSET = -56;
    static final int INVALID_EVENT_WAIT_LIST = -57;
    static final int INVALID_EVENT = -58;
    static final int INVALID_OPERATION = -59;
    static final int INVALID_GL_OBJECT = -60;
    static final int INVALID_BUFFER_SIZE = -61;
    static final int INVALID_GLOBAL_WORK_SIZE = -63;
    static final int INVALID_PROPERTY = -64;
    static final int INVALID_IMAGE_DESCRIPTOR = -65;
    static final int INVALID_COMPILER_OPTIONS = -66;
    static final int INVALID_LINKER_OPTIONS = -67;
    static final int INVALID_PIPE_SIZE = -69;
    static final int INVALID_DEVICE_QUEUE = -70;

    private Status() {}
}
