package dev.heterodyne.opencl;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.clang.SpirvTranslator;
import dev.heterodyne.hsa.BadCodeException;
import java.io.ByteArrayOutputStream;
import java.util.List;

/** Creating and querying programs. */
final class ProgramCalls {
    private static final int REFERENCE_COUNT = 0x1160;
    private static final int CONTEXT = 0x1161;
    private static final int NUM_DEVICES = 0x1162;
    private static final int DEVICES = 0x1163;
    private static final int SOURCE = 0x1164;
    private static final int BINARY_SIZES = 0x1165;
    private static final int BINARIES = 0x1166;
    private static final int NUM_KERNELS = 0x1167;
    private static final int KERNEL_NAMES = 0x1168;
    private static final int IL = 0x1169;

    private static final int BUILD_STATUS = 0x1181;
    private static final int BUILD_OPTIONS = 0x1182;
    private static final int BUILD_LOG = 0x1183;
    private static final int BINARY_TYPE = 0x1184;
    private static final int GLOBAL_VARIABLE_TOTAL_SIZE = 0x1185;

    private ProgramCalls() {}

    static void createWithSource(Arguments in) throws ClException {
        Context context = in.context();
        long count = in.count();
        long strings = in.word();
        long lengths = in.word();
        ClException.require(count != 0 && strings != 0, Status.INVALID_VALUE);
        var source = new ByteArrayOutputStream();
        for (long i = 0; i < count; i++) {
            long string = Host.word(strings, i);
            ClException.require(string != 0, Status.INVALID_VALUE);
            long given = lengths == 0 ? 0 : Host.word(lengths, i);
            byte[] text = Host.bytes(string, given == 0 ? Host.stringLength(string) : given);
            // Many programs count the terminator, or pass the size of a padded array.
            int length = text.length;
            while (length > 0 && text[length - 1] == 0) {
                length--;
            }
            source.write(text, 0, length);
        }
        in.setResult(new Program(context, context.devices(), Program.Origin.SOURCE, source.toByteArray()));
    }

    /** The module is translated at once, since this is the call that is to refuse a damaged one. */
    static void createWithIl(Arguments in) throws ClException {
        Context context = in.context();
        long address = in.word();
        long length = in.word();
        ClException.require(address != 0 && length > 0 && length <= Host.MAX_BYTES, Status.INVALID_VALUE);
        byte[] module = Host.bytes(address, length);
        try {
            byte[] bitcode = SpirvTranslator.toBitcode(module);
            in.setResult(new Program(context, context.devices(), Program.Origin.IL, module, bitcode));
        } catch (CompileException e) {
            context.report(("clCreateProgramWithIL: " + e.getMessage()).strip());
            throw new ClException(
                    e.reason() == CompileException.Reason.PROGRAM ? Status.INVALID_VALUE : Status.INVALID_OPERATION);
        }
    }

    static void createWithBinary(Arguments in) throws ClException {
        Context context = in.context();
        List<Device> devices = in.list(Device.class, Status.INVALID_VALUE, Status.INVALID_DEVICE);
        long lengths = in.word();
        long binaries = in.word();
        long statuses = in.word();
        ClException.require(context.devices().containsAll(devices), Status.INVALID_DEVICE);
        ClException.require(!devices.isEmpty() && lengths != 0 && binaries != 0, Status.INVALID_VALUE);
        var program = new Program(context, devices, Program.Origin.BINARY, new byte[0]);
        int outcome = Status.SUCCESS;
        for (int i = 0; i < devices.size(); i++) {
            int status = loadBinary(program, devices.get(i), Host.word(binaries, i), Host.word(lengths, i));
            if (statuses != 0) {
                Host.putInt(statuses, i, status);
            }
            outcome = outcome == Status.SUCCESS ? status : outcome;
        }
        if (outcome != Status.SUCCESS) {
            program.release(Status.INVALID_PROGRAM);
            throw new ClException(outcome);
        }
        in.setResult(program);
    }

    private static int loadBinary(Program program, Device device, long address, long length) {
        try {
            ClException.require(address != 0 && length != 0, Status.INVALID_VALUE);
            Build build = Build.of(Build.NONE, "", "", Host.bytes(address, length), device);
            if (build.isLinkable()) {
                // Only reading an object shows whether it is sound.
                device.compiler().link(List.of(build.binary()), "-create-library");
            }
            program.setBuild(device, build);
            return Status.SUCCESS;
        } catch (ClException e) {
            return e.status();
        } catch (BadCodeException | CompileException e) {
            program.context().report(("clCreateProgramWithBinary: " + e.getMessage()).strip());
            return Status.INVALID_BINARY;
        }
    }

    /** No device has built-in kernels, so no name is valid. */
    static void createWithBuiltInKernels(Arguments in) throws ClException {
        in.devicesAmong(in.context().devices());
        throw new ClException(Status.INVALID_VALUE);
    }

    static void getInfo(Arguments in) throws ClException {
        Program program = in.program();
        int name = in.integer();
        Answer answer = in.answer();
        switch (name) {
            case REFERENCE_COUNT -> answer.integer(program.referenceCount());
            case CONTEXT -> answer.object(program.context());
            case NUM_DEVICES -> answer.integer(program.devices().size());
            case DEVICES -> answer.objects(program.devices());
            case SOURCE -> answer.bytes(Host.terminated(program.source()));
            case IL -> answer.bytes(program.il());
            case BINARY_SIZES -> giveBinarySizes(program, answer);
            case BINARIES -> giveBinaries(program, answer);
            case NUM_KERNELS -> answer.words(program.kernelNames().size());
            case KERNEL_NAMES -> answer.string(String.join(";", program.kernelNames()));
            default -> throw new ClException(Status.INVALID_VALUE);
        }
    }

    static void getBuildInfo(Arguments in) throws ClException {
        Program program = in.program();
        Device device = in.device();
        int name = in.integer();
        Answer answer = in.answer();
        ClException.require(program.devices().contains(device), Status.INVALID_DEVICE);
        Build build = program.buildFor(device);
        switch (name) {
            case BUILD_STATUS -> answer.integer(program.statusFor(device));
            case BUILD_OPTIONS -> answer.string(build.options());
            case BUILD_LOG -> answer.string(build.log());
            case BINARY_TYPE -> answer.integer(build.binaryType());
            case GLOBAL_VARIABLE_TOTAL_SIZE -> answer.words(build.variableBytes());
            default -> throw new ClException(Status.INVALID_VALUE);
        }
    }

    private static void giveBinarySizes(Program program, Answer answer) throws ClException {
        long[] sizes = new long[program.devices().size()];
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = program.buildFor(program.devices().get(i)).binary().length;
        }
        answer.words(sizes);
    }

    /** Here the host's array holds the pointers to write through. */
    private static void giveBinaries(Program program, Answer answer) throws ClException {
        List<Device> devices = program.devices();
        if (answer.reserve((long) devices.size() * Long.BYTES)) {
            for (int i = 0; i < devices.size(); i++) {
                long target = Host.word(answer.valuePointer(), i);
                if (target != 0) {
                    Host.putBytes(target, program.buildFor(devices.get(i)).binary());
                }
            }
        }
    }
}
