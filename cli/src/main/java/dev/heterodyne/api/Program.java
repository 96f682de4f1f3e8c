package dev.heterodyne.api;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.ProgramInfo;
import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.hsa.enqueue.Blocks;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;

/** Machine code that is loaded on the device. It lives until it or its emulator is closed. */
public final class Program implements AutoCloseable {
    private final Device device;
    private final PrintStream output;
    private final byte[] binary;
    private final String log;
    private final Executable executable;
    private final ProgramInfo info;
    private final Blocks blocks;

    private Program(
            Device device, PrintStream output, byte[] binary, String log, Executable executable, ProgramInfo info) {
        this.device = device;
        this.output = output;
        this.binary = binary;
        this.log = log;
        this.executable = executable;
        this.info = info;
        blocks = new Blocks(executable);
    }

    static Program load(Device device, PrintStream output, String name, byte[] binary, String log) {
        Executable executable;
        try {
            executable = device.agent().load(binary);
        } catch (BadCodeException e) {
            throw new EmulatorException(name + ": " + e.getMessage());
        }
        try {
            var program =
                    new Program(device, output, binary, log, executable, ProgramInfo.fromNotes(executable.notes()));
            device.adopt(program);
            return program;
        } catch (IllegalArgumentException | EmulatorException e) {
            executable.close();
            throw new EmulatorException(name + ": " + e.getMessage());
        }
    }

    /** The machine code, as {@code heterodyne compile} writes it. */
    public byte[] binary() {
        return binary.clone();
    }

    /** The compiler's warnings. */
    public String log() {
        return log;
    }

    public List<String> kernelNames() {
        return info.kernels().stream().map(KernelSignature::name).toList();
    }

    public Kernel kernel(String name) {
        Optional<KernelSignature> signature = info.kernels().stream()
                .filter(kernel -> kernel.name().equals(name))
                .findFirst();
        Optional<Executable.Kernel> code = executable.kernels().stream()
                .filter(kernel -> kernel.name().equals(name))
                .findFirst();
        if (signature.isPresent() && code.isPresent()) {
            return new Kernel(device, this, signature.get(), code.get());
        }
        if (info.kernels().isEmpty() && !executable.kernels().isEmpty()) {
            throw new EmulatorException("the binary has no table of its kernels' arguments: it is not one of ours");
        }
        throw new EmulatorException("the program has no kernel '" + UserFiles.excerpt(name) + "'; it has "
                + (info.kernels().isEmpty() ? "none" : String.join(", ", kernelNames())));
    }

    @Override
    public void close() {
        if (device.disown(this)) {
            executable.close();
        }
    }

    Blocks blocks() {
        return blocks;
    }

    List<String> printfFormats() {
        return info.printfFormats();
    }

    PrintStream output() {
        return output;
    }
}
