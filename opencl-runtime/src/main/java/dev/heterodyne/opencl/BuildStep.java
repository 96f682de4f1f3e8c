package dev.heterodyne.opencl;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.hsa.BadCodeException;
import java.util.Arrays;
import java.util.List;

/** What building, compiling and linking share: the program's status, its log and the error code. */
abstract class BuildStep {
    private final Program program;
    private final String options;
    private final int failure;
    private final int invalidOptions;

    /** Takes the two error codes that differ between the calls. */
    BuildStep(Program program, String options, int failure, int invalidOptions) {
        this.program = program;
        this.options = options;
        this.failure = failure;
        this.invalidOptions = invalidOptions;
    }

    abstract KernelCompiler.Result translate(Device device) throws CompileException;

    final void run(List<Device> devices, HostFunction whenDone) throws ClException {
        program.beginBuilding(devices);
        int outcome = Status.SUCCESS;
        try {
            for (Device device : devices) {
                int status = runFor(device);
                outcome = outcome == Status.SUCCESS ? status : outcome;
            }
        } finally {
            program.endBuilding();
        }
        if (outcome != invalidOptions) {
            whenDone.call(program.handle());
        }
        ClException.require(outcome == Status.SUCCESS, outcome);
    }

    private int runFor(Device device) {
        try {
            KernelCompiler.Result result = translate(device);
            Build before = program.buildFor(device);
            LoadedCode code = before.code();
            // Variables must start afresh in a new build.
            if (code != null && code.variableBytes() == 0 && Arrays.equals(before.binary(), result.binary())) {
                // The usual case for a program made from a binary, which was loaded to be checked.
                code.hold();
                program.setBuild(device, new Build(Build.SUCCESS, options, result.log(), result.binary(), code));
            } else {
                program.setBuild(device, Build.of(Build.SUCCESS, options, result.log(), result.binary(), device));
            }
            return Status.SUCCESS;
        } catch (CompileException e) {
            String log = String.valueOf(e.getMessage());
            return switch (e.reason()) {
                case PROGRAM -> fail(device, log, failure);
                case OPTIONS -> fail(device, log, invalidOptions);
                case COMPILER_MISSING -> {
                    // Few programs show the log for this code.
                    program.context().report(log.strip());
                    yield fail(device, log, Status.COMPILER_NOT_AVAILABLE);
                }
            };
        } catch (BadCodeException e) {
            return fail(device, "error: the device refuses the code: " + e.getMessage(), failure);
        } catch (RuntimeException | StackOverflowError e) {
            Host.complainOfBug("the compiler", e);
            return fail(device, "internal error in the compiler: " + e, failure);
        }
    }

    private int fail(Device device, String log, int status) {
        // The host's own binary is all that such a program has, so it stays.
        byte[] kept = program.origin() == Program.Origin.BINARY
                ? program.buildFor(device).binary()
                : new byte[0];
        program.setBuild(device, new Build(Build.ERROR, options, log, kept, null));
        return status;
    }
}
