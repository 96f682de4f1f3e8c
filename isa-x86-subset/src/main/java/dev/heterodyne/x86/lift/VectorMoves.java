package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.x86.cpu.Slot;

/** The moves of SSE and MMX. A non-temporal store is a plain one. */
final class VectorMoves {
    /** Takes a host address, and four bytes with their masks above them. Other threads may own the bytes left out. */
    private static final class MaskedStore extends Probe {
        @Override
        public long fire(Object cpu, long host, long bytesAndMasks) {
            for (int i = 0; i < Integer.BYTES; i++) {
                long rest = bytesAndMasks >>> (Byte.SIZE * i);
                if ((byte) (rest >>> Integer.SIZE) < 0) {
                    RawMemory.UNSAFE.putByte(host + i, (byte) rest);
                }
            }
            return 0;
        }

        static void lift(Vectors v) {
            Emitter out = v.out;
            Instr[] data = v.read(1);
            Instr[] masks = v.read(2);
            Instr offset =
                    v.x.wide(v.x.readSlot(Slot.RDI, v.x.instruction.getOp0Kind() == OpKind.MEMORY_SEG_EDI ? 4 : 8));
            Instr host = out.reach(v.x.inSegment(offset), Long.BYTES * data.length, true);
            for (int i = 0; i < 2 * data.length; i++) {
                out.helper(
                        new MaskedStore(),
                        out.op(Op.ADD, host, (long) Integer.BYTES * i),
                        v.lanes.join(v.lanes.dword(data, i), v.lanes.dword(masks, i)));
            }
            v.finish();
        }
    }

    private VectorMoves() {}

    static boolean lift(Vectors v) {
        Lanes lanes = v.lanes;
        switch (v.x.mnemonic()) {
            case Mnemonic.MOVAPS,
                    Mnemonic.MOVAPD,
                    Mnemonic.MOVDQA,
                    Mnemonic.MOVUPS,
                    Mnemonic.MOVUPD,
                    Mnemonic.MOVDQU,
                    Mnemonic.MOVNTPS,
                    Mnemonic.MOVNTPD,
                    Mnemonic.MOVNTDQ -> v.write(v.read(1));
            case Mnemonic.MOVQ, Mnemonic.MOVNTQ, Mnemonic.MOVQ2DQ, Mnemonic.MOVDQ2Q -> v.write(v.low(1));
            case Mnemonic.MOVD -> v.write(lanes.widen(lanes.low(v.low(1))));
            case Mnemonic.MOVSS, Mnemonic.MOVSD -> {
                Instr source = v.low(1);
                if (v.isXmm(0) && v.isXmm(1)) {
                    v.writeHalf(
                            0, v.x.mnemonic() == Mnemonic.MOVSD ? source : lanes.withLow(v.low(0), lanes.low(source)));
                } else {
                    v.write(source);
                }
            }
            case Mnemonic.MOVLPS, Mnemonic.MOVLPD -> moveHalf(v, 0);
            case Mnemonic.MOVHPS, Mnemonic.MOVHPD, Mnemonic.MOVLHPS -> moveHalf(v, 1);
            case Mnemonic.MOVHLPS -> v.writeHalf(0, v.read(1)[1]);
            case Mnemonic.PMOVMSKB -> moveSigns(v, Byte.SIZE);
            case Mnemonic.MOVMSKPS -> moveSigns(v, Integer.SIZE);
            case Mnemonic.MOVMSKPD -> moveSigns(v, Long.SIZE);
            case Mnemonic.MASKMOVDQU, Mnemonic.MASKMOVQ -> MaskedStore.lift(v);
            default -> {
                return false;
            }
        }
        return true;
    }

    private static void moveHalf(Vectors v, int half) {
        if (v.isXmm(0)) {
            v.writeHalf(half, v.low(1));
        } else {
            v.write(v.read(1)[half]);
        }
    }

    private static void moveSigns(Vectors v, int bits) {
        Emitter out = v.out;
        Instr[] halves = v.read(1);
        Instr signs = out.i64(0);
        for (int i = 0; i < halves.length; i++) {
            Instr own = bits == Long.SIZE
                    ? out.op(Op.SHR_U, halves[i], bits - 1)
                    : new Swar(out, bits).gatherSigns(halves[i]);
            signs = out.op(Op.OR, signs, out.op(Op.SHL, own, (long) i * Long.SIZE / bits));
        }
        v.write(signs);
    }
}
