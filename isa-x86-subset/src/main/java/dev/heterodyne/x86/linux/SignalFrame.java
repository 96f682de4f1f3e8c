package dev.heterodyne.x86.linux;

import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.cpu.FloatImage;
import dev.heterodyne.x86.cpu.Rflags;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** What a handler finds on its stack: a return address, a {@code ucontext_t}, a {@code siginfo_t}, and the fxsave image. */
final class SignalFrame {
    private static final int RED_ZONE = 128;
    private static final int IMAGE_BYTES = 512;
    private static final int IMAGE_ALIGNMENT = 64;
    private static final int CONTEXT_BYTES = 304;
    private static final int FRAME_BYTES = Long.BYTES + CONTEXT_BYTES + SignalInfo.BYTES;

    // Offsets in the context.
    private static final int STACK = 16;
    private static final int REGISTERS = 40;
    private static final int IMAGE_POINTER = 224;
    private static final int MASK = 296;

    /** UC_SIGCONTEXT_SS and UC_STRICT_RESTORE_SS. */
    private static final int CONTEXT_FLAGS = 6;

    /** cs, gs, fs and ss, as Linux has them for a 64-bit program. */
    private static final long SELECTORS = 0x002b_0000_0000_0033L;

    /** The context's order of registers, by the numbers that encode them. */
    private static final int[] ORDER = {8, 9, 10, 11, 12, 13, 14, 15, 7, 6, 5, 3, 2, 0, 1, 4};

    private SignalFrame() {}

    /** Enters a handler, or throws and changes no register. */
    static void push(Call memory, SignalInfo info, SignalAction action, long mask, @Nullable Fault fault) {
        Cpu cpu = memory.cpu;
        AlternateStack alternate = memory.task.alternateStack;
        boolean nested = alternate.holds(cpu.rsp);
        boolean switches = action.has(SignalAction.ON_ALTERNATE_STACK) && alternate.size() != 0 && !nested;
        long top = switches ? alternate.start() + alternate.size() : cpu.rsp - RED_ZONE;
        long image = (top - IMAGE_BYTES) & -IMAGE_ALIGNMENT;
        // As after a call.
        long frame = ((image - FRAME_BYTES) & -16) - Long.BYTES;
        Errno.require(
                action.has(SignalAction.HAS_RESTORER) && (!(nested || switches) || frame > alternate.start()),
                Errno.EFAULT);

        ByteBuffer context =
                Raw.structure(new byte[CONTEXT_BYTES]).putLong(CONTEXT_FLAGS).putLong(0);
        alternate.write(context, cpu.rsp);
        for (int number : ORDER) {
            context.putLong(cpu.register(number));
        }
        context.putLong(cpu.pc).putLong(cpu.rflags()).putLong(SELECTORS);
        context.putLong(fault == null ? 0 : fault.errorCode()).putLong(fault == null ? 0 : fault.vector());
        context.putLong(mask)
                .putLong(fault == null ? 0 : fault.pageAddress())
                .putLong(image)
                .putLong(MASK, mask);
        memory.put(image, FloatImage.of(cpu));
        memory.put(
                frame,
                Raw.structure(new byte[FRAME_BYTES])
                        .putLong(action.restorer())
                        .put(Raw.bytesOf(context))
                        .put(info.bytes)
                        .array());

        if ((alternate.flags() & AlternateStack.DISARMS) != 0) {
            memory.task.alternateStack = AlternateStack.NONE;
        }
        cpu.pc = action.handler();
        cpu.rsp = frame;
        cpu.rdi = info.signal();
        cpu.rdx = frame + Long.BYTES;
        cpu.rsi = cpu.rdx + CONTEXT_BYTES;
        cpu.rax = 0;
        cpu.setRflags(cpu.rflags() & ~Rflags.DF);
        FloatImage.restore(cpu, FloatImage.initial());
    }

    /** Takes the state back from the context that the stack pointer is at, and returns its mask. */
    static long pop(Call memory) {
        Cpu cpu = memory.cpu;
        ByteBuffer context = Raw.structure(memory.bytes(cpu.rsp, CONTEXT_BYTES));
        long image = context.getLong(IMAGE_POINTER);
        Errno.require(
                FloatImage.restore(cpu, image == 0 ? FloatImage.initial() : memory.bytes(image, IMAGE_BYTES)),
                Errno.EFAULT);
        context.position(REGISTERS);
        for (int number : ORDER) {
            cpu.setRegister(number, context.getLong());
        }
        cpu.pc = context.getLong();
        cpu.setRflags(context.getLong());
        try {
            if (!memory.task.alternateStack.holds(cpu.rsp)) {
                memory.task.alternateStack = AlternateStack.read(context.position(STACK));
            }
        } catch (Errno ignored) {
            // Linux too keeps the stack that it has.
        }
        return context.getLong(MASK);
    }
}
