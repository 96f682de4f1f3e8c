package dev.heterodyne.x86.linux;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The calls that send, await and arrange for signals. */
final class SignalCalls {
    private static final int TIME_BYTES = 16;

    private SignalCalls() {}

    static long perform(Call call) {
        return switch (call.name()) {
            case "rt_sigaction" -> setAction(call);
            case "rt_sigprocmask" -> setMask(call);
            case "rt_sigreturn" -> call.task.delivery.leaveHandler(call);
            case "sigaltstack" -> setAlternateStack(call);
            case "rt_sigpending" -> {
                call.process.outside.collect(call.task);
                call.putLong(call.word(0), call.process.signals.pending(call.task) & call.task.blocked);
                yield 0;
            }
            case "pause" -> sleep(call, 0);
            case "rt_sigsuspend" -> {
                Errno.require(call.word(0) != 0, Errno.EFAULT);
                maskDuring(call, call.word(0), call.word(1));
                yield sleep(call, 0);
            }
            case "rt_sigtimedwait" -> timedWait(call);
            case "signalfd" -> SignalFile.open(call, 0);
            case "signalfd4" -> SignalFile.open(call, call.integer(3));
            case "kill", "rt_sigqueueinfo" -> send(call, call.integer(0) == call.process.id, 0, 1);
            case "tkill" -> send(call, call.process.task(call.integer(0)) != null, call.integer(0), 1);
            default -> {
                Errno.require(call.integer(1) > 0, Errno.EINVAL);
                yield send(call, call.integer(0) == call.process.id, call.integer(1), 2);
            }
        };
    }

    private static long setAction(Call call) {
        int signal = call.integer(0);
        Errno.require(signal > 0 && signal <= Signal.LAST && call.word(3) == Long.BYTES, Errno.EINVAL);
        SignalAction former = call.process.signals.action(signal);
        if (call.word(1) != 0) {
            ByteBuffer wanted = Raw.structure(call.bytes(call.word(1), SignalAction.BYTES));
            Errno.require(!Signal.isIn(signal, Signal.UNBLOCKABLE), Errno.EINVAL);
            call.process.signals.setAction(
                    signal,
                    new SignalAction(
                            wanted.getLong(),
                            wanted.getLong(),
                            wanted.getLong(),
                            wanted.getLong() & ~Signal.UNBLOCKABLE));
        }
        if (call.word(2) != 0) {
            ByteBuffer to = Raw.structure(new byte[SignalAction.BYTES]);
            call.put(
                    call.word(2),
                    Raw.bytesOf(to.putLong(former.handler())
                            .putLong(former.flags())
                            .putLong(former.restorer())
                            .putLong(former.mask())));
        }
        return 0;
    }

    private static long setMask(Call call) {
        Errno.require(call.word(3) == Long.BYTES, Errno.EINVAL);
        long former = call.task.blocked;
        if (call.word(1) != 0) {
            long set = call.getLong(call.word(1));
            call.process.signals.setMask(
                    call.task,
                    switch (call.integer(0)) {
                        case Signal.BLOCK -> former | set;
                        case Signal.UNBLOCK -> former & ~set;
                        case Signal.SET_MASK -> set;
                        default -> throw new Errno(Errno.EINVAL);
                    });
        }
        if (call.word(2) != 0) {
            call.putLong(call.word(2), former);
        }
        return 0;
    }

    /** Replaces the thread's mask until the call has ended, unless the address is null. */
    static void maskDuring(Call call, long address, long size) {
        if (address != 0) {
            Errno.require(size == Long.BYTES, Errno.EINVAL);
            call.task.delivery.maskDuringCall(call.getLong(address));
        }
    }

    private static long setAlternateStack(Call call) {
        AlternateStack former = call.task.alternateStack;
        if (call.word(0) != 0) {
            Errno.require(!former.holds(call.cpu.rsp), Errno.EPERM);
            call.task.alternateStack =
                    AlternateStack.read(Raw.structure(call.bytes(call.word(0), AlternateStack.BYTES)));
        }
        if (call.word(1) != 0) {
            ByteBuffer to = Raw.structure(new byte[AlternateStack.BYTES]);
            former.write(to, call.cpu.rsp);
            call.put(call.word(1), Raw.bytesOf(to));
        }
        return 0;
    }

    /** Until the thread is interrupted, or for the time at an address that is not null. */
    private static long sleep(Call call, long time) {
        return call.blocking(Sys.PPOLL, new long[] {0, 0, time, 0, 0, 0});
    }

    private static long timedWait(Call call) {
        Errno.require(call.word(3) == Long.BYTES, Errno.EINVAL);
        long set = call.getLong(call.word(0)) & ~Signal.UNBLOCKABLE;
        long time = call.word(2) == 0 ? 0 : call.scratch.of(call.bytes(call.word(2), TIME_BYTES));
        SignalInfo info = await(call, set, time);
        if (info != null && call.word(1) != 0) {
            call.put(call.word(1), info.bytes);
        }
        return info == null ? -Errno.EINTR : info.signal();
    }

    /** Takes a signal of a set, or gives null if the thread was interrupted for another reason. */
    static @Nullable SignalInfo await(Call call, long set, long time) {
        Signals signals = call.process.signals;
        Task task = call.task;
        call.process.outside.collect(task);
        boolean waits;
        synchronized (signals) {
            task.awaited = set;
            waits = (signals.pending(task) & set) == 0;
        }
        long result = waits ? sleep(call, time) : -Errno.EINTR;
        synchronized (signals) {
            task.awaited = 0;
            SignalInfo info = signals.take(task, set);
            signals.reroute();
            Errno.require(info != null || result != 0, Errno.EAGAIN);
            Errno.require(info != null || result != -Errno.EINVAL, Errno.EINVAL);
            return info;
        }
    }

    /** To the process if the thread is 0. The queueing calls have a {@code siginfo_t} after the signal. */
    private static long send(Call call, boolean toSelf, int thread, int signalIndex) {
        LinuxProcess process = call.process;
        if (!toSelf) {
            long result = call.forward();
            // It may have gone to a group that this process is in.
            process.outside.collect(call.task);
            return result;
        }
        int signal = call.integer(signalIndex);
        Task target = process.task(thread);
        Errno.require(signal >= 0 && signal <= Signal.LAST, Errno.EINVAL);
        Errno.require(thread == 0 || target != null, Errno.ESRCH);
        SignalInfo info = SignalInfo.sent(signal, thread == 0 ? SignalInfo.FROM_USER : SignalInfo.FROM_TKILL, process);
        if (call.row.parameters().size() > signalIndex + 1) {
            info = new SignalInfo(call.bytes(call.word(signalIndex + 1), SignalInfo.BYTES));
            info.fields.putInt(0, signal);
        }
        return signal == 0 || process.signals.post(info, target) ? 0 : -Errno.EAGAIN;
    }
}
