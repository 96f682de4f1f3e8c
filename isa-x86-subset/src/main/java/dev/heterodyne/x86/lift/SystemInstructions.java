package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Mnemonic;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.cpu.Rflags;
import dev.heterodyne.x86.cpu.Slot;
import dev.heterodyne.x86.cpu.Trap;

/** Instructions that concern the flags as a whole, the processor itself, or the kernel. */
final class SystemInstructions {
    private static final int LOW_FLAGS = Rflags.ARITHMETIC & 0xff;

    /** Takes the next pc. */
    private static final Probe SYSTEM_CALL = new Probe() {
        @Override
        public long fire(Object processor, long next, long unused) {
            Cpu cpu = (Cpu) processor;
            cpu.pc = next;
            cpu.rcx = next;
            cpu.r11 = cpu.rflags();
            cpu.supervisor.systemCall(cpu);
            return cpu.pc;
        }
    };

    /** The counter runs at 1 GHz. */
    private static final Probe TIME_STAMP = new Probe() {
        @Override
        public long fire(Object cpu, long first, long second) {
            return System.nanoTime();
        }
    };

    private SystemInstructions() {}

    static boolean lift(Operands x) {
        Emitter out = x.out;
        Instr next = out.i64(x.instruction.getNextIP());
        switch (x.mnemonic()) {
            case Mnemonic.NOP,
                    Mnemonic.RESERVEDNOP,
                    Mnemonic.PAUSE,
                    Mnemonic.ENDBR32,
                    Mnemonic.ENDBR64,
                    Mnemonic.RDSSPD,
                    Mnemonic.RDSSPQ,
                    Mnemonic.CLDEMOTE,
                    Mnemonic.PREFETCH,
                    Mnemonic.PREFETCHW,
                    Mnemonic.PREFETCHWT1,
                    Mnemonic.PREFETCHNTA,
                    Mnemonic.PREFETCHT0,
                    Mnemonic.PREFETCHT1,
                    Mnemonic.PREFETCHT2,
                    Mnemonic.PREFETCHIT0,
                    Mnemonic.PREFETCHIT1,
                    Mnemonic.LFENCE,
                    Mnemonic.SFENCE -> {}
            case Mnemonic.EMMS -> Mmx.leave(out);
            case Mnemonic.MFENCE -> out.fence();
            case Mnemonic.CLFLUSH -> out.reach(x.address(), 1, false);
            case Mnemonic.CLC -> x.flags.change(Rflags.CF, out.i64(0));
            case Mnemonic.STC -> x.flags.change(Rflags.CF, out.i64(Rflags.CF));
            case Mnemonic.CMC -> x.flags.setBits(out.op(Op.XOR, x.flags.all(), Rflags.CF));
            case Mnemonic.CLD -> out.set(Slot.OTHER_FLAGS, out.op(Op.AND, out.get(Slot.OTHER_FLAGS), ~Rflags.DF));
            case Mnemonic.STD -> out.set(Slot.OTHER_FLAGS, out.op(Op.OR, out.get(Slot.OTHER_FLAGS), Rflags.DF));
            case Mnemonic.LAHF -> {
                Instr ah = out.op(Op.SHL, out.op(Op.AND, rflags(x), 0xff), Byte.SIZE);
                out.set(Slot.RAX, out.op(Op.OR, out.op(Op.AND, out.get(Slot.RAX), ~0xff00), ah));
            }
            case Mnemonic.SAHF ->
                x.flags.change(LOW_FLAGS, out.op(Op.AND, out.op(Op.SHR_U, out.get(Slot.RAX), Byte.SIZE), LOW_FLAGS));
            case Mnemonic.PUSHFQ -> x.push(rflags(x), Long.BYTES);
            case Mnemonic.PUSHF -> x.push(x.narrow(rflags(x)), Short.BYTES);
            case Mnemonic.POPFQ -> setRflags(x, x.pop(Long.BYTES));
            case Mnemonic.POPF ->
                setRflags(
                        x,
                        out.op(Op.OR, x.wide(x.pop(Short.BYTES)), out.op(Op.AND, out.get(Slot.OTHER_FLAGS), ~0xffff)));
            case Mnemonic.SYSCALL -> out.callOut(SYSTEM_CALL, next, next);
            case Mnemonic.CPUID -> out.callOut(Features.CPUID, next, next);
            case Mnemonic.RDTSC -> {
                Instr time = out.helper(TIME_STAMP, next, next);
                out.set(Slot.RAX, x.wide(x.narrow(time)));
                out.set(Slot.RDX, out.op(Op.SHR_U, time, Integer.SIZE));
            }
            case Mnemonic.INT3 -> throw new Trap(Trap.Cause.BREAKPOINT);
            case Mnemonic.INT -> throw new Trap(Trap.Cause.GENERAL_PROTECTION);
            default -> {
                return false;
            }
        }
        return true;
    }

    private static Instr rflags(Operands x) {
        return x.out.op(Op.OR, x.out.op(Op.OR, x.flags.all(), x.out.get(Slot.OTHER_FLAGS)), Rflags.ALWAYS_SET);
    }

    private static void setRflags(Operands x, Instr bits) {
        x.flags.setBits(x.out.op(Op.AND, bits, Rflags.ARITHMETIC));
        x.out.set(Slot.OTHER_FLAGS, x.out.op(Op.AND, bits, Rflags.OTHERS));
    }
}
