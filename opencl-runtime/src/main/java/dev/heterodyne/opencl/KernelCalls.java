package dev.heterodyne.opencl;

import dev.heterodyne.compiler.KernelSignature;
import java.util.List;

/** Creating and querying kernels. */
final class KernelCalls {
    private static final int FUNCTION_NAME = 0x1190;
    private static final int NUM_ARGS = 0x1191;
    private static final int REFERENCE_COUNT = 0x1192;
    private static final int CONTEXT = 0x1193;
    private static final int PROGRAM = 0x1194;
    private static final int ATTRIBUTES = 0x1195;

    private static final int ARG_ADDRESS_QUALIFIER = 0x1196;
    private static final int ARG_ACCESS_QUALIFIER = 0x1197;
    private static final int ARG_TYPE_NAME = 0x1198;
    private static final int ARG_TYPE_QUALIFIER = 0x1199;
    private static final int ARG_NAME = 0x119A;

    private static final int ADDRESS_GLOBAL = 0x119B;
    private static final int ADDRESS_LOCAL = 0x119C;
    private static final int ADDRESS_CONSTANT = 0x119D;
    private static final int ADDRESS_PRIVATE = 0x119E;
    private static final int ACCESS_READ_ONLY = 0x11A0;
    private static final int ACCESS_WRITE_ONLY = 0x11A1;
    private static final int ACCESS_READ_WRITE = 0x11A2;
    private static final int ACCESS_NONE = 0x11A3;
    private static final long TYPE_CONST = 1;
    private static final long TYPE_RESTRICT = 1 << 1;
    private static final long TYPE_VOLATILE = 1 << 2;
    private static final long TYPE_PIPE = 1 << 3;

    private static final int WORK_GROUP_SIZE = 0x11B0;
    private static final int COMPILE_WORK_GROUP_SIZE = 0x11B1;
    private static final int LOCAL_MEM_SIZE = 0x11B2;
    private static final int PREFERRED_WORK_GROUP_SIZE_MULTIPLE = 0x11B3;
    private static final int PRIVATE_MEM_SIZE = 0x11B4;

    private KernelCalls() {}

    static void create(Arguments in) throws ClException {
        Program program = in.program();
        long name = in.word();
        ClException.require(name != 0, Status.INVALID_VALUE);
        in.setResult(program.newKernel(Host.string(name)));
    }

    static void createAll(Arguments in) throws ClException {
        Program program = in.program();
        long capacity = in.count();
        long array = in.word();
        long countPointer = in.word();
        List<String> names = program.kernelNames();
        ClException.require(array == 0 || capacity >= names.size(), Status.INVALID_VALUE);
        for (int i = 0; array != 0 && i < names.size(); i++) {
            Host.putWord(array, i, program.newKernel(names.get(i)).handle());
        }
        if (countPointer != 0) {
            Host.putInt(countPointer, 0, names.size());
        }
    }

    static void getInfo(Arguments in) throws ClException {
        Kernel kernel = in.kernel();
        int name = in.integer();
        Answer answer = in.answer();
        switch (name) {
            case FUNCTION_NAME -> answer.string(kernel.signature().name());
            case NUM_ARGS -> answer.integer(kernel.signature().arguments().size());
            case REFERENCE_COUNT -> answer.integer(kernel.referenceCount());
            case CONTEXT -> answer.object(kernel.program().context());
            case PROGRAM -> answer.object(kernel.program());
            case ATTRIBUTES -> answer.string(kernel.signature().attributes());
            default -> throw new ClException(Status.INVALID_VALUE);
        }
    }

    static void getArgumentInfo(Arguments in) throws ClException {
        Kernel kernel = in.kernel();
        List<KernelSignature.Argument> arguments = kernel.signature().arguments();
        long index = in.count();
        int name = in.integer();
        Answer answer = in.answer();
        ClException.require(index < arguments.size(), Status.INVALID_ARG_INDEX);
        ClException.require(describesArguments(kernel.program()), Status.KERNEL_ARG_INFO_NOT_AVAILABLE);
        KernelSignature.Argument argument = arguments.get((int) index);
        switch (name) {
            case ARG_ADDRESS_QUALIFIER -> answer.integer(addressQualifier(argument));
            case ARG_ACCESS_QUALIFIER -> answer.integer(accessQualifier(argument));
            case ARG_TYPE_NAME -> answer.string(argument.typeName());
            case ARG_TYPE_QUALIFIER -> answer.words(typeQualifiers(argument));
            case ARG_NAME -> answer.string(argument.name());
            default -> throw new ClException(Status.INVALID_VALUE);
        }
    }

    /** A binary or a linked program does not record how it was compiled, and gets the benefit of the doubt. */
    private static boolean describesArguments(Program program) {
        boolean asked = program.origin() != Program.Origin.SOURCE;
        for (Device device : program.devices()) {
            asked |= program.buildFor(device).options().contains("-cl-kernel-arg-info");
        }
        return asked;
    }

    static void getWorkGroupInfo(Arguments in) throws ClException {
        Kernel kernel = in.kernel();
        long handle = in.word();
        int name = in.integer();
        Answer answer = in.answer();
        List<Device> devices = kernel.program().devices();
        Device device = handle == 0 && devices.size() == 1
                ? devices.getFirst()
                : Handles.find(handle, Device.class, Status.INVALID_DEVICE);
        LoadedCode.Entry entry = kernel.entryFor(device, Status.INVALID_DEVICE);
        switch (name) {
            case WORK_GROUP_SIZE -> answer.words(kernel.mostItems(entry, device.info()));
            case COMPILE_WORK_GROUP_SIZE -> answer.words(NdRange.requiredGroup(entry.signature()));
            case LOCAL_MEM_SIZE ->
                answer.words(kernel.arguments().localBytes(entry.kernel().groupBytes()));
            case PREFERRED_WORK_GROUP_SIZE_MULTIPLE ->
                answer.words(Math.min(GroupSizes.LANES, device.info().maxGroupSize()));
            case PRIVATE_MEM_SIZE -> answer.words(entry.kernel().privateBytes());
            default -> throw new ClException(Status.INVALID_VALUE);
        }
    }

    private static int addressQualifier(KernelSignature.Argument argument) {
        return switch (argument.kind()) {
            case VALUE, SAMPLER, QUEUE -> ADDRESS_PRIVATE;
            case GLOBAL, PIPE, IMAGE -> ADDRESS_GLOBAL;
            case CONSTANT -> ADDRESS_CONSTANT;
            case LOCAL -> ADDRESS_LOCAL;
        };
    }

    private static int accessQualifier(KernelSignature.Argument argument) {
        String words = argument.qualifiers();
        if (words.contains("read_write")) {
            return ACCESS_READ_WRITE;
        }
        return words.contains("read_only")
                ? ACCESS_READ_ONLY
                : words.contains("write_only") ? ACCESS_WRITE_ONLY : ACCESS_NONE;
    }

    private static long typeQualifiers(KernelSignature.Argument argument) {
        String words = argument.qualifiers();
        return (words.contains("const") || argument.kind() == KernelSignature.Kind.CONSTANT ? TYPE_CONST : 0)
                | (words.contains("restrict") ? TYPE_RESTRICT : 0)
                | (words.contains("volatile") ? TYPE_VOLATILE : 0)
                | (argument.kind() == KernelSignature.Kind.PIPE ? TYPE_PIPE : 0);
    }
}
