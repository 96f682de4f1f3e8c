package dev.heterodyne.platform;

import dev.heterodyne.opencl.GuestEntry;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.linux.Extension;
import dev.heterodyne.x86.linux.GuestProcess;
import dev.heterodyne.x86.linux.GuestThread;
import org.jspecify.annotations.Nullable;

/** Connects a program on the x86 CPU to the OpenCL runtime, of which nothing is loaded until the program calls it. */
final class GuestOpenCl implements Extension {
    private @Nullable GuestEntry entry;

    @Override
    public boolean handles(long number) {
        return number == GuestEntry.SYSTEM_CALL;
    }

    @Override
    public long systemCall(GuestThread thread, long number) {
        Cpu cpu = thread.cpu();
        GuestEntry.ran(cpu.cycles);
        return entryFor(thread.process()).systemCall(cpu.rdi, cpu.rsi, cpu.rdx, cpu.r10);
    }

    private synchronized GuestEntry entryFor(GuestProcess process) {
        if (entry == null) {
            entry = new GuestEntry(process.machine(), GuestCode.of(process));
        }
        return entry;
    }
}
