package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.Register;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.x86.cpu.Slot;
import dev.heterodyne.x86.cpu.Trap;

/**
 * The operands of an SSE or MMX instruction, as arrays of I64 halves, the low one first. An xmm register or 16 bytes of
 * memory has two. Anything smaller has one, zero-extended.
 */
final class Vectors {
    static final int BYTES = 16;

    final Operands x;
    final Emitter out;
    final Lanes lanes;

    private boolean begun;

    Vectors(Operands x) {
        this.x = x;
        out = x.out;
        lanes = new Lanes(out);
    }

    boolean isXmm(int operand) {
        return x.isRegister(operand) && Register.isXMM(x.registerOf(operand));
    }

    boolean isMmx(int operand) {
        return x.isRegister(operand) && Register.isMM(x.registerOf(operand));
    }

    private boolean usesMmx() {
        return isMmx(0) || isMmx(1);
    }

    /** Before all else, an MMX instruction reports an exception that the x87 has pending. */
    private void begin() {
        if (!begun && usesMmx()) {
            FloatControl.await(out);
        }
        begun = true;
    }

    /** An MMX instruction that has passed its checks takes over the x87's stack. Each kind of write ends with this. */
    void finish() {
        if (usesMmx()) {
            Mmx.enter(out);
        }
    }

    /** The last operand, which is a byte. */
    int immediate() {
        return x.instruction.getImmediate8() & 0xff;
    }

    private int slotOf(int operand, int half) {
        return Slot.xmm(x.registerOf(operand) - Register.XMM0, half);
    }

    /** Memory is loaded anew at each call. */
    Instr[] read(int operand) {
        begin();
        if (isXmm(operand)) {
            return new Instr[] {out.get(slotOf(operand, 0)), out.get(slotOf(operand, 1))};
        }
        if (x.isMemory(operand) && x.size(operand) == BYTES) {
            Instr host = reach(false);
            return new Instr[] {
                out.loadReached(Cell.I64, host), out.loadReached(Cell.I64, out.op(Op.ADD, host, Long.BYTES))
            };
        }
        return new Instr[] {low(operand)};
    }

    /** The low half of any operand. */
    Instr low(int operand) {
        begin();
        if (isMmx(operand)) {
            return Mmx.read(out, x.registerOf(operand));
        }
        if (isXmm(operand)) {
            return out.get(slotOf(operand, 0));
        }
        return x.isMemory(operand) && x.size(operand) == BYTES ? read(operand)[0] : x.wide(x.read(operand));
    }

    /** Writes the first operand, as the last thing that an instruction does. One half clears the rest of an xmm register. */
    void write(Instr... halves) {
        if (isXmm(0)) {
            out.set(slotOf(0, 0), halves[0]);
            out.set(slotOf(0, 1), halves.length > 1 ? halves[1] : out.i64(0));
        } else if (isMmx(0)) {
            Mmx.write(out, x.registerOf(0), halves[0]);
        } else if (x.isMemory(0) && x.size(0) == BYTES) {
            Instr host = reach(true);
            out.storeReached(Cell.I64, host, halves[0]);
            out.storeReached(Cell.I64, out.op(Op.ADD, host, Long.BYTES), halves[1]);
        } else {
            x.write(0, x.size(0) == Long.BYTES ? halves[0] : lanes.low(halves[0]));
        }
        finish();
    }

    /** Replaces one half of the first operand, which is an xmm register. */
    void writeHalf(int half, Instr value) {
        out.set(slotOf(0, half), value);
        finish();
    }

    private Instr reach(boolean write) {
        int mnemonic = x.mnemonic();
        if (mnemonic != Mnemonic.MOVDQU && mnemonic != Mnemonic.MOVUPS && mnemonic != Mnemonic.MOVUPD) {
            requireAligned();
        }
        return out.reach(x.address(), BYTES, write);
    }

    /** Raises a general-protection fault unless the memory operand is at a multiple of 16. */
    void requireAligned() {
        Instr address = x.address();
        // Without a displacement that changes nothing, the checks of one base are the same check.
        boolean displaced = address.op() == Op.ADD
                && address.arg(1).isConstant()
                && address.arg(1).immediate() % BYTES == 0;
        Instr rest = out.op(Op.AND, displaced ? address.arg(0) : address, BYTES - 1);
        out.require(out.op(Op.EQ, rest, 0), Trap.Cause.GENERAL_PROTECTION.raise);
    }
}
