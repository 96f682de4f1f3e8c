package dev.heterodyne.opencl;

import static dev.heterodyne.core.jvm.RawMemory.UNSAFE;

import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.hsa.CpuCode;
import dev.heterodyne.hsa.CpuMonitor;
import dev.heterodyne.hsa.api.HsaRuntime;
import dev.heterodyne.hsa.profile.CommandClock;
import dev.heterodyne.memory.EmulatedHost;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;

/**
 * What libheterodyne.so asks of the runtime, by a system call, when it runs on an emulated CPU: see emulated.c. Any
 * guest code could make that call, so nothing in it is trusted. A process has one of these at most.
 */
public final class GuestEntry {
    public static final long SYSTEM_CALL = 0x48445900;

    private static final int PERFORM = 0;
    private static final int PERFORM_ASIDE = 1;
    private static final int NEXT_CALLBACK = 2;
    private static final int NEXT_OUTPUT = 3;

    private static final long EFAULT = -14;
    private static final long EINVAL = -22;

    /** As in stacks.c. */
    private static final long ASIDE_STACK_BYTES = 64L << 20;

    private static final ThreadLocal<Long> CYCLES_TOLD = new ThreadLocal<>() {
        @Override
        protected Long initialValue() {
            return 0L;
        }
    };

    private final Guest guest;
    private boolean tried;
    private boolean started;

    // The text that is being printed, and how much of it has been handed out.
    private final Object printing = new Object();
    private byte[] text = {};
    private int printed;

    public GuestEntry(Machine machine, CpuCode code) {
        machine.shareMemory();
        EmulatedHost.declare(machine.rights);
        guest = new Guest(machine, code);
        Host.setGuest(guest);
    }

    /** Returns the call's result, which is negative for an error. It may block for ever. */
    public long systemCall(long request, long first, long second, long third) {
        try {
            return switch ((int) request) {
                case PERFORM, PERFORM_ASIDE -> perform(first, second, third, request == PERFORM_ASIDE);
                case NEXT_CALLBACK -> putCallback(first, guest.callbacks.next());
                case NEXT_OUTPUT -> second > 0 ? putOutput(first, second) : EINVAL;
                default -> EINVAL;
            };
        } catch (BadPointer _) {
            return EFAULT;
        }
    }

    /** Under {@code profile}, tells of the cycles that the calling thread has run in all. */
    public static void ran(long cycles) {
        CommandClock clock = Progress.clock();
        if (clock != null) {
            clock.hostRan(cycles - CYCLES_TOLD.get());
            CYCLES_TOLD.set(cycles);
        }
    }

    private synchronized boolean start(long dispatchTable) {
        if (!tried) {
            tried = true;
            started = NativeEntry.start(dispatchTable);
        }
        return started;
    }

    private long perform(long call, long callback, long dispatchTable, boolean aside) {
        guest.require(call, Arguments.BYTES, true);
        long slot = UNSAFE.getLong(call);
        if (!(Arguments.isSlot(slot) || HsaRuntime.isSlot(slot)) || !start(dispatchTable)) {
            return EINVAL;
        }
        long[] due = aside ? performAside(call, slot) : perform(call, slot);
        CpuMonitor cpu = Tracing.currentCpu();
        if (cpu != null) {
            cpu.callReturns();
        }
        return putCallback(callback, due);
    }

    /** Returns the callback that is due, which may be empty. */
    private long[] perform(long call, long slot) {
        Guest.DUE_CALLBACK.set(new long[0]);
        NativeEntry.perform(call, slot);
        return Guest.DUE_CALLBACK.get();
    }

    private long[] performAside(long call, long slot) {
        var due = new CompletableFuture<long[]>();
        var thread = new Thread(null, null, "heterodyne-aside", ASIDE_STACK_BYTES) {
            @Override
            public void run() {
                try {
                    due.complete(perform(call, slot));
                } finally {
                    due.complete(new long[0]);
                }
            }
        };
        thread.setDaemon(true);
        thread.start();
        return due.join();
    }

    private static long putCallback(long address, long[] words) {
        for (int i = 0; i < words.length; i++) {
            Host.putWord(address, i, words[i]);
        }
        return 0;
    }

    private long putOutput(long address, long capacity) {
        synchronized (printing) {
            if (printed == text.length) {
                text = guest.output.next();
                printed = 0;
            }
            int from = printed;
            printed += (int) Math.min(capacity, text.length - from);
            Host.putBytes(address, Arrays.copyOfRange(text, from, printed));
            return (long) printed - from;
        }
    }
}
