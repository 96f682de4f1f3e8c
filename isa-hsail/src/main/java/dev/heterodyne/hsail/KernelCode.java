package dev.heterodyne.hsail;

import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.pass.InliningException;
import dev.heterodyne.core.run.LoadedKernel;
import dev.heterodyne.hsa.DispatchException;
import dev.heterodyne.hsa.Executable;
import dev.heterodyne.hsa.KernelHandles;
import dev.heterodyne.hsail.link.Footprint;
import org.jspecify.annotations.Nullable;

/** A kernel that is loaded. It is lifted at its first dispatch, since most programs use few of their kernels. */
final class KernelCode {
    /** Each work-item's stack, beyond what the packet adds. */
    private static final int LEAST_STACK_BYTES = 16 << 10;

    private final HsailExecutable executable;
    private final Footprint footprint;
    private final Executable.Kernel symbol;
    private @Nullable LoadedKernel code;
    private long stackBytes;

    KernelCode(HsailExecutable executable, String name, Footprint footprint) {
        this.executable = executable;
        this.footprint = footprint;
        symbol = new Executable.Kernel(
                name,
                KernelHandles.next(),
                footprint.bytes(Space.KERNARG),
                footprint.bytes(Space.GROUP),
                footprint.bytes(Space.PRIVATE));
    }

    Executable.Kernel symbol() {
        return symbol;
    }

    /** What a packet's private bytes have beyond the kernel's variables goes to the stack. */
    synchronized LoadedKernel code(long privateBytes) throws DispatchException {
        long wanted =
                footprint.needsStack() ? LEAST_STACK_BYTES + Math.max(0, privateBytes - symbol.privateBytes()) : 0;
        if (code == null || wanted > stackBytes) {
            try {
                code = executable.lift(footprint, (int) wanted);
            } catch (InliningException refused) {
                throw new DispatchException(
                        "kernel " + symbol.name() + " cannot run: " + refused.location() + ": " + refused.getMessage());
            }
            stackBytes = wanted;
        }
        return code;
    }
}
