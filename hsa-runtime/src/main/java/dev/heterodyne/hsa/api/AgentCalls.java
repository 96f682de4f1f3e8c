package dev.heterodyne.hsa.api;

import dev.heterodyne.hsa.AgentInfo;
import dev.heterodyne.hsa.Clock;
import dev.heterodyne.hsa.image.Geometry;
import java.util.List;
import java.util.stream.LongStream;

/** Queries of the system, its agents and their instruction sets. Each case names its attribute in {@code hsa.h}. */
final class AgentCalls {
    static final int LARGE_MODEL = 1;
    static final int PROFILES = 2;
    static final int ROUNDINGS = 3;

    /** The finalizer and images. */
    private static final int EXTENSIONS = 2;

    private static final int LAST_STANDARD_EXTENSION = 3;
    private static final int FIRST_AMD_EXTENSION = 0x200;
    private static final int LAST_AMD_EXTENSION = 0x202;
    private static final int EXTENSION_MASK_BYTES = 128;
    private static final long GRID_LIMIT = 0xffff_ffffL;
    private static final int FBARRIERS = 32;
    private static final int HANDLES = 1 << 16;

    private AgentCalls() {}

    private static Value extensions(boolean supported) {
        return Value.u8(supported ? (1 << EXTENSIONS) - 1 : 0).paddedTo(EXTENSION_MASK_BYTES);
    }

    static Value systemInfo(int attribute) throws Failure {
        return switch (attribute) {
            case 0 -> Value.u16(1); // VERSION_MAJOR
            case 1 -> Value.u16(0); // VERSION_MINOR
            case 2 -> Value.u64(Clock.now()); // TIMESTAMP
            case 3 -> Value.u64(Clock.HERTZ); // TIMESTAMP_FREQUENCY
            case 4 -> Value.u64(-1); // SIGNAL_MAX_WAIT
            case 5 -> Value.u32(0); // ENDIANNESS
            case 6 -> Value.u32(LARGE_MODEL); // MACHINE_MODEL
            case 7 -> extensions(true); // EXTENSIONS
            default -> throw Status.INVALID_ARGUMENT.because(null);
        };
    }

    /** Gives as its result whether version 1.0 of the extension is there. */
    static void extensionSupported(Words in, boolean onAgent) throws Failure {
        int extension = in.integer() & 0xffff;
        boolean able = !onAgent || in.agent().finalizer != null;
        Status.INVALID_ARGUMENT.unless(extension <= LAST_STANDARD_EXTENSION
                || (extension >= FIRST_AMD_EXTENSION && extension <= LAST_AMD_EXTENSION));
        in.result = able && extension < EXTENSIONS ? 1 : 0;
    }

    static Value agentInfo(Device device, int attribute) throws Failure {
        AgentInfo info = device.info;
        int group = info.maxGroupSize();
        return switch (attribute) {
            case 0 -> Value.name(info.name()); // NAME
            case 1 -> Value.name("Heterodyne"); // VENDOR_NAME
            case 2 -> Value.u32(device.features()); // FEATURE
            case 3 -> Value.u32(LARGE_MODEL); // MACHINE_MODEL
            case 4 -> Value.u32(1); // PROFILE: full
            case 5 -> Value.u32(2); // DEFAULT_FLOAT_ROUNDING_MODE: near
            case 6 -> Value.u32(info.wavefrontSize()); // WAVEFRONT_SIZE
            case 7 -> Value.u16(group, group, group); // WORKGROUP_MAX_DIM
            case 8 -> Value.u32(group); // WORKGROUP_MAX_SIZE
            case 9 -> Value.u32(GRID_LIMIT, GRID_LIMIT, GRID_LIMIT); // GRID_MAX_DIM
            case 10 -> Value.u32(GRID_LIMIT); // GRID_MAX_SIZE
            case 11 -> Value.u32(FBARRIERS); // FBARRIER_MAX_SIZE
            case 12 -> Value.u32(QueueCalls.MOST_QUEUES); // QUEUES_MAX
            case 13 -> Value.u32(QueueCalls.FEWEST_PACKETS); // QUEUE_MIN_SIZE
            case 14 -> Value.u32(QueueCalls.MOST_PACKETS); // QUEUE_MAX_SIZE
            case 15, 16 -> Value.u32(0); // QUEUE_TYPE: many producers; NODE
            case 17 ->
                Value.u32(info.kind() == AgentInfo.Kind.CPU ? 0 : info.kind() == AgentInfo.Kind.GPU ? 1 : 2); // DEVICE
            case 18 -> Value.u32(0, 0, 0, 0); // CACHE_SIZE
            case 19 -> Value.u64(device.isa); // ISA
            case 20 -> extensions(device.finalizer != null); // EXTENSIONS
            case 21 -> Value.u16(1); // VERSION_MAJOR
            case 22 -> Value.u16(0); // VERSION_MINOR
            case 23 -> Value.u32(3); // BASE_PROFILE_DEFAULT_FLOAT_ROUNDING_MODES: zero and near
            case 24 -> Value.bool(false); // FAST_F16_OPERATION
            default -> imageInfo(attribute);
        };
    }

    private static Value imageInfo(int attribute) throws Failure {
        return switch (attribute) {
            case 0x3000, 0x3001 -> limits(Geometry.LINE); // IMAGE_1D_MAX_ELEMENTS, and 1DA
            case 0x3002 -> limits(Geometry.BUFFER); // IMAGE_1DB_MAX_ELEMENTS
            case 0x3003, 0x3004, 0x3005, 0x3006 -> limits(Geometry.PLANE); // IMAGE_2D_MAX_ELEMENTS, and its kin
            case 0x3007 -> limits(Geometry.VOLUME); // IMAGE_3D_MAX_ELEMENTS
            case 0x3008 -> Value.u32(Geometry.MOST_LAYERS); // IMAGE_ARRAY_MAX_LAYERS
            case 0x3009, 0x300a, 0x300b -> Value.u32(HANDLES); // MAX_IMAGE_RD_HANDLES, RORW, and MAX_SAMPLER_HANDLERS
            default -> throw Status.INVALID_ARGUMENT.because(null);
        };
    }

    /** Version 1.0 of the extension gives these 32 bits each. */
    private static Value limits(Geometry geometry) {
        return Value.u32(LongStream.generate(geometry::limit)
                .limit(geometry.dimensions())
                .toArray());
    }

    /** Both break and detect, in either profile. */
    static void exceptionPolicies(Device device, Words in) throws Failure {
        in.choice(PROFILES);
        in.answer(Value.u16(device.finalizer != null ? 3 : 0));
    }

    static Device isa(Words in) throws Failure {
        return in.object(Device.Isa.class, Status.INVALID_ISA).device();
    }

    static void compatible(Words in) throws Failure {
        Device ofCode = isa(in);
        in.answer(Value.bool(ofCode == isa(in)));
    }

    static void isaFromName(List<Device> devices, Words in) throws Failure {
        String name = in.string();
        long result = in.pointer();
        in.put(
                result,
                devices.stream()
                        .filter(device -> device.isaName().equals(name))
                        .findAny()
                        .orElseThrow(() -> Status.INVALID_ISA_NAME.because(null))
                        .isa);
    }

    static void isaInfo(Words in, boolean indexed) throws Failure {
        Device device = isa(in);
        int attribute = in.integer();
        Status.INVALID_INDEX.unless(!indexed || in.integer() == 0);
        Value name = Value.text(device.isaName() + '\0');
        in.answer(
                switch (attribute) {
                    case 0 -> Value.u32(name.bytes().length); // NAME_LENGTH
                    case 1 -> name; // NAME
                    case 2 -> Value.u32(1); // CALL_CONVENTION_COUNT
                    case 3 -> agentInfo(device, 6); // CALL_CONVENTION_INFO_WAVEFRONT_SIZE
                    case 4 ->
                        Value.u32(Math.ceilDiv(
                                device.info.maxGroupSize(),
                                Math.max(1, device.info.wavefrontSize()))); // and WAVEFRONTS_PER_COMPUTE_UNIT
                    case 5 -> Value.u8(0, 1); // MACHINE_MODELS
                    case 6 -> Value.u8(1, 1); // PROFILES
                    case 7, 8 -> Value.u8(1, 1, 1); // DEFAULT_FLOAT_ROUNDING_MODES, and the base profile's
                    case 9 -> agentInfo(device, 24); // FAST_F16_OPERATION
                    case 12, 13, 14 ->
                        agentInfo(device, attribute - 5); // WORKGROUP_MAX_DIM, WORKGROUP_MAX_SIZE, GRID_MAX_DIM
                    case 16 -> Value.u64(GRID_LIMIT); // GRID_MAX_SIZE
                    case 17 -> agentInfo(device, 11); // FBARRIER_MAX_SIZE
                    default -> throw Status.INVALID_ARGUMENT.because(null);
                });
    }

    /** A mad is rounded once, whatever its type and flush mode. */
    static void roundMethod(Words in) throws Failure {
        isa(in);
        Status.INVALID_ARGUMENT.unless(
                List.of(1, 2, 4).contains(in.integer()) && List.of(1, 2).contains(in.integer()));
        in.answer(Value.u32(1));
    }

    static void wavefrontInfo(Words in) throws Failure {
        int size = in.object(Device.Wavefront.class, Status.INVALID_WAVEFRONT).size();
        in.choice(1);
        in.answer(Value.u32(size));
    }
}
