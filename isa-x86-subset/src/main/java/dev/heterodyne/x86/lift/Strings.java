package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import dev.heterodyne.core.ir.Arithmetic;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.launch.GuestMemory;
import dev.heterodyne.memory.PageRights;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.cpu.FlagRecipe;
import dev.heterodyne.x86.cpu.Rflags;
import jdk.internal.misc.Unsafe;

/** String instructions. A repeated one does at most a page's worth and then comes back to itself, so faults are precise. */
final class Strings extends Probe {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();

    private enum Kind {
        MOVS,
        STOS,
        LODS,
        CMPS,
        SCAS
    }

    private final Kind kind;
    private final Cell cell;
    private final int size;
    private final boolean repeats;
    private final boolean whileEqual;

    /** The bits of rsi, rdi and rcx that count. */
    private final long addressMask;

    private Strings(Kind kind, Instruction instruction) {
        this.kind = kind;
        size = MemorySize.getSize(instruction.getMemorySize());
        cell = Operands.cellOf(size);
        repeats = instruction.getRepePrefix() || instruction.getRepnePrefix();
        whileEqual = instruction.getRepePrefix();
        addressMask = instruction.hasOpKind(OpKind.MEMORY_ESEDI) || instruction.hasOpKind(OpKind.MEMORY_SEG_ESI)
                ? 0xffff_ffffL
                : -1;
    }

    static boolean lift(Operands x) {
        Instruction instruction = x.instruction;
        Kind kind = switch (x.mnemonic()) {
            case Mnemonic.MOVSB, Mnemonic.MOVSW, Mnemonic.MOVSD, Mnemonic.MOVSQ -> Kind.MOVS;
            case Mnemonic.STOSB, Mnemonic.STOSW, Mnemonic.STOSD, Mnemonic.STOSQ -> Kind.STOS;
            case Mnemonic.LODSB, Mnemonic.LODSW, Mnemonic.LODSD, Mnemonic.LODSQ -> Kind.LODS;
            case Mnemonic.CMPSB, Mnemonic.CMPSW, Mnemonic.CMPSD, Mnemonic.CMPSQ -> Kind.CMPS;
            case Mnemonic.SCASB, Mnemonic.SCASW, Mnemonic.SCASD, Mnemonic.SCASQ -> Kind.SCAS;
            default -> null;
        };
        // SSE has a movsd and a cmpsd of its own.
        if (kind == null || !instruction.isStringInstruction()) {
            return false;
        }
        x.out.callOut(new Strings(kind, instruction), x.inSegment(x.out.i64(0)), x.out.i64(instruction.getNextIP()));
        return true;
    }

    /** Takes the base of the source's segment, and the next pc. */
    @Override
    public long fire(Object processor, long sourceBase, long next) {
        Cpu cpu = (Cpu) processor;
        int step = (cpu.otherFlags & Rflags.DF) == 0 ? size : -size;
        if (!repeats) {
            once(cpu, sourceBase, step);
            return next;
        }
        cpu.rcx &= addressMask;
        if (step > 0 && addressMask == -1 && (kind == Kind.MOVS || kind == Kind.STOS) && inBulk(cpu, sourceBase)) {
            return cpu.rcx == 0 ? next : cpu.pc;
        }
        for (int done = 0; done < PageRights.PAGE_BYTES && cpu.rcx != 0; done += size) {
            boolean goesOn = once(cpu, sourceBase, step);
            cpu.rcx--;
            if (!goesOn) {
                return next;
            }
        }
        return cpu.rcx == 0 ? next : cpu.pc;
    }

    private long load(Cpu cpu, long address) {
        cpu.reach(address, size, false);
        return GuestMemory.load(cell, address);
    }

    private boolean readsSource() {
        return kind != Kind.STOS && kind != Kind.SCAS;
    }

    /** Returns whether a repetition may go on. */
    private boolean once(Cpu cpu, long sourceBase, int step) {
        long value = readsSource() ? load(cpu, sourceBase + (cpu.rsi & addressMask)) : cpu.rax;
        long destination = cpu.rdi & addressMask;
        int spare = -Byte.SIZE * size;
        boolean goesOn = true;
        switch (kind) {
            case MOVS, STOS -> {
                cpu.reach(destination, size, true);
                GuestMemory.store(cell, destination, value);
            }
            case LODS -> cpu.rax = (value << spare >>> spare) | (size < Integer.BYTES ? cpu.rax & -1L << -spare : 0);
            case CMPS, SCAS -> {
                cpu.flagSecond = load(cpu, destination) << spare >> spare;
                cpu.flagFirst = value << spare >> spare;
                cpu.flagRecipe = FlagRecipe.DIFFERENCE + (long) size;
                goesOn = (cpu.flagFirst == cpu.flagSecond) == whileEqual;
            }
        }
        cpu.rsi = readsSource() ? (cpu.rsi + step) & addressMask : cpu.rsi;
        cpu.rdi = kind == Kind.LODS ? cpu.rdi : (destination + step) & addressMask;
        return goesOn;
    }

    private static long roomInPage(long address) {
        return PageRights.pageOf(address) + PageRights.PAGE_BYTES - address;
    }

    /** Moves or fills up to the end of a page. Returns false if it cannot, as when a copy runs into its own results. */
    private boolean inBulk(Cpu cpu, long sourceBase) {
        long source = sourceBase + cpu.rsi;
        long room = kind == Kind.MOVS ? Math.min(roomInPage(source), roomInPage(cpu.rdi)) : roomInPage(cpu.rdi);
        long count = Arithmetic.minU(cpu.rcx, room / size);
        long bytes = count * size;
        if (count == 0 || (kind == Kind.MOVS && Long.compareUnsigned(cpu.rdi - source, bytes) < 0)) {
            return false;
        }
        if (kind == Kind.MOVS) {
            cpu.reach(source, bytes, false);
            cpu.reach(cpu.rdi, bytes, true);
            UNSAFE.copyMemory(source, cpu.rdi, bytes);
            cpu.rsi += bytes;
        } else {
            cpu.reach(cpu.rdi, bytes, true);
            if (size == 1 || cpu.rax == 0) {
                UNSAFE.setMemory(cpu.rdi, bytes, (byte) cpu.rax);
            } else {
                for (long at = 0; at < bytes; at += size) {
                    GuestMemory.store(cell, cpu.rdi + at, cpu.rax);
                }
            }
        }
        cpu.rdi += bytes;
        cpu.rcx -= count;
        return true;
    }
}
