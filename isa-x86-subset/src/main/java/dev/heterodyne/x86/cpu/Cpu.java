package dev.heterodyne.x86.cpu;

import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.core.cpu.Processor;
import dev.heterodyne.core.cpu.Registers;
import dev.heterodyne.x86.fp.Sse;
import dev.heterodyne.x86.fp.X87;

/** One hardware thread, in 64-bit user mode. Its instruction pointer is {@link #pc}. */
@SuppressWarnings("MultiVariableDeclaration") // Generated code reaches each register as a field.
public final class Cpu extends Processor {
    /** What the system instructions ask of whatever stands for the kernel. */
    public interface Supervisor {
        /** Performs {@code syscall}. The pc is past it, and rcx and r11 are set. It may change any register. */
        void systemCall(Cpu cpu);
    }

    public long rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15;
    public long low0,
            high0,
            low1,
            high1,
            low2,
            high2,
            low3,
            high3,
            low4,
            high4,
            low5,
            high5,
            low6,
            high6,
            low7,
            high7,
            low8,
            high8,
            low9,
            high9,
            low10,
            high10,
            low11,
            high11,
            low12,
            high12,
            low13,
            high13,
            low14,
            high14,
            low15,
            high15;
    public long fsBase, gsBase;

    /** The six arithmetic flags, as {@link FlagRecipe} keeps them. */
    public long flagRecipe, flagFirst, flagSecond;

    /** The other bits of RFLAGS that a program can change. */
    public long otherFlags;

    public final X87 x87 = new X87();
    public final Sse sse = new Sse();

    /** {@link Sse#quickLimit}, or an older value that allows less. So helpers may refresh it, though it is a slot. */
    public long quickLimit = sse.quickLimit();

    public final Supervisor supervisor;

    public Cpu(Machine machine, Supervisor supervisor) {
        super(machine);
        this.supervisor = supervisor;
    }

    /** A new thread with the same registers. */
    public Cpu copy(Supervisor its) {
        Cpu copy = new Cpu(machine, its);
        copy.pc = pc;
        for (int slot = Registers.FIRST; slot < Slot.END; slot++) {
            Slot.REGISTERS.set(copy, slot, Slot.REGISTERS.get(this, slot));
        }
        FloatImage.restore(copy, FloatImage.of(this));
        return copy;
    }

    /** A general register, by the number that encodes it. */
    public long register(int number) {
        return Slot.REGISTERS.get(this, Slot.RAX + number);
    }

    public void setRegister(int number, long value) {
        Slot.REGISTERS.set(this, Slot.RAX + number, value);
    }

    /** Half 0 is the low one. */
    public long xmm(int number, int half) {
        return Slot.REGISTERS.get(this, Slot.xmm(number, half));
    }

    public void setXmm(int number, int half, long value) {
        Slot.REGISTERS.set(this, Slot.xmm(number, half), value);
    }

    public int mxcsr() {
        return sse.mxcsr();
    }

    public void setMxcsr(int bits) {
        sse.setMxcsr(bits & Sse.DEFINED);
        noteFloatControl();
    }

    /** Must follow a change to the x87's control word, before the next instruction. */
    public void noteFloatControl() {
        quickLimit = sse.quickLimit();
        if (!sse.masksAll() || !x87.masksAll()) {
            machine.growWary();
        }
    }

    public long rflags() {
        return FlagRecipe.evaluate(flagRecipe, flagFirst, flagSecond) | otherFlags | Rflags.ALWAYS_SET;
    }

    public void setRflags(long bits) {
        flagRecipe = FlagRecipe.BITS;
        flagSecond = bits & Rflags.ARITHMETIC;
        otherFlags = bits & Rflags.OTHERS;
    }
}
