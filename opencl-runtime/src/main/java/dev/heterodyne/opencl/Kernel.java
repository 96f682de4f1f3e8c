package dev.heterodyne.opencl;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.hsa.AgentInfo;
import java.util.Map;

/** A kernel, with the arguments that its next launch will take. */
final class Kernel extends ClObject {
    private final Program program;
    private final KernelSignature signature;
    private final Map<Device, LoadedCode.Entry> entries;
    private final KernelArguments arguments;

    Kernel(Program program, KernelSignature signature, Map<Device, LoadedCode.Entry> entries) {
        this.program = program;
        this.signature = signature;
        this.entries = entries;
        arguments = new KernelArguments(program.context(), signature.arguments());
    }

    Program program() {
        return program;
    }

    KernelSignature signature() {
        return signature;
    }

    KernelArguments arguments() {
        return arguments;
    }

    LoadedCode.Entry entryFor(Device device, int notBuilt) throws ClException {
        LoadedCode.Entry entry = entries.get(device);
        if (entry == null) {
            throw new ClException(notBuilt);
        }
        return entry;
    }

    @Override
    void dispose() {
        program.forgetKernel();
    }

    /** The largest work-group that a device has room for, with the local arguments as they are now. */
    int mostItems(LoadedCode.Entry entry, AgentInfo agent) {
        return entry.kernel()
                .footprint()
                .mostItems(arguments().localBytes(entry.kernel().groupBytes()), agent.maxGroupSize());
    }
}
