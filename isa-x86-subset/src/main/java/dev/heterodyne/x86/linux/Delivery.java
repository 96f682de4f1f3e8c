package dev.heterodyne.x86.linux;

import dev.heterodyne.x86.cpu.Cpu;
import org.jspecify.annotations.Nullable;

/** Acts on a thread's signals between two of its instructions, and settles the system call that they have ended. */
final class Delivery {
    private static final int SYSCALL_BYTES = 2;

    private final Task task;
    private final Cpu cpu;
    private final LinuxProcess process;
    private final Signals signals;

    /** The error that ended the last call, which the pc is now back at; or 0. */
    private int interruption;

    private long interruptedAt;
    private long maskBeforeCall;
    private boolean hasMaskOfCall;

    Delivery(Task task) {
        this.task = task;
        cpu = task.cpu();
        process = task.process();
        signals = process.signals;
    }

    void maskDuringCall(long mask) {
        maskBeforeCall = hasMaskOfCall ? maskBeforeCall : task.blocked;
        hasMaskOfCall = true;
        signals.setMask(task, mask);
    }

    /** An interrupted call is set up to be made again. Only a handler turns that into EINTR. */
    void finishCall(int number, long result) {
        boolean interrupted = result == -Errno.EINTR || result == -Errno.RESTARTABLE || result == -Errno.NOT_MADE;
        // A call with a mask of its own is there to be interrupted, and the signal may have come by that mask.
        interruption = !interrupted ? 0 : hasMaskOfCall ? Errno.EINTR : (int) -result;
        cpu.rax = interrupted ? number : result;
        if (interrupted) {
            cpu.pc -= SYSCALL_BYTES;
            interruptedAt = cpu.pc;
            cpu.interrupt();
        } else {
            restoreMask();
        }
    }

    private void restoreMask() {
        if (hasMaskOfCall) {
            hasMaskOfCall = false;
            signals.setMask(task, maskBeforeCall);
        }
    }

    void deliverPending() {
        for (SignalInfo info; !task.hasEnded() && (info = signals.take(task, ~task.blocked)) != null; ) {
            deliver(info, null);
        }
        interruption = 0;
        restoreMask();
    }

    void raise(Fault fault) {
        deliver(SignalInfo.of(fault.signal(), fault.code(), fault.address()), fault);
    }

    private void deliver(SignalInfo sent, @Nullable Fault cause) {
        Tracer tracer = process.tracer;
        int signal = tracer == null ? sent.signal() : tracer.signalled(task, sent.signal());
        if (signal <= 0 || signal > Signal.LAST) {
            return;
        }
        SignalInfo info = signal == sent.signal() ? sent : SignalInfo.sent(signal, SignalInfo.FROM_USER, process);
        Fault fault = signal == sent.signal() ? cause : null;
        if (process.launch.listsCalls) {
            CallList.signal(task, signal);
        }
        SignalAction action = signals.action(signal);
        if (fault != null && (action.isDefault() || action.isIgnore() || Signal.isIn(signal, task.blocked))) {
            die(fault);
        } else if (signals.ignores(signal)) {
            return;
        } else if (!action.isDefault()) {
            enterHandler(info, action, fault);
        } else if (Signal.isIn(signal, Signal.STOPPING)) {
            process.outside.actByDefault(signal);
        } else {
            process.end(0, signal);
        }
    }

    void die(Fault fault) {
        Messages.say(CrashReport.of(fault, task));
        process.end(0, fault.signal());
    }

    private void enterHandler(SignalInfo info, SignalAction action, @Nullable Fault fault) {
        int signal = info.signal();
        boolean fails = interruption == Errno.EINTR
                || (interruption == Errno.RESTARTABLE && !action.has(SignalAction.RESTARTS));
        if (fails && cpu.pc == interruptedAt) {
            cpu.pc += SYSCALL_BYTES;
            cpu.rax = -Errno.EINTR;
        }
        interruption = 0;
        try {
            SignalFrame.push(task.call, info, action, hasMaskOfCall ? maskBeforeCall : task.blocked, fault);
        } catch (Errno e) {
            Fault noRoom = Fault.protection("no room on the stack for the handler of " + Signal.name(signal));
            if (signal == Signal.SEGMENTATION) {
                die(fault == null ? noRoom : fault);
            } else {
                raise(noRoom);
            }
            return;
        }
        hasMaskOfCall = false;
        signals.setMask(task, task.blocked | action.mask() | (action.has(SignalAction.NESTS) ? 0 : Signal.bit(signal)));
        if (action.has(SignalAction.ONCE)) {
            signals.setAction(signal, new SignalAction(0, action.flags(), action.restorer(), action.mask()));
        }
    }

    /** Returns what rax is to hold. */
    long leaveHandler(Call call) {
        try {
            signals.setMask(task, SignalFrame.pop(call));
        } catch (Errno e) {
            raise(Fault.protection("return from a signal handler through a damaged frame"));
        }
        return cpu.rax;
    }
}
