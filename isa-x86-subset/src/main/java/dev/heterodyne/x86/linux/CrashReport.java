package dev.heterodyne.x86.linux;

import dev.heterodyne.core.cpu.GuestException;
import dev.heterodyne.core.cpu.PageFault;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.memory.PageRights;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.lift.X86;
import java.util.HexFormat;
import java.util.List;

/** What the user is told when a fault ends the guest. */
final class CrashReport {
    private static final List<String> NAMES = List.of(
            "rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi", "r8 ", "r9 ", "r10", "r11", "r12", "r13", "r14",
            "r15");
    private static final int REGISTERS_IN_A_ROW = 4;

    private CrashReport() {}

    static String of(Fault fault, Task task) {
        Cpu cpu = task.cpu();
        var text = new StringBuilder(Signal.name(fault.signal()) + " in thread " + task.id() + ": " + fault.cause());
        text.append("\n  at ").append(Raw.hex(cpu.pc));
        CodePlace place = task.process().placeOf(cpu.pc);
        if (place != null) {
            text.append(' ').append(Raw.encoded(place.toString()));
        }
        try {
            String instruction = X86.disassemble(
                    address -> {
                        if (cpu.machine.rights.extent(address, 1, PageRights.EXECUTE) == 0) {
                            throw new PageFault(address, PageRights.EXECUTE);
                        }
                        return Byte.toUnsignedInt(RawMemory.UNSAFE.getByte(address));
                    },
                    cpu.pc);
            text.append("\n  ").append(instruction);
        } catch (GuestException ignored) {
            // There is no instruction to show.
        }
        HexFormat hex = HexFormat.of();
        for (int number = 0; number < NAMES.size(); number++) {
            text.append(number % REGISTERS_IN_A_ROW == 0 ? "\n  " : "  ");
            text.append(NAMES.get(number)).append(' ').append(hex.toHexDigits(cpu.register(number)));
        }
        return text + "\n  rip " + hex.toHexDigits(cpu.pc) + "  fs  " + hex.toHexDigits(cpu.fsBase) + "  rflags "
                + Raw.hex(cpu.rflags());
    }
}
