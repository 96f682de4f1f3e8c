package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Mnemonic;
import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Probe;
import dev.heterodyne.core.jvm.RawMemory;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.cpu.FloatImage;
import dev.heterodyne.x86.cpu.Trap;
import dev.heterodyne.x86.fp.Exceptions;
import dev.heterodyne.x86.fp.Sse;
import dev.heterodyne.x86.fp.X87;
import dev.heterodyne.x86.fp.X87Images;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jdk.internal.misc.Unsafe;

/** The instructions that save and set the state of the floating-point units. The decoder gives {@code fwait} apart. */
final class FloatControl {
    private static final int FXSAVE_ALIGNMENT = 16;

    /** Takes a mnemonic, and gives the word that it stores. */
    private static final Probe READ_WORD = new Probe() {
        @Override
        public long fire(Object processor, long mnemonic, long unused) {
            Cpu cpu = (Cpu) processor;
            return mnemonic == Mnemonic.STMXCSR
                    ? cpu.mxcsr()
                    : mnemonic == Mnemonic.FNSTCW ? cpu.x87.controlWord() : cpu.x87.statusWord();
        }
    };

    private static final Probe PENDING = new Probe() {
        @Override
        public long fire(Object cpu, long first, long second) {
            return ((Cpu) cpu).x87.pending();
        }
    };

    /** These two take the value and the next pc. They call out, since the machine may have to grow wary. */
    private static final Probe SET_MXCSR = new Probe() {
        @Override
        public long fire(Object cpu, long bits, long next) {
            ((Cpu) cpu).setMxcsr((int) bits);
            return next;
        }
    };

    private static final Probe SET_CONTROL = new Probe() {
        @Override
        public long fire(Object processor, long word, long next) {
            Cpu cpu = (Cpu) processor;
            cpu.x87.setControlWord((int) word);
            cpu.noteFloatControl();
            return next;
        }
    };

    /** Moves an image of some size to or from memory. It takes the address and the next pc. */
    private static final class Transfer extends Probe {
        private final int mnemonic;
        private final int bytes;

        Transfer(int mnemonic, int bytes) {
            this.mnemonic = mnemonic;
            this.bytes = bytes;
        }

        @Override
        public long fire(Object processor, long address, long next) {
            Cpu cpu = (Cpu) processor;
            switch (mnemonic) {
                case Mnemonic.FXSAVE, Mnemonic.FXSAVE64 ->
                    write(cpu, address, FloatImage.of(cpu), FloatImage.USED_BYTES);
                case Mnemonic.FXRSTOR, Mnemonic.FXRSTOR64 -> {
                    if (!FloatImage.restore(cpu, read(cpu, address))) {
                        throw new Trap(Trap.Cause.GENERAL_PROTECTION);
                    }
                }
                case Mnemonic.FNSTENV, Mnemonic.FNSAVE -> saveX87(cpu, address);
                default -> restoreX87(cpu, address);
            }
            return next;
        }

        private int environmentBytes() {
            return mnemonic == Mnemonic.FNSAVE || mnemonic == Mnemonic.FRSTOR
                    ? bytes - X87.COUNT * X87Images.REGISTER_BYTES
                    : bytes;
        }

        private void saveX87(Cpu cpu, long address) {
            byte[] saved = new byte[bytes];
            ByteBuffer image = ByteBuffer.wrap(saved).order(ByteOrder.LITTLE_ENDIAN);
            X87Images.saveEnvironment(cpu.x87, image, environmentBytes() / X87Images.ENVIRONMENT_FIELDS);
            if (mnemonic == Mnemonic.FNSAVE) {
                X87Images.saveRegisters(cpu.x87, image, environmentBytes(), X87Images.REGISTER_BYTES);
            }
            write(cpu, address, saved, bytes);
            if (mnemonic == Mnemonic.FNSAVE) {
                cpu.x87.initialise();
            } else {
                cpu.x87.setControlWord(cpu.x87.controlWord() | Exceptions.ALL);
            }
        }

        private void restoreX87(Cpu cpu, long address) {
            ByteBuffer image = ByteBuffer.wrap(read(cpu, address)).order(ByteOrder.LITTLE_ENDIAN);
            X87Images.restoreEnvironment(cpu.x87, image, environmentBytes() / X87Images.ENVIRONMENT_FIELDS);
            if (mnemonic == Mnemonic.FRSTOR) {
                X87Images.restoreRegisters(cpu.x87, image, environmentBytes(), X87Images.REGISTER_BYTES);
            }
            cpu.noteFloatControl();
        }

        private byte[] read(Cpu cpu, long address) {
            cpu.reach(address, bytes, false);
            byte[] image = new byte[bytes];
            RawMemory.UNSAFE.copyMemory(null, address, image, Unsafe.ARRAY_BYTE_BASE_OFFSET, bytes);
            return image;
        }

        private void write(Cpu cpu, long address, byte[] image, int used) {
            cpu.reach(address, bytes, true);
            RawMemory.UNSAFE.copyMemory(image, Unsafe.ARRAY_BYTE_BASE_OFFSET, null, address, used);
        }
    }

    private FloatControl() {}

    static boolean lift(Operands x) {
        Emitter out = x.out;
        switch (x.mnemonic()) {
            case Mnemonic.STMXCSR, Mnemonic.FNSTCW, Mnemonic.FNSTSW ->
                x.write(0, x.narrow(out.helper(READ_WORD, out.i64(x.mnemonic()), out.i64(0))));
            case Mnemonic.LDMXCSR -> {
                Instr bits = out.load(Cell.I32, x.address());
                out.require(out.op(Op.LE_U, bits, Sse.DEFINED), Trap.Cause.GENERAL_PROTECTION.raise);
                callOut(x, SET_MXCSR, x.wide(bits));
            }
            case Mnemonic.FLDCW -> {
                await(out);
                callOut(x, SET_CONTROL, x.wide(x.read(0)));
            }
            case Mnemonic.FXSAVE, Mnemonic.FXSAVE64, Mnemonic.FXRSTOR, Mnemonic.FXRSTOR64 -> {
                out.require(out.not(x.isSet(x.address(), FXSAVE_ALIGNMENT - 1)), Trap.Cause.GENERAL_PROTECTION.raise);
                transfer(x);
            }
            case Mnemonic.FNSTENV, Mnemonic.FNSAVE -> transfer(x);
            case Mnemonic.FLDENV, Mnemonic.FRSTOR -> {
                await(out);
                transfer(x);
            }
            case Mnemonic.WAIT -> await(out);
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Reports an unmasked exception that an earlier x87 instruction has left, as every waiting instruction first does. */
    static void await(Emitter out) {
        if (out.isWary()) {
            out.require(out.op(Op.EQ, out.helper(PENDING, out.i64(0), out.i64(0)), 0), Trap.Cause.X87_ERROR.raise);
        }
    }

    private static void transfer(Operands x) {
        callOut(x, new Transfer(x.mnemonic(), x.size(0)), x.address());
    }

    private static void callOut(Operands x, Probe probe, Instr operand) {
        x.out.callOut(probe, operand, x.out.i64(x.instruction.getNextIP()));
    }
}
