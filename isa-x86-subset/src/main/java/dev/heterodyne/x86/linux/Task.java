package dev.heterodyne.x86.linux;

import dev.heterodyne.core.cpu.Breakpoint;
import dev.heterodyne.core.cpu.PageFault;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.cpu.Trap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A thread of the guest, and the loop that runs it. */
final class Task implements GuestThread, Cpu.Supervisor {
    private static final int RETURN_FROM_HANDLER = 15;

    final Call call;
    final Delivery delivery;

    /** An int that is set while the thread is not to block in the host. */
    final long kickFlag = RawMemory.UNSAFE.allocateMemory(Integer.BYTES);

    // These three are guarded by the process's signals.
    final List<SignalInfo> pending = new ArrayList<>();
    long blocked;
    long awaited;

    AlternateStack alternateStack = AlternateStack.NONE;
    long clearedAtEnd;
    long robustList;

    private final LinuxProcess process;
    private final Cpu cpu;
    private volatile int id;
    private volatile int hostId;
    private volatile boolean inSystemCall;
    private volatile long interruptedAt;
    private volatile boolean ended;
    private boolean disposed;

    /** With a parent's registers and mask, if there is one. */
    Task(LinuxProcess process, @Nullable Task parent) {
        this.process = process;
        cpu = parent == null ? new Cpu(process.machine(), this) : parent.cpu.copy(this);
        blocked = parent == null ? 0 : parent.blocked;
        Raw.putInt(kickFlag, 0);
        call = new Call(this);
        delivery = new Delivery(this);
    }

    void identify(int asGuest, int asHost) {
        id = asGuest;
        hostId = asHost;
    }

    @Override
    public Cpu cpu() {
        return cpu;
    }

    @Override
    public int id() {
        return id;
    }

    int hostId() {
        return hostId;
    }

    @Override
    public LinuxProcess process() {
        return process;
    }

    @Override
    public boolean isInSystemCall() {
        return inSystemCall;
    }

    @Override
    public long lastAddress() {
        return inSystemCall ? cpu.pc : interruptedAt;
    }

    boolean accepts(int signal) {
        return Signal.isIn(signal, ~blocked | awaited);
    }

    boolean hasEnded() {
        return ended || process.host.isGone();
    }

    /** The thread runs no further instruction. */
    void end() {
        ended = true;
        cpu.interrupt();
    }

    @Override
    public synchronized void interrupt() {
        if (!disposed) {
            cpu.interrupt();
            RawMemory.UNSAFE.putIntVolatile(null, kickFlag, 1);
            if (inSystemCall && !process.isBorrowed()) {
                Host.SELF.call(Sys.TGKILL, process.id, hostId, Native.KICK_SIGNAL);
            }
        }
    }

    /** Returns when the thread has ended and its process has not. */
    void run() {
        try {
            Host.SELF.call(
                    Sys.SIGPROCMASK, Signal.UNBLOCK, call.scratch.words(Signal.bit(Native.KICK_SIGNAL)), 0, Long.BYTES);
            if (process.tracer != null) {
                process.tracer.threadStarts(this);
            }
            while (!hasEnded()) {
                runUntilInterrupted();
            }
            dispose();
        } catch (RuntimeException | Error e) {
            Launch.fail(e);
        }
    }

    private void runUntilInterrupted() {
        try {
            interruptedAt = cpu.pc;
            RawMemory.UNSAFE.putIntVolatile(null, kickFlag, 0);
            delivery.deliverPending();
            if (hasEnded()) {
                return;
            }
            if (process.tracer != null) {
                process.tracer.run(this);
            } else {
                runUntraced();
            }
        } catch (PageFault fault) {
            if (!process.mappings.mend(fault.address, fault.right)) {
                delivery.raise(Fault.of(fault, process.mappings));
            }
        } catch (Trap trap) {
            // A handler goes on after int3, which is one byte.
            cpu.pc += trap.cause == Trap.Cause.BREAKPOINT ? 1 : 0;
            delivery.raise(Fault.of(trap, cpu));
        } catch (InternalError e) {
            // HotSpot's word for SIGBUS. It comes late, and without the registers, so no handler can be given it.
            if (!String.valueOf(e.getMessage()).contains("unsafe memory access")) {
                throw e;
            }
            delivery.die(
                    new Fault(
                            Signal.BUS,
                            0,
                            0,
                            0,
                            0,
                            "an access past the end of a file that shrank while mapped; the registers are from some time before it"));
        }
    }

    private void runUntraced() {
        try {
            cpu.machine.run(cpu);
        } catch (Breakpoint e) {
            // It is meant for the parent whose memory this is.
            cpu.machine.step(cpu);
        }
    }

    @Override
    public void systemCall(Cpu self) {
        int number = (int) cpu.rax;
        SystemCall row = CallTable.find(number);
        inSystemCall = true;
        try {
            if (row == null) {
                cpu.rax = extend(number);
                if (process.launch.listsCalls) {
                    CallList.unnamed(this, number);
                }
                return;
            }
            call.begin(row);
            String listed = process.launch.listsCalls ? CallList.begin(call) : null;
            long result = call.perform();
            if (listed != null) {
                CallList.end(call, listed, result);
            }
            if (number != RETURN_FROM_HANDLER) {
                delivery.finishCall(number, result);
            }
            if (hasEnded()) {
                cpu.interrupt();
            }
        } finally {
            inSystemCall = false;
        }
    }

    private long extend(int number) {
        for (Extension extension : process.extensions) {
            if (extension.handles(number)) {
                try {
                    return extension.systemCall(this, number);
                } catch (PageFault e) {
                    return -Errno.EFAULT;
                }
            }
        }
        return Messages.unsupported("system call " + number, Errno.ENOSYS);
    }

    synchronized void dispose() {
        disposed = true;
        RawMemory.UNSAFE.freeMemory(kickFlag);
        call.scratch.close();
    }
}
