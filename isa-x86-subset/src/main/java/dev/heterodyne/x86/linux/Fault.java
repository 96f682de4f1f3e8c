package dev.heterodyne.x86.linux;

import dev.heterodyne.core.cpu.PageFault;
import dev.heterodyne.memory.PageRights;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.cpu.Trap;

/**
 * An exception of the processor, as Linux tells a program of it.
 *
 * @param cause for the user, if the program does not handle it
 */
record Fault(int signal, int code, long address, int vector, int errorCode, String cause) {
    private static final int PAGE_FAULT = 14;
    private static final int NOT_MAPPED = 1;
    private static final int NOT_ALLOWED = 2;
    private static final int BEYOND_OBJECT = 2;
    private static final int BAD_OPERAND = 2;
    private static final int INTEGER_DIVISION = 1;

    // The bits of a page fault's error code.
    private static final int PRESENT = 1;
    private static final int BY_WRITE = 2;
    private static final int BY_USER = 4;
    private static final int BY_FETCH = 16;

    private static final int MXCSR_MASKS_SHIFT = 7;

    static Fault of(PageFault fault, Mappings mappings) {
        long address = fault.address;
        boolean write = fault.right == PageRights.WRITE;
        boolean fetch = fault.right == PageRights.EXECUTE;
        String access = (write ? "write to " : fetch ? "jump to " : "read of ") + Raw.hex(address);
        if (address >> 47 != 0 && address >> 47 != -1) {
            return protection(access + ", which is no address");
        }
        Mapping mapping = mappings.at(address);
        int error = BY_USER | (write ? BY_WRITE : 0) | (fetch ? BY_FETCH : 0);
        if (mapping == null) {
            return new Fault(
                    Signal.SEGMENTATION, NOT_MAPPED, address, PAGE_FAULT, error, access + ", which is not mapped");
        }
        if (mappings.allows(address, fault.right)) {
            return new Fault(
                    Signal.BUS, BEYOND_OBJECT, address, PAGE_FAULT, error, access + ", past the end of its file");
        }
        error |= mapping.protection() == PageRights.NONE ? 0 : PRESENT;
        return new Fault(
                Signal.SEGMENTATION,
                NOT_ALLOWED,
                address,
                PAGE_FAULT,
                error,
                access + ", which its page does not allow");
    }

    static Fault of(Trap trap, Cpu cpu) {
        int vector = trap.cause.vector;
        return switch (trap.cause) {
            case DIVIDE_ERROR ->
                new Fault(
                        Signal.ARITHMETIC,
                        INTEGER_DIVISION,
                        cpu.pc,
                        vector,
                        0,
                        "integer division by zero, or overflow");
            case BREAKPOINT -> new Fault(Signal.TRAP, SignalInfo.FROM_KERNEL, 0, vector, 0, "breakpoint instruction");
            case INVALID_OPCODE ->
                new Fault(Signal.ILLEGAL, BAD_OPERAND, cpu.pc, vector, 0, "an instruction that this CPU does not have");
            case GENERAL_PROTECTION ->
                protection("general protection fault, such as a misaligned or privileged instruction");
            case X87_ERROR -> floating(cpu, vector, cpu.x87.pending());
            case SIMD_ERROR -> floating(cpu, vector, cpu.mxcsr() & ~(cpu.mxcsr() >> MXCSR_MASKS_SHIFT));
        };
    }

    static Fault protection(String cause) {
        return new Fault(
                Signal.SEGMENTATION, SignalInfo.FROM_KERNEL, 0, Trap.Cause.GENERAL_PROTECTION.vector, 0, cause);
    }

    /** The flags are invalid, denormal, division by zero, overflow, underflow and inexact. The codes are FPE_FLT*. */
    private static Fault floating(Cpu cpu, int vector, int flags) {
        int code = (flags & 1) != 0 ? 7 : (flags & 4) != 0 ? 3 : (flags & 8) != 0 ? 4 : (flags & 0x12) != 0 ? 5 : 6;
        return new Fault(Signal.ARITHMETIC, code, cpu.pc, vector, 0, "unmasked floating-point exception");
    }

    long pageAddress() {
        return vector == PAGE_FAULT ? address : 0;
    }
}
