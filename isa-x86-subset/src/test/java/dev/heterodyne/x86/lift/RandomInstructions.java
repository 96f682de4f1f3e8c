package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import com.github.icedland.iced.x86.info.OpCodeInfo;
import com.github.icedland.iced.x86.info.OpCodeOperandKind;

/** Gives forms random operands and prefixes. */
class RandomInstructions {
    final Dice dice;

    RandomInstructions(Dice dice) {
        this.dice = dice;
    }

    /** The bytes of an instruction that is to stand at an address. Where an operand can be memory, it is if asked for. */
    final byte[] of(Form form, long address, boolean inMemory) {
        for (int attempt = 0; attempt < 1000; attempt++) {
            byte[] bytes = Assembly.encode(choose(form.info(), inMemory), address);
            if (bytes != null) {
                return bytes;
            }
        }
        throw new IllegalStateException("cannot encode " + form.name());
    }

    /** The number of a general or xmm register. */
    int registerNumber() {
        return dice.below(16);
    }

    private Instruction choose(OpCodeInfo form, boolean inMemory) {
        Instruction instruction = new Instruction();
        instruction.setCode(form.getCode());
        boolean narrow = dice.oneIn(6);
        for (int i = 0; i < form.getOpCount(); i++) {
            int kind = form.getOpKind(i);
            boolean either = kind >= OpCodeOperandKind.R8_OR_MEM && kind <= OpCodeOperandKind.XMM_OR_MEM;
            int register = either && inMemory ? Register.NONE : registerFor(kind, instruction, i);
            if (register != Register.NONE) {
                instruction.setOpKind(i, OpKind.REGISTER);
                instruction.setOpRegister(i, register);
            } else if (either || kind == OpCodeOperandKind.MEM || kind == OpCodeOperandKind.MEM_OFFS) {
                instruction.setOpKind(i, OpKind.MEMORY);
                instruction.setLockPrefix(i == 0 && form.canUseLockPrefix() && dice.oneIn(3));
                chooseMemory(instruction, kind == OpCodeOperandKind.MEM_OFFS, narrow);
            } else {
                chooseOther(instruction, i, kind, narrow);
            }
        }
        if (instruction.isStringInstruction() && !dice.oneIn(3)) {
            instruction.setRepnePrefix(form.canUseRepnePrefix() && dice.oneIn(2));
            instruction.setRepePrefix(!instruction.getRepnePrefix());
        }
        if (form.canUseBndPrefix()) {
            // Compilers put these before branches, as bnd and in rep ret. They mean nothing here.
            instruction.setRepnePrefix(dice.oneIn(6));
            instruction.setRepePrefix(!instruction.getRepnePrefix() && dice.oneIn(6));
        }
        if (form.getMnemonic() == Mnemonic.ENTER) {
            instruction.setImmediate16((short) dice.below(600));
        } else if (form.getMnemonic() == Mnemonic.INT) {
            // Linux lets a program use a few vectors.
            instruction.setImmediate8((byte) dice.between(5, 0x7f));
        }
        return instruction;
    }

    private int registerFor(int kind, Instruction instruction, int operand) {
        int register = switch (kind) {
            case OpCodeOperandKind.R8_OR_MEM, OpCodeOperandKind.R8_REG, OpCodeOperandKind.R8_OPCODE -> {
                int number = registerNumber();
                yield Register.AL + number + (number >= 4 || dice.oneIn(2) ? 4 : 0);
            }
            case OpCodeOperandKind.R16_OR_MEM,
                    OpCodeOperandKind.R16_REG,
                    OpCodeOperandKind.R16_REG_MEM,
                    OpCodeOperandKind.R16_RM,
                    OpCodeOperandKind.R16_OPCODE -> Register.AX + registerNumber();
            case OpCodeOperandKind.R32_OR_MEM,
                    OpCodeOperandKind.R32_REG,
                    OpCodeOperandKind.R32_REG_MEM,
                    OpCodeOperandKind.R32_RM,
                    OpCodeOperandKind.R32_OPCODE -> Register.EAX + registerNumber();
            case OpCodeOperandKind.R64_OR_MEM,
                    OpCodeOperandKind.R64_REG,
                    OpCodeOperandKind.R64_REG_MEM,
                    OpCodeOperandKind.R64_RM,
                    OpCodeOperandKind.R64_OPCODE -> Register.RAX + registerNumber();
            case OpCodeOperandKind.XMM_OR_MEM, OpCodeOperandKind.XMM_REG, OpCodeOperandKind.XMM_RM ->
                Register.XMM0 + registerNumber();
            case OpCodeOperandKind.MM_OR_MEM, OpCodeOperandKind.MM_REG, OpCodeOperandKind.MM_RM ->
                Register.MM0 + registerNumber() % 8;
            case OpCodeOperandKind.STI_OPCODE -> Register.ST0 + dice.below(8);
            case OpCodeOperandKind.SEG_REG ->
                dice.among(
                        Register.ES,
                        Register.SS,
                        Register.DS,
                        Register.FS,
                        Register.GS,
                        operand == 0 ? Register.DS : Register.CS);
            case OpCodeOperandKind.ST0 -> Register.ST0;
            case OpCodeOperandKind.FS -> Register.FS;
            case OpCodeOperandKind.GS -> Register.GS;
            case OpCodeOperandKind.AL -> Register.AL;
            case OpCodeOperandKind.CL -> Register.CL;
            case OpCodeOperandKind.AX -> Register.AX;
            case OpCodeOperandKind.DX -> Register.DX;
            case OpCodeOperandKind.EAX -> Register.EAX;
            case OpCodeOperandKind.RAX -> Register.RAX;
            default -> Register.NONE;
        };
        // One register twice is an idiom, which may fold.
        int first = instruction.getOp0Register();
        boolean twice = operand == 1
                && kind < OpCodeOperandKind.ES
                && Register.getBaseRegister(first) == Register.getBaseRegister(register)
                && dice.oneIn(8);
        return twice ? first : register;
    }

    private void chooseOther(Instruction instruction, int operand, int kind, boolean narrow) {
        int actual = switch (kind) {
            case OpCodeOperandKind.IMM8, OpCodeOperandKind.IMM8_CONST_1 ->
                instruction.getMnemonic() == Mnemonic.ENTER ? OpKind.IMMEDIATE8_2ND : OpKind.IMMEDIATE8;
            case OpCodeOperandKind.IMM8SEX16 -> OpKind.IMMEDIATE8TO16;
            case OpCodeOperandKind.IMM8SEX32 -> OpKind.IMMEDIATE8TO32;
            case OpCodeOperandKind.IMM8SEX64 -> OpKind.IMMEDIATE8TO64;
            case OpCodeOperandKind.IMM16 -> OpKind.IMMEDIATE16;
            case OpCodeOperandKind.IMM32 -> OpKind.IMMEDIATE32;
            case OpCodeOperandKind.IMM32SEX64 -> OpKind.IMMEDIATE32TO64;
            case OpCodeOperandKind.IMM64 -> OpKind.IMMEDIATE64;
            case OpCodeOperandKind.SEG_RSI -> narrow ? OpKind.MEMORY_SEG_ESI : OpKind.MEMORY_SEG_RSI;
            case OpCodeOperandKind.SEG_RDI -> narrow ? OpKind.MEMORY_SEG_EDI : OpKind.MEMORY_SEG_RDI;
            case OpCodeOperandKind.ES_RDI -> narrow ? OpKind.MEMORY_ESEDI : OpKind.MEMORY_ESRDI;
            case OpCodeOperandKind.SEG_RBX_AL -> OpKind.MEMORY;
            case OpCodeOperandKind.BR64_1, OpCodeOperandKind.BR64_4 -> OpKind.NEAR_BRANCH64;
            default -> throw new IllegalArgumentException("operand kind " + kind);
        };
        instruction.setOpKind(operand, actual);
        if (actual == OpKind.NEAR_BRANCH64) {
            instruction.setNearBranch64(landing(dice));
        } else if (actual >= OpKind.MEMORY_SEG_SI) {
            chooseSegment(instruction);
            instruction.setMemoryBase(actual != OpKind.MEMORY ? Register.NONE : narrow ? Register.EBX : Register.RBX);
            instruction.setMemoryIndex(actual != OpKind.MEMORY ? Register.NONE : Register.AL);
        } else if (kind == OpCodeOperandKind.IMM8) {
            // Most are counts.
            instruction.setImmediate(operand, dice.oneIn(2) ? dice.below(dice.among(4, 18, 66)) : dice.number(8));
        } else {
            int bits = kind == OpCodeOperandKind.IMM64
                    ? 64
                    : kind > OpCodeOperandKind.IMM16 ? 32 : kind == OpCodeOperandKind.IMM16 ? 16 : 8;
            instruction.setImmediate(operand, kind == OpCodeOperandKind.IMM8_CONST_1 ? 1 : dice.number(bits));
        }
    }

    /** An {@code int3} before or after a program of one instruction. */
    static long landing(Dice dice) {
        return Layout.ENTRY + (dice.oneIn(2) ? dice.between(-32, -1) : dice.between(16, 100));
    }

    private void chooseSegment(Instruction instruction) {
        instruction.setSegmentPrefix(
                dice.oneIn(4)
                        ? dice.among(Register.FS, Register.FS, Register.GS, Register.CS, Register.DS)
                        : Register.NONE);
    }

    static boolean isLocked(Instruction instruction) {
        return instruction.getLockPrefix() || instruction.getMnemonic() == Mnemonic.XCHG;
    }

    /** An address for a memory operand, mostly an aligned one if it has to be. */
    static long addressFor(Instruction instruction, Dice dice) {
        int size = Math.max(1, MemorySize.getSize(instruction.getMemorySize()));
        long address =
                dice.address(size, dice.oneIn(size >= 16 ? 8 : 2) ? 1 : Math.min(16, Integer.highestOneBit(size)));
        // Linux punishes a locked access that spans two cache lines, as a test of a distant bit might.
        boolean risky = address % 64 + size > 64
                || (instruction.getMnemonic() >= Mnemonic.BT && instruction.getMnemonic() <= Mnemonic.BTS);
        return isLocked(instruction) && risky ? address & -size : address;
    }

    /** With a base, any address can be reached by the right state. Without, the displacement is the address or near it. */
    void chooseMemory(Instruction instruction, boolean absolute, boolean narrow) {
        chooseSegment(instruction);
        int first = narrow ? Register.EAX : Register.RAX;
        int shape = absolute ? 0 : dice.below(10);
        long displacement = addressFor(instruction, dice) - Layout.baseOf(instruction.getSegmentPrefix());
        int bytes = narrow ? 4 : 8;
        if (shape == 1) {
            instruction.setMemoryBase(narrow ? Register.EIP : Register.RIP);
        } else if (shape > 2) {
            instruction.setMemoryBase(first + dice.below(16));
            boolean onStack = instruction.getMemoryBase() == first + 4;
            displacement = dice.oneIn(4) ? 0 : onStack || dice.oneIn(2) ? (byte) dice.number(8) : (int) dice.number(32);
            bytes = displacement == 0 ? 0 : 1;
        }
        int index = first + dice.below(16);
        boolean exact = shape != 2 && index != instruction.getMemoryBase();
        if ((shape == 2 || shape > 6) && (exact || !isLocked(instruction))) {
            instruction.setMemoryIndex(index);
            instruction.setMemoryIndexScale(dice.among(1, 2, 4, 8));
        }
        instruction.setMemoryDisplacement64(displacement);
        instruction.setMemoryDisplSize(bytes);
    }
}
