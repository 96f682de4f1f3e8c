package dev.heterodyne.opencl;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.ProgramInfo;
import dev.heterodyne.compiler.image.ImageField;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.enqueue.Blocks;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An executable that an agent has loaded. Its program holds it, and so does each queued launch. */
final class LoadedCode extends Counted {
    /** One kernel, as the host calls it and as a packet names it. */
    record Entry(LoadedCode code, KernelSignature signature, Executable.Kernel kernel) {}

    private final Executable executable;
    private final List<String> printfFormats;
    private final long variableBytes;
    private final Blocks blocks;
    private final Map<String, Entry> entries = new LinkedHashMap<>();

    private LoadedCode(Executable executable) throws BadCodeException {
        super(HOLD);
        this.executable = executable;
        ProgramInfo info = ProgramInfo.fromNotes(executable.notes());
        printfFormats = info.printfFormats();
        variableBytes = info.variableBytes();
        blocks = new Blocks(executable);
        Map<String, Executable.Kernel> kernels = new HashMap<>();
        for (Executable.Kernel kernel : executable.kernels()) {
            kernels.put(kernel.name(), kernel);
        }
        for (KernelSignature signature : info.kernels()) {
            Executable.Kernel kernel = kernels.get(signature.name());
            if (kernel == null || !fits(signature, kernel)) {
                throw new BadCodeException("the side table does not match the code of kernel " + signature.name());
            }
            entries.put(signature.name(), new Entry(this, signature, kernel));
        }
        if (entries.isEmpty() && !kernels.isEmpty()) {
            throw new BadCodeException("the binary has no side table to describe its kernels' OpenCL arguments");
        }
    }

    static LoadedCode load(Device device, byte[] binary) throws BadCodeException {
        Executable executable = device.agent().load(binary);
        try {
            return new LoadedCode(executable);
        } catch (BadCodeException | IllegalArgumentException e) {
            executable.close();
            throw new BadCodeException(String.valueOf(e.getMessage()));
        }
    }

    private static boolean fits(KernelSignature signature, Executable.Kernel kernel) {
        for (KernelSignature.Argument argument : signature.arguments()) {
            int size = switch (argument.kind()) {
                case VALUE -> argument.size();
                case GLOBAL, CONSTANT, PIPE, QUEUE, SAMPLER -> Long.BYTES;
                case IMAGE -> ImageField.ARGUMENT_BYTES;
                case LOCAL -> Integer.BYTES;
            };
            if (argument.size() != size || argument.offset() > kernel.kernargBytes() - size) {
                return false;
            }
        }
        return true;
    }

    /** In the order of the source. */
    Set<String> kernelNames() {
        return entries.keySet();
    }

    @Nullable
    Entry entry(String name) {
        return entries.get(name);
    }

    Blocks blocks() {
        return blocks;
    }

    List<String> printfFormats() {
        return printfFormats;
    }

    long variableBytes() {
        return variableBytes;
    }

    @Override
    void destroy() {
        executable.close();
    }
}
