package dev.heterodyne.opencl;

import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.compiler.printf.PrintfBuffer;
import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.enqueue.ChildScheduler;

/** The answers of clGetDeviceInfo. */
final class DeviceInfo {
    private static final int TYPE = 0x1000;
    private static final int VENDOR_ID = 0x1001;
    private static final int MAX_COMPUTE_UNITS = 0x1002;
    private static final int MAX_WORK_ITEM_DIMENSIONS = 0x1003;
    private static final int MAX_WORK_GROUP_SIZE = 0x1004;
    private static final int MAX_WORK_ITEM_SIZES = 0x1005;
    private static final int PREFERRED_VECTOR_WIDTH_CHAR = 0x1006;
    private static final int PREFERRED_VECTOR_WIDTH_SHORT = 0x1007;
    private static final int PREFERRED_VECTOR_WIDTH_INT = 0x1008;
    private static final int PREFERRED_VECTOR_WIDTH_LONG = 0x1009;
    private static final int PREFERRED_VECTOR_WIDTH_FLOAT = 0x100A;
    private static final int PREFERRED_VECTOR_WIDTH_DOUBLE = 0x100B;
    private static final int MAX_CLOCK_FREQUENCY = 0x100C;
    private static final int ADDRESS_BITS = 0x100D;
    private static final int MAX_READ_IMAGE_ARGS = 0x100E;
    private static final int MAX_WRITE_IMAGE_ARGS = 0x100F;
    private static final int MAX_MEM_ALLOC_SIZE = 0x1010;
    private static final int IMAGE2D_MAX_WIDTH = 0x1011;
    private static final int IMAGE2D_MAX_HEIGHT = 0x1012;
    private static final int IMAGE3D_MAX_WIDTH = 0x1013;
    private static final int IMAGE3D_MAX_HEIGHT = 0x1014;
    private static final int IMAGE3D_MAX_DEPTH = 0x1015;
    private static final int IMAGE_SUPPORT = 0x1016;
    private static final int MAX_PARAMETER_SIZE = 0x1017;
    private static final int MAX_SAMPLERS = 0x1018;
    private static final int MEM_BASE_ADDR_ALIGN = 0x1019;
    private static final int MIN_DATA_TYPE_ALIGN_SIZE = 0x101A;
    private static final int SINGLE_FP_CONFIG = 0x101B;
    private static final int GLOBAL_MEM_CACHE_TYPE = 0x101C;
    private static final int GLOBAL_MEM_CACHELINE_SIZE = 0x101D;
    private static final int GLOBAL_MEM_CACHE_SIZE = 0x101E;
    private static final int GLOBAL_MEM_SIZE = 0x101F;
    private static final int MAX_CONSTANT_BUFFER_SIZE = 0x1020;
    private static final int MAX_CONSTANT_ARGS = 0x1021;
    private static final int LOCAL_MEM_TYPE = 0x1022;
    private static final int LOCAL_MEM_SIZE = 0x1023;
    private static final int ERROR_CORRECTION_SUPPORT = 0x1024;
    private static final int PROFILING_TIMER_RESOLUTION = 0x1025;
    private static final int ENDIAN_LITTLE = 0x1026;
    private static final int AVAILABLE = 0x1027;
    private static final int COMPILER_AVAILABLE = 0x1028;
    private static final int EXECUTION_CAPABILITIES = 0x1029;
    private static final int QUEUE_PROPERTIES = 0x102A;
    private static final int NAME = 0x102B;
    private static final int VENDOR = 0x102C;
    private static final int DRIVER_VERSION = 0x102D;
    private static final int PROFILE = 0x102E;
    private static final int VERSION = 0x102F;
    private static final int EXTENSIONS = 0x1030;
    private static final int PLATFORM = 0x1031;
    private static final int DOUBLE_FP_CONFIG = 0x1032;
    private static final int HALF_FP_CONFIG = 0x1033;
    private static final int PREFERRED_VECTOR_WIDTH_HALF = 0x1034;
    private static final int HOST_UNIFIED_MEMORY = 0x1035;
    private static final int NATIVE_VECTOR_WIDTH_CHAR = 0x1036;
    private static final int NATIVE_VECTOR_WIDTH_SHORT = 0x1037;
    private static final int NATIVE_VECTOR_WIDTH_INT = 0x1038;
    private static final int NATIVE_VECTOR_WIDTH_LONG = 0x1039;
    private static final int NATIVE_VECTOR_WIDTH_FLOAT = 0x103A;
    private static final int NATIVE_VECTOR_WIDTH_DOUBLE = 0x103B;
    private static final int NATIVE_VECTOR_WIDTH_HALF = 0x103C;
    private static final int OPENCL_C_VERSION = 0x103D;
    private static final int LINKER_AVAILABLE = 0x103E;
    private static final int BUILT_IN_KERNELS = 0x103F;
    private static final int IMAGE_MAX_BUFFER_SIZE = 0x1040;
    private static final int IMAGE_MAX_ARRAY_SIZE = 0x1041;
    private static final int PARENT_DEVICE = 0x1042;
    private static final int PARTITION_MAX_SUB_DEVICES = 0x1043;
    private static final int PARTITION_PROPERTIES = 0x1044;
    private static final int PARTITION_AFFINITY_DOMAIN = 0x1045;
    private static final int PARTITION_TYPE = 0x1046;
    private static final int REFERENCE_COUNT = 0x1047;
    private static final int PREFERRED_INTEROP_USER_SYNC = 0x1048;
    private static final int PRINTF_BUFFER_SIZE = 0x1049;
    private static final int IMAGE_PITCH_ALIGNMENT = 0x104A;
    private static final int IMAGE_BASE_ADDRESS_ALIGNMENT = 0x104B;
    private static final int MAX_READ_WRITE_IMAGE_ARGS = 0x104C;
    private static final int MAX_GLOBAL_VARIABLE_SIZE = 0x104D;
    private static final int QUEUE_ON_DEVICE_PROPERTIES = 0x104E;
    private static final int QUEUE_ON_DEVICE_PREFERRED_SIZE = 0x104F;
    private static final int QUEUE_ON_DEVICE_MAX_SIZE = 0x1050;
    private static final int MAX_ON_DEVICE_QUEUES = 0x1051;
    private static final int MAX_ON_DEVICE_EVENTS = 0x1052;
    private static final int SVM_CAPABILITIES = 0x1053;
    private static final int GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE = 0x1054;
    private static final int MAX_PIPE_ARGS = 0x1055;
    private static final int PIPE_MAX_ACTIVE_RESERVATIONS = 0x1056;
    private static final int PIPE_MAX_PACKET_SIZE = 0x1057;
    private static final int PREFERRED_PLATFORM_ATOMIC_ALIGNMENT = 0x1058;
    private static final int PREFERRED_GLOBAL_ATOMIC_ALIGNMENT = 0x1059;
    private static final int PREFERRED_LOCAL_ATOMIC_ALIGNMENT = 0x105A;
    private static final int IL_VERSION = 0x105B;

    private static final long EXEC_KERNEL = 1;

    /** Coarse-grained and fine-grained buffers, plain host memory, and atomics. */
    private static final long ALL_SVM = 0b1111;

    private static final long SYSTEM_SVM = 0b100;

    private static final int NO_CACHE = 0;
    private static final int DEDICATED_LOCAL_MEMORY = 1;
    private static final int HOST_CACHE_LINE_BYTES = 64;

    /** Denormals, infinities and NaNs, the three kinds of rounding, and fused multiply-add. */
    private static final long IEEE_754 = 0b11_1111;

    private static final long FP_CORRECTLY_ROUNDED_DIVIDE_SQRT = 1 << 7;

    // Nothing limits these three. Programs size their data by them, so they are ample rather than huge.
    private static final int PARAMETER_BYTES = 4096;
    private static final int CONSTANT_ARGUMENTS = 64;
    private static final long CONSTANT_BYTES = 16 << 20;

    private static final long GLOBAL_VARIABLE_BYTES = 16 << 20;

    private DeviceInfo() {}

    static void get(Arguments in) throws ClException {
        Device device = in.device();
        int name = in.integer();
        Answer answer = in.answer();
        AgentInfo agent = device.info();
        if (!answerWhatIsLacking(agent, name, answer)) {
            answer(device, name, answer);
        }
    }

    private static boolean answerWhatIsLacking(AgentInfo agent, int name, Answer answer) throws ClException {
        AgentInfo.Feature needed = switch (name) {
            case IMAGE_SUPPORT,
                    MAX_READ_IMAGE_ARGS,
                    MAX_WRITE_IMAGE_ARGS,
                    MAX_READ_WRITE_IMAGE_ARGS,
                    MAX_SAMPLERS,
                    IMAGE2D_MAX_WIDTH,
                    IMAGE2D_MAX_HEIGHT,
                    IMAGE3D_MAX_WIDTH,
                    IMAGE3D_MAX_HEIGHT,
                    IMAGE3D_MAX_DEPTH,
                    IMAGE_MAX_ARRAY_SIZE,
                    IMAGE_MAX_BUFFER_SIZE,
                    IMAGE_PITCH_ALIGNMENT,
                    IMAGE_BASE_ADDRESS_ALIGNMENT -> AgentInfo.Feature.IMAGES;
            case QUEUE_ON_DEVICE_PROPERTIES,
                    QUEUE_ON_DEVICE_PREFERRED_SIZE,
                    QUEUE_ON_DEVICE_MAX_SIZE,
                    MAX_ON_DEVICE_QUEUES,
                    MAX_ON_DEVICE_EVENTS -> AgentInfo.Feature.DEVICE_ENQUEUE;
            default -> null;
        };
        if (needed == null || agent.has(needed)) {
            return false;
        }
        switch (name) {
            case IMAGE2D_MAX_WIDTH,
                    IMAGE2D_MAX_HEIGHT,
                    IMAGE3D_MAX_WIDTH,
                    IMAGE3D_MAX_HEIGHT,
                    IMAGE3D_MAX_DEPTH,
                    IMAGE_MAX_ARRAY_SIZE,
                    IMAGE_MAX_BUFFER_SIZE,
                    QUEUE_ON_DEVICE_PROPERTIES -> answer.words(0);
            default -> answer.integer(0);
        }
        return true;
    }

    private static String extensions(AgentInfo agent) {
        StringBuilder names = new StringBuilder(Platform.EXTENSIONS);
        for (String name : KernelCompiler.EXTENSIONS) {
            if (agent.has(AgentInfo.Feature.IMAGES) || !name.contains("image")) {
                names.append(' ').append(name);
            }
        }
        return names.toString();
    }

    private static void answer(Device device, int name, Answer answer) throws ClException {
        AgentInfo agent = device.info();
        switch (name) {
            case NAME -> answer.string(agent.name());
            case VENDOR -> answer.string(Platform.NAME);
            case VENDOR_ID -> answer.integer(0);
            case TYPE -> answer.words(device.type());
            case PLATFORM -> answer.object(device.platform());
            case PROFILE -> answer.string(Platform.PROFILE);
            case VERSION -> answer.string(Platform.VERSION);
            case DRIVER_VERSION ->
                // Programs key their caches of binaries on this, and those built for checking differ.
                answer.string(Platform.RELEASE + (Tracing.current() == null ? "" : " checking"));
            case OPENCL_C_VERSION -> answer.string("OpenCL C 2.0 " + Platform.NAME);
            case EXTENSIONS -> answer.string(extensions(agent));
            case IL_VERSION -> answer.string("SPIR-V_1.0 SPIR-V_1.1 SPIR-V_1.2");
            case BUILT_IN_KERNELS -> answer.string("");
            case AVAILABLE,
                    COMPILER_AVAILABLE,
                    LINKER_AVAILABLE,
                    ENDIAN_LITTLE,
                    HOST_UNIFIED_MEMORY,
                    PREFERRED_INTEROP_USER_SYNC -> answer.flag(true);
            case ERROR_CORRECTION_SUPPORT -> answer.flag(false);
            case MAX_COMPUTE_UNITS -> answer.integer(agent.computeUnits());
            case MAX_CLOCK_FREQUENCY -> answer.integer(agent.clockMegahertz());
            case MAX_WORK_ITEM_DIMENSIONS -> answer.integer(NdRange.MAX_DIMENSIONS);
            case MAX_WORK_GROUP_SIZE -> answer.words(agent.maxGroupSize());
            case MAX_WORK_ITEM_SIZES -> answer.words(agent.maxGroupSize(), agent.maxGroupSize(), agent.maxGroupSize());
            case EXECUTION_CAPABILITIES -> answer.words(EXEC_KERNEL);
            case QUEUE_PROPERTIES -> answer.words(CommandQueue.ALL_PROPERTIES);
            case PROFILING_TIMER_RESOLUTION -> answer.words(1);
            case PRINTF_BUFFER_SIZE -> answer.words(PrintfBuffer.CAPACITY);
            // Work-items fill the lanes, so vector types gain nothing.
            case PREFERRED_VECTOR_WIDTH_CHAR,
                    PREFERRED_VECTOR_WIDTH_SHORT,
                    PREFERRED_VECTOR_WIDTH_INT,
                    PREFERRED_VECTOR_WIDTH_LONG,
                    PREFERRED_VECTOR_WIDTH_FLOAT,
                    PREFERRED_VECTOR_WIDTH_DOUBLE,
                    PREFERRED_VECTOR_WIDTH_HALF,
                    NATIVE_VECTOR_WIDTH_HALF,
                    NATIVE_VECTOR_WIDTH_CHAR,
                    NATIVE_VECTOR_WIDTH_SHORT,
                    NATIVE_VECTOR_WIDTH_INT,
                    NATIVE_VECTOR_WIDTH_LONG,
                    NATIVE_VECTOR_WIDTH_FLOAT,
                    NATIVE_VECTOR_WIDTH_DOUBLE -> answer.integer(1);
            case SINGLE_FP_CONFIG -> answer.words(IEEE_754 | FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
            case DOUBLE_FP_CONFIG, HALF_FP_CONFIG -> answer.words(IEEE_754);
            case ADDRESS_BITS -> answer.integer(Long.SIZE);
            case GLOBAL_MEM_SIZE -> answer.words(agent.globalMemoryBytes());
            case MAX_MEM_ALLOC_SIZE -> answer.words(agent.maxAllocationBytes());
            case MEM_BASE_ADDR_ALIGN -> answer.integer(Device.ALIGNMENT * Byte.SIZE);
            case MIN_DATA_TYPE_ALIGN_SIZE -> answer.integer(Device.ALIGNMENT);
            case GLOBAL_MEM_CACHE_TYPE -> answer.integer(NO_CACHE);
            case GLOBAL_MEM_CACHE_SIZE -> answer.words(0);
            case GLOBAL_MEM_CACHELINE_SIZE -> answer.integer(HOST_CACHE_LINE_BYTES);
            case LOCAL_MEM_TYPE -> answer.integer(DEDICATED_LOCAL_MEMORY);
            case LOCAL_MEM_SIZE -> answer.words(agent.groupMemoryBytes());
            case MAX_PARAMETER_SIZE -> answer.words(PARAMETER_BYTES);
            case MAX_CONSTANT_ARGS -> answer.integer(CONSTANT_ARGUMENTS);
            case MAX_CONSTANT_BUFFER_SIZE -> answer.words(Math.min(CONSTANT_BYTES, agent.maxAllocationBytes()));
            case MAX_GLOBAL_VARIABLE_SIZE, GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE ->
                answer.words(Math.min(GLOBAL_VARIABLE_BYTES, agent.maxAllocationBytes()));
            case SVM_CAPABILITIES -> {
                device.platform().svm().noteUse();
                answer.words(agent.has(AgentInfo.Feature.SYSTEM_SVM) ? ALL_SVM : ALL_SVM & ~SYSTEM_SVM);
            }
            // Zero stands for the size of the type.
            case PREFERRED_PLATFORM_ATOMIC_ALIGNMENT,
                    PREFERRED_GLOBAL_ATOMIC_ALIGNMENT,
                    PREFERRED_LOCAL_ATOMIC_ALIGNMENT -> answer.integer(0);

            case IMAGE_SUPPORT -> answer.flag(true);
            case MAX_READ_IMAGE_ARGS -> answer.integer(128);
            case MAX_WRITE_IMAGE_ARGS, MAX_READ_WRITE_IMAGE_ARGS -> answer.integer(64);
            case MAX_SAMPLERS -> answer.integer(16);
            case IMAGE2D_MAX_WIDTH, IMAGE2D_MAX_HEIGHT -> answer.words(ImageDescription.MAX_2D_SIZE);
            case IMAGE3D_MAX_WIDTH, IMAGE3D_MAX_HEIGHT, IMAGE3D_MAX_DEPTH -> answer.words(ImageDescription.MAX_3D_SIZE);
            case IMAGE_MAX_ARRAY_SIZE -> answer.words(ImageDescription.MAX_LAYERS);
            case IMAGE_MAX_BUFFER_SIZE -> answer.words(ImageDescription.MAX_BUFFER_PIXELS);
            case IMAGE_PITCH_ALIGNMENT, IMAGE_BASE_ADDRESS_ALIGNMENT -> answer.integer(1);

            case MAX_PIPE_ARGS -> answer.integer(16);
            case PIPE_MAX_ACTIVE_RESERVATIONS -> answer.integer(Pipe.PROMISED_RESERVATIONS);
            case PIPE_MAX_PACKET_SIZE -> answer.integer(Pipe.MAX_PACKET_BYTES);

            case QUEUE_ON_DEVICE_PROPERTIES -> answer.words(CommandQueue.ALL_PROPERTIES);
            case QUEUE_ON_DEVICE_PREFERRED_SIZE -> answer.integer(ChildScheduler.USUAL_QUEUE_BYTES);
            case QUEUE_ON_DEVICE_MAX_SIZE -> answer.integer(ChildScheduler.MAX_QUEUE_BYTES);
            case MAX_ON_DEVICE_QUEUES -> answer.integer(DeviceQueue.PROMISED_COUNT);
            case MAX_ON_DEVICE_EVENTS -> answer.integer(ChildScheduler.MAX_EVENTS);

            case PARENT_DEVICE, PARTITION_PROPERTIES, PARTITION_AFFINITY_DOMAIN, PARTITION_TYPE -> answer.words(0);
            case PARTITION_MAX_SUB_DEVICES -> answer.integer(0);
            case REFERENCE_COUNT -> answer.integer(1);
            default -> throw new ClException(Status.INVALID_VALUE);
        }
    }
}
