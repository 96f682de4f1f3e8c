package dev.heterodyne.opencl;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.compiler.clang.BuildOptions;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Building, compiling and linking. Each finishes before it returns, whether or not the host gave a callback. */
final class BuildCalls {
    private BuildCalls() {}

    static void build(Arguments in) throws ClException {
        Program program = in.program();
        List<Device> devices = in.devicesAmong(program.devices());
        String options = Host.string(in.word());
        HostFunction whenDone = in.optionalFunction();
        ClException.require(program.origin() != Program.Origin.LINK, Status.INVALID_OPERATION);
        new BuildStep(program, options, Status.BUILD_PROGRAM_FAILURE, Status.INVALID_BUILD_OPTIONS) {
            @Override
            KernelCompiler.Result translate(Device device) throws CompileException {
                if (program.origin() == Program.Origin.SOURCE) {
                    return device.compiler().build(sourceOf(program), options);
                }
                if (program.origin() == Program.Origin.IL) {
                    byte[] object = device.compiler()
                            .compileBitcode(program.bitcode(), options)
                            .binary();
                    return device.compiler().link(List.of(object), "");
                }
                // They change nothing in a binary, but wrong ones are still refused.
                BuildOptions.parse(options);
                Build given = program.buildFor(device);
                return given.isLinkable()
                        ? device.compiler().link(List.of(given.binary()), "")
                        : new KernelCompiler.Result(given.binary(), "");
            }
        }.run(devices, whenDone);
    }

    static void compile(Arguments in) throws ClException {
        Program program = in.program();
        List<Device> devices = in.devicesAmong(program.devices());
        String options = Host.string(in.word());
        Map<String, String> headers = readHeaders(in);
        HostFunction whenDone = in.optionalFunction();
        boolean isIl = program.origin() == Program.Origin.IL;
        ClException.require(isIl || program.origin() == Program.Origin.SOURCE, Status.INVALID_OPERATION);
        new BuildStep(program, options, Status.COMPILE_PROGRAM_FAILURE, Status.INVALID_COMPILER_OPTIONS) {
            @Override
            KernelCompiler.Result translate(Device device) throws CompileException {
                return isIl
                        ? device.compiler().compileBitcode(program.bitcode(), options)
                        : device.compiler().compile(sourceOf(program), options, headers);
            }
        }.run(devices, whenDone);
    }

    static void link(Arguments in) throws ClException {
        Context context = in.context();
        List<Device> devices = in.devicesAmong(context.devices());
        String options = Host.string(in.word());
        List<Program> inputs = in.list(Program.class, Status.INVALID_VALUE, Status.INVALID_PROGRAM);
        HostFunction whenDone = in.optionalFunction();
        ClException.require(!inputs.isEmpty(), Status.INVALID_VALUE);
        List<Device> linkable = new ArrayList<>();
        for (Device device : devices) {
            int count = objectsFor(device, inputs).size();
            ClException.require(count == 0 || count == inputs.size(), Status.INVALID_OPERATION);
            if (count != 0) {
                linkable.add(device);
            }
        }
        ClException.require(!linkable.isEmpty(), Status.INVALID_OPERATION);
        var program = new Program(context, devices, Program.Origin.LINK, new byte[0]);
        // A link that fails gives a program too, or nobody could read its log.
        in.setResult(program);
        try {
            new BuildStep(program, options, Status.LINK_PROGRAM_FAILURE, Status.INVALID_LINKER_OPTIONS) {
                @Override
                KernelCompiler.Result translate(Device device) throws CompileException {
                    return device.compiler().link(objectsFor(device, inputs), options);
                }
            }.run(linkable, whenDone);
        } catch (ClException e) {
            if (e.status() == Status.INVALID_LINKER_OPTIONS) {
                in.setResult(0);
                program.release(Status.INVALID_PROGRAM);
            }
            throw e;
        }
    }

    private static KernelCompiler.Source sourceOf(Program program) {
        return new KernelCompiler.Source(Program.SOURCE_NAME, program.source());
    }

    private static List<byte[]> objectsFor(Device device, List<Program> inputs) {
        List<byte[]> objects = new ArrayList<>();
        for (Program input : inputs) {
            Build build = input.buildFor(device);
            if (build.isLinkable()) {
                objects.add(build.binary());
            }
        }
        return objects;
    }

    /** Of headers with the same name, the first counts. */
    private static Map<String, String> readHeaders(Arguments in) throws ClException {
        List<Program> programs = in.list(Program.class, Status.INVALID_VALUE, Status.INVALID_PROGRAM);
        long names = in.word();
        ClException.require(programs.isEmpty() == (names == 0), Status.INVALID_VALUE);
        Map<String, String> headers = new LinkedHashMap<>();
        for (int i = 0; i < programs.size(); i++) {
            long name = Host.word(names, i);
            ClException.require(name != 0, Status.INVALID_VALUE);
            headers.putIfAbsent(Host.string(name), new String(programs.get(i).source(), StandardCharsets.UTF_8));
        }
        return headers;
    }
}
