package dev.heterodyne.opencl;

import org.jspecify.annotations.Nullable;

/** The rule behind each error code that a correct program never sees. */
final class BrokenRules {
    private BrokenRules() {}

    /** Null for a lack of resources, a failed build, and the queries by which programs find out what a platform has. */
    static @Nullable String of(Call call, int status) {
        return switch (status) {
            case Status.INVALID_VALUE ->
                call.name().startsWith("clGet") ? null : "CL_INVALID_VALUE: " + ofValue(call.name());
            case Status.MEM_COPY_OVERLAP -> "CL_MEM_COPY_OVERLAP: the source and the destination must not overlap";
            case Status.IMAGE_FORMAT_MISMATCH -> "CL_IMAGE_FORMAT_MISMATCH: the two images must have the same format";
            case Status.MISALIGNED_SUB_BUFFER_OFFSET ->
                "CL_MISALIGNED_SUB_BUFFER_OFFSET: a sub-buffer's origin must be a multiple of"
                        + " CL_DEVICE_MEM_BASE_ADDR_ALIGN";
            case Status.INVALID_DEVICE_TYPE ->
                "CL_INVALID_DEVICE_TYPE: the device type must be made of CL_DEVICE_TYPE bits";
            case Status.INVALID_PLATFORM -> "CL_INVALID_PLATFORM: the platform must be one that clGetPlatformIDs gave";
            case Status.INVALID_DEVICE ->
                "CL_INVALID_DEVICE: the device must be valid, and one of the context's or the program's";
            case Status.INVALID_CONTEXT ->
                "CL_INVALID_CONTEXT: the context must be live, and all objects of a call must belong to the same one";
            case Status.INVALID_QUEUE_PROPERTIES ->
                "CL_INVALID_QUEUE_PROPERTIES: the device must support the queue's properties";
            case Status.INVALID_COMMAND_QUEUE -> "CL_INVALID_COMMAND_QUEUE: the queue must be a live host queue";
            case Status.INVALID_HOST_PTR ->
                "CL_INVALID_HOST_PTR: a valid host pointer must be given with CL_MEM_USE_HOST_PTR"
                        + " or CL_MEM_COPY_HOST_PTR, and only then";
            case Status.INVALID_MEM_OBJECT ->
                "CL_INVALID_MEM_OBJECT: a memory object must be of the right kind and context, and"
                        + " must not have been released";
            case Status.INVALID_IMAGE_FORMAT_DESCRIPTOR ->
                "CL_INVALID_IMAGE_FORMAT_DESCRIPTOR: an image format's channel order and type must go together";
            case Status.INVALID_IMAGE_SIZE -> "CL_INVALID_IMAGE_SIZE: an image must be within the device's limits";
            case Status.INVALID_SAMPLER -> "CL_INVALID_SAMPLER: the sampler must be live";
            case Status.INVALID_BUILD_OPTIONS, Status.INVALID_COMPILER_OPTIONS, Status.INVALID_LINKER_OPTIONS ->
                "CL_INVALID_*_OPTIONS: the options must be ones that the specification" + " lists";
            case Status.INVALID_PROGRAM -> "CL_INVALID_PROGRAM: the program must be live";
            case Status.INVALID_PROGRAM_EXECUTABLE ->
                "CL_INVALID_PROGRAM_EXECUTABLE: the program must first have been built without error";
            case Status.INVALID_KERNEL_NAME -> "CL_INVALID_KERNEL_NAME: the program must have a kernel of that name";
            case Status.INVALID_KERNEL_DEFINITION ->
                "CL_INVALID_KERNEL_DEFINITION: the kernel must have the same arguments on every device";
            case Status.INVALID_KERNEL -> "CL_INVALID_KERNEL: the kernel must be live";
            case Status.INVALID_ARG_INDEX ->
                "CL_INVALID_ARG_INDEX: the index must be less than the kernel's number of arguments";
            case Status.INVALID_ARG_VALUE ->
                "CL_INVALID_ARG_VALUE: the value must be null for a local argument, and must not be"
                        + " for any other but a buffer";
            case Status.INVALID_ARG_SIZE ->
                "CL_INVALID_ARG_SIZE: the size must be that of the argument's type, or more than zero for local memory";
            case Status.INVALID_KERNEL_ARGS -> "CL_INVALID_KERNEL_ARGS: every argument must be set before a launch";
            case Status.INVALID_WORK_DIMENSION -> "CL_INVALID_WORK_DIMENSION: a launch must have 1 to 3 dimensions";
            case Status.INVALID_WORK_GROUP_SIZE ->
                "CL_INVALID_WORK_GROUP_SIZE: the local size must be within the device's limit, match any"
                        + " reqd_work_group_size, and divide the global size unless the program is OpenCL C 2.0";
            case Status.INVALID_WORK_ITEM_SIZE ->
                "CL_INVALID_WORK_ITEM_SIZE: each local size must be within CL_DEVICE_MAX_WORK_ITEM_SIZES";
            case Status.INVALID_GLOBAL_OFFSET ->
                "CL_INVALID_GLOBAL_OFFSET: the global offset plus the global size must fit a size_t";
            case Status.INVALID_EVENT_WAIT_LIST ->
                "CL_INVALID_EVENT_WAIT_LIST: a wait list must be null if and only if its length is zero,"
                        + " and hold only live events";
            case Status.INVALID_EVENT -> "CL_INVALID_EVENT: the event must be live, and of the right kind";
            case Status.INVALID_OPERATION ->
                "CL_INVALID_OPERATION: the object's state and its host access flags must allow the call";
            case Status.INVALID_BUFFER_SIZE ->
                "CL_INVALID_BUFFER_SIZE: the size must be from 1 to CL_DEVICE_MAX_MEM_ALLOC_SIZE";
            case Status.INVALID_GLOBAL_WORK_SIZE ->
                "CL_INVALID_GLOBAL_WORK_SIZE: each global size must be given, above zero, and within the device's range";
            case Status.INVALID_PROPERTY -> "CL_INVALID_PROPERTY: each property must be known, valid and given once";
            case Status.INVALID_IMAGE_DESCRIPTOR ->
                "CL_INVALID_IMAGE_DESCRIPTOR: the image's type, sizes and pitches must agree";
            case Status.INVALID_PIPE_SIZE ->
                "CL_INVALID_PIPE_SIZE: a pipe's packet size and capacity must be above zero and"
                        + " within the device's limits";
            default -> null;
        };
    }

    private static String ofValue(String call) {
        if (call.contains("Unmap") || call.contains("Free")) {
            return "the pointer must be one that was handed out, and not yet given back";
        }
        if (call.matches("clEnqueue(Read|Write|Copy|Fill|Map|SVM).*|clCreateSubBuffer")) {
            return "the range must lie within the memory object and not be empty, and pointers and flags must be valid";
        }
        return "flags and names must be known and not conflict, and what is required must not be null or zero";
    }
}
