package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import dev.heterodyne.x86.cpu.FloatImage;
import dev.heterodyne.x86.cpu.Rflags;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** States to start from: random, but steered so that an instruction mostly has something to do. */
final class RandomStates {
    private static final byte[] POOL = pool();

    /** The trap, nested-task and alignment-check flags, which we do not have. */
    private static final long ABSENT_FLAGS = 1 << 8 | 1 << 14 | 1 << 18;

    private final Dice dice;

    RandomStates(Dice dice) {
        this.dice = dice;
    }

    private static byte[] pool() {
        Dice dice = new Dice(Comparison.SEED);
        ByteBuffer pool = ByteBuffer.allocate(16 * Layout.DATA_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        while (pool.hasRemaining()) {
            pool.putLong(dice.lanes());
        }
        return pool.array();
    }

    /** Exceptions are masked, and the x87's stack is empty though its registers are not zero. */
    State any() {
        int from = Long.BYTES * dice.below((POOL.length - State.BYTES) / Long.BYTES);
        State state = new State(Arrays.copyOfRange(POOL, from, from + State.BYTES));
        state.bytes.put(0, FloatImage.initial(), 0, State.st(0));
        state.set(
                State.RFLAGS,
                Rflags.ALWAYS_SET
                        | (dice.random.nextLong() & (Rflags.ARITHMETIC | (dice.oneIn(2) ? Rflags.OTHERS : 0))));
        state.set(State.RIP, Layout.ENTRY);
        return state;
    }

    State suiting(Instruction instruction) {
        State state = any();
        chooseRegisters(instruction, state);
        if (instruction.isStackInstruction()) {
            boolean frames = instruction.getMnemonic() == Mnemonic.ENTER;
            // Processors differ in how much of a frame they write before they fault.
            state.setRegister(
                    Register.RSP,
                    frames ? Layout.DATA + Layout.PAGE + dice.below(300) : dice.address(8, dice.among(1, 8)));
            state.setRegister(Register.RBP, frames ? Layout.DATA + Layout.PAGE + dice.below(600) : dice.address(8, 1));
        }
        if (instruction.isStringInstruction()) {
            aimString(instruction, state);
        } else if (instruction.hasOpKind(OpKind.MEMORY)) {
            aim(instruction, state);
        } else if (instruction.hasOpKind(OpKind.MEMORY_SEG_RDI) || instruction.hasOpKind(OpKind.MEMORY_SEG_EDI)) {
            // Whether the bytes that a mask leaves out can fault is left open.
            long offset =
                    Layout.DATA + dice.below(Layout.DATA_BYTES - 16) - Layout.baseOf(instruction.getSegmentPrefix());
            state.setRegister(instruction.hasOpKind(OpKind.MEMORY_SEG_RDI) ? Register.RDI : Register.EDI, offset);
        }
        relateOperands(instruction, state);
        steer(instruction, state);
        FloatCases.prepare(instruction, state, dice);
        return state;
    }

    private void chooseRegisters(Instruction instruction, State state) {
        for (int i = 0; i < instruction.getOpCount(); i++) {
            if (instruction.getOpKind(i) == OpKind.REGISTER && Register.isGPR(instruction.getOpRegister(i))) {
                state.setRegister(instruction.getOpRegister(i), dice.number(Byte.SIZE * State.sizeOf(instruction, i)));
            }
        }
    }

    /** Sets the base, or else the index, so that the memory operand lies where it is wanted. */
    private void aim(Instruction instruction, State state) {
        int base = instruction.getMemoryBase();
        int index = instruction.getMemoryIndex();
        int register = Register.isGPR(base) ? base : index;
        if (register != Register.NONE) {
            state.setRegister(register, 0);
            long lacking = RandomInstructions.addressFor(instruction, dice) - state.addressOf(instruction);
            int weight = (register == base ? 1 : 0) + (register == index ? instruction.getMemoryIndexScale() : 0);
            state.setRegister(register, (Register.isGPR32(register) ? (int) lacking : lacking) / weight);
        }
        int size = MemorySize.getSize(instruction.getMemorySize());
        if (size > 0 && size <= Long.BYTES && dice.oneIn(2)) {
            state.set(State.placeOf(state.addressOf(instruction), size), size, dice.number(Byte.SIZE * size));
        }
    }

    private void aimString(Instruction instruction, State state) {
        boolean narrow = instruction.hasOpKind(OpKind.MEMORY_SEG_ESI) || instruction.hasOpKind(OpKind.MEMORY_ESEDI);
        int size = MemorySize.getSize(instruction.getMemorySize());
        long source = dice.address(size, 1);
        long destination = dice.oneIn(3) ? source + dice.between(-20, 20) : dice.address(size, 1);
        state.setRegister(narrow ? Register.ESI : Register.RSI, source - Layout.baseOf(instruction.getSegmentPrefix()));
        state.setRegister(narrow ? Register.EDI : Register.RDI, destination);
        state.setRegister(narrow ? Register.ECX : Register.RCX, dice.below(dice.among(3, 40, 40, 6000 / size)));
        // A run of equal elements, for comparisons to get past.
        for (int i = dice.below(30), at = -i * size; at <= i * size; at += size) {
            state.set(State.placeOf(source + at, size), size, state.register(Register.RAX));
            state.set(State.placeOf(destination + at, size), size, state.register(Register.RAX));
        }
        if (dice.oneIn(2)) {
            state.set(State.placeOf(destination, size), size, dice.lanes());
        }
    }

    /** At times makes the first operand the second, but for a few bytes. */
    private void relateOperands(Instruction instruction, State state) {
        if (instruction.getOpCount() < 2 || RandomInstructions.isLocked(instruction) || !dice.oneIn(4)) {
            return;
        }
        int changed = instruction.getOpKind(1) == OpKind.MEMORY ? 1 : 0;
        int to = state.placeOf(instruction, changed);
        int from = state.placeOf(instruction, 1 - changed);
        int kind = instruction.getOp1Kind();
        if (to >= 0 && from >= 0) {
            for (int i = Math.min(State.sizeOf(instruction, 0), State.sizeOf(instruction, 1)) - 1; i >= 0; i--) {
                state.set(to + i, 1, state.get(from + i, 1) + (dice.oneIn(8) ? dice.between(-1, 1) : 0));
            }
        } else if (kind >= OpKind.IMMEDIATE8 && kind <= OpKind.IMMEDIATE32TO64) {
            setOperand(instruction, 0, state, instruction.getImmediate(1) + dice.between(-1, 1));
        }
    }

    private static void setOperand(Instruction instruction, int operand, State state, long value) {
        state.set(state.placeOf(instruction, operand), State.sizeOf(instruction, operand), value);
    }

    private void steer(Instruction instruction, State state) {
        if (instruction.isJmpNearIndirect() || instruction.isCallNearIndirect()) {
            // Its upper bytes are zeros, so a target that is read across the end of the data is canonical too.
            long target = dice.oneIn(8) ? Layout.DATA : RandomInstructions.landing(dice);
            if (instruction.hasOpKind(OpKind.MEMORY)) {
                state.store(state.addressOf(instruction), target);
            } else {
                setOperand(instruction, 0, state, target);
            }
        } else if (instruction.isLoop() || instruction.isLoopcc() || instruction.isJcxShort()) {
            state.setRegister(dice.among(Register.RCX, Register.ECX), dice.below(3));
        }
        switch (instruction.getMnemonic()) {
            case Mnemonic.RET -> state.store(state.register(Register.RSP), RandomInstructions.landing(dice));
            case Mnemonic.POPF, Mnemonic.POPFQ ->
                state.store(state.register(Register.RSP), dice.lanes() & ~ABSENT_FLAGS);
            case Mnemonic.BT, Mnemonic.BTC, Mnemonic.BTR, Mnemonic.BTS -> {
                if (instruction.getOp1Kind() == OpKind.REGISTER
                        && instruction.getOp0Kind() == OpKind.MEMORY
                        && !isInAddress(instruction, instruction.getOp1Register())) {
                    setOperand(instruction, 1, state, dice.between(-4000, 4000));
                }
            }
            case Mnemonic.SHL,
                    Mnemonic.SAL,
                    Mnemonic.SHR,
                    Mnemonic.SAR,
                    Mnemonic.ROL,
                    Mnemonic.ROR,
                    Mnemonic.RCL,
                    Mnemonic.RCR,
                    Mnemonic.SHLD,
                    Mnemonic.SHRD -> {
                if (dice.oneIn(2) && !isInAddress(instruction, Register.CL)) {
                    state.setRegister(Register.CL, dice.among(0, 1, 8, 9, 16, 17, 32, 64) - dice.below(4) / 3);
                }
            }
            case Mnemonic.PSLLW,
                    Mnemonic.PSLLD,
                    Mnemonic.PSLLQ,
                    Mnemonic.PSRLW,
                    Mnemonic.PSRLD,
                    Mnemonic.PSRLQ,
                    Mnemonic.PSRAW,
                    Mnemonic.PSRAD -> {
                if (!dice.oneIn(5)) {
                    setOperand(
                            instruction,
                            1,
                            state,
                            dice.below(dice.among(18, 34, 66)) + (dice.oneIn(10) ? 1L << 32 : 0));
                }
            }
            case Mnemonic.DIV, Mnemonic.IDIV -> chooseDividend(instruction, state);
            case Mnemonic.CMPXCHG, Mnemonic.CMPXCHG8B -> {
                boolean pair = instruction.getMnemonic() == Mnemonic.CMPXCHG8B;
                if (dice.oneIn(2)) {
                    setOperand(
                            instruction,
                            0,
                            state,
                            pair
                                    ? state.register(Register.EDX) << 32 | state.register(Register.EAX)
                                    : state.register(Register.RAX));
                }
            }
            default -> {}
        }
    }

    private static boolean isInAddress(Instruction instruction, int register) {
        int whole = Register.getFullRegister(register);
        return whole == Register.getFullRegister(instruction.getMemoryBase())
                || whole == Register.getFullRegister(instruction.getMemoryIndex());
    }

    /** Most dividends overflow, so this makes one from a quotient, which at times is just too large. */
    private void chooseDividend(Instruction instruction, State state) {
        int size = State.sizeOf(instruction, 0);
        int bits = Byte.SIZE * size;
        boolean signed = instruction.getMnemonic() == Mnemonic.IDIV;
        BigInteger divisor = extended(state.get(state.placeOf(instruction, 0), size), bits, signed);
        BigInteger dividend = dice.oneIn(3)
                ? extended(dice.number(bits), bits, signed)
                : divisor.multiply(extended(dice.number(bits), bits, signed).add(BigInteger.valueOf(dice.below(2))))
                        .add(BigInteger.valueOf(dice.between(-1, 1)));
        state.set(State.general(0), size, dividend.longValue());
        state.set(
                state.placeOf(size == 1 ? Register.AH : Register.RDX),
                size,
                dividend.shiftRight(bits).longValue());
    }

    private static BigInteger extended(long value, int bits, boolean signed) {
        BigInteger number = BigInteger.valueOf(value << -bits >> -bits);
        return signed ? number : number.mod(BigInteger.ONE.shiftLeft(bits));
    }
}
