package dev.heterodyne.x86.gdb;

import dev.heterodyne.core.cpu.Breakpoint;
import dev.heterodyne.core.cpu.GuestException;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.linux.GuestThread;
import org.jspecify.annotations.Nullable;

/** Runs one thread up to its next stop. The fields that are not private are under the lock of the {@link Debuggee}. */
final class TracedThread {
    enum Mode {
        HOLD,
        CONTINUE,
        STEP
    }

    /** Leaves translated code before the instruction that is about to touch a watchpoint. */
    private static final class Touch extends GuestException {}

    final GuestThread guest;
    Mode mode;
    boolean parked;
    long haltedAt;

    /** What has happened to it, and is yet to be reported. */
    @Nullable
    Stop pending;

    /** Whether it is stopped in the delivery of a signal, and the one that it is to get when it goes on. */
    boolean takingSignal;

    int signal;

    private boolean running;
    private boolean stepping;
    private @Nullable Point touched;

    /** Where it was when it was told to step with a signal. If it has moved, the handler's start ends the step. */
    private @Nullable Long beforeSignal;

    TracedThread(GuestThread guest, Mode mode) {
        this.guest = guest;
        this.mode = mode;
    }

    void stepsIntoSignal() {
        beforeSignal = guest.cpu().pc;
    }

    /** Returns null if the thread was only interrupted. */
    @Nullable
    Stop advance(boolean oneStep, Points points) {
        Cpu cpu = guest.cpu();
        boolean inHandler = beforeSignal != null && beforeSignal != cpu.pc;
        beforeSignal = null;
        if (oneStep) {
            return inHandler ? new Stop.Stepped(guest.id()) : step(new Stop.Stepped(guest.id()));
        }
        running = true;
        try {
            cpu.machine.run(cpu);
            return null;
        } catch (Breakpoint _) {
            Point point = points.breakpointAt(cpu.pc);
            return point == null ? null : new Stop.Hit(guest.id(), point);
        } catch (Touch _) {
            return step(null);
        } finally {
            running = false;
        }
    }

    private @Nullable Stop step(@Nullable Stop otherwise) {
        touched = null;
        stepping = true;
        try {
            guest.cpu().machine.step(guest.cpu());
        } finally {
            stepping = false;
        }
        return touched == null ? otherwise : new Stop.Hit(guest.id(), touched);
    }

    /** As on Linux, what the kernel reads and writes goes unseen: a system call could not be undone. */
    void touches(Point point) {
        if (guest.isInSystemCall()) {
            return;
        }
        if (stepping) {
            touched = point;
        } else if (running) {
            throw new Touch();
        }
    }
}
