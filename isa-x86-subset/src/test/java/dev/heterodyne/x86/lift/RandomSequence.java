package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Code;
import com.github.icedland.iced.x86.ICRegister;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Register;
import dev.heterodyne.x86.cpu.Rflags;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;

/**
 * A short program with branches, loops and calls. It always ends, and never reads a flag that may be undefined. Its own
 * registers are r11 and r12 for indirect jumps, and r15 for a loop's count. Any piece of it may stand at any address.
 */
final class RandomSequence {
    private static final int JUMP_BYTES = 5;

    final byte[] program;

    /** In the form of RFLAGS, the flags that are defined after what has been written so far. */
    int defined = Rflags.ARITHMETIC;

    private final Dice dice;
    private final SequenceInstructions instructions;
    private boolean inLoop;
    private boolean inCall;
    private int budget;

    RandomSequence(Dice dice, SequenceInstructions.Theme theme) {
        this.dice = dice;
        instructions = new SequenceInstructions(dice, theme);
        budget = dice.between(6, 30);
        program = block(budget);
    }

    /** Each part is bytes, hexadecimal digits, or a 32-bit number. */
    private static byte[] join(Object... parts) {
        ByteBuffer code = ByteBuffer.allocate(Layout.CODE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (Object part : parts) {
            switch (part) {
                case Integer number -> code.putInt(number);
                case String digits -> code.put(HexFormat.of().parseHex(digits));
                default -> code.put((byte[]) part);
            }
        }
        return Arrays.copyOf(code.array(), code.position());
    }

    private byte[] block(int most) {
        byte[] code = {};
        for (int i = 0; i < most && budget > 0; i++) {
            budget--;
            code = join(code, piece());
        }
        return code;
    }

    private byte[] piece() {
        return switch (dice.below(30)) {
            case 0, 1, 2 -> choice(false);
            case 3 -> choice(dice.oneIn(2));
            case 4, 5 -> inLoop ? plain() : loop();
            case 6 -> inCall ? plain() : call();
            // lea r13, [r13 + step]
            case 7 -> join("4d8dad", 16 * dice.between(-2, 2));
            // lea rsi, [r13 + offset]; lea rdi, [r13 + offset]; mov ecx, count
            case 8 ->
                dice.oneIn(2)
                        ? plain()
                        : join(
                                "498db5",
                                dice.below(32),
                                "498dbd",
                                dice.below(32),
                                "b9",
                                dice.below(8),
                                instructions.string());
            case 9, 10 -> constant();
            default -> plain();
        };
    }

    private byte[] constant() {
        return Assembly.encode(
                Instruction.create(
                        Code.MOV_R64_IMM64,
                        new ICRegister(Register.RAX + instructions.registerNumber()),
                        dice.number(dice.among(8, 16, 32, 64))),
                Layout.ENTRY);
    }

    private boolean mayRun(Instruction instruction) {
        return (Undefined.asRflags(instruction.getRflagsRead()) & ~defined) == 0
                && !(inCall && instruction.isStackInstruction());
    }

    private byte[] plain() {
        while (true) {
            byte[] bytes = instructions.any();
            Instruction instruction = Assembly.decode(bytes).getFirst();
            if (mayRun(instruction)) {
                boolean mayStandStill = Undefined.isShift(instruction) && Undefined.countOf(instruction, 0) == 0;
                defined |= mayStandStill ? 0 : Undefined.asRflags(instruction.getRflagsModified());
                defined &= ~Undefined.flags(instruction, -1);
                return bytes;
            }
        }
    }

    /** Runs one of two blocks, by a conditional jump or by an indirect one. */
    private byte[] choice(boolean indirect) {
        String condition = Integer.toHexString(dice.below(16));
        if (!mayRun(Assembly.decode(join("0f8" + condition, 0)).getFirst())) {
            return plain();
        }
        int before = defined;
        byte[] first = block(dice.between(1, 4));
        int afterFirst = defined;
        defined = before;
        byte[] second = block(dice.below(2) * dice.between(1, 4));
        defined &= afterFirst;
        byte[] skipped = second.length == 0 ? first : join(first, "e9", second.length);
        // lea r11, [second]; lea r12, [first]; cmovcc r12, r11; jmp r12
        byte[] test = indirect
                ? join("4c8d1d", 14 + skipped.length, "4c8d25", 7, "4d0f4" + condition + "e3", "41ffe4")
                : join("0f8" + condition, skipped.length);
        return join(test, skipped, second);
    }

    /** The body may read flags that come round from its end. The carry even survives the counting. */
    private byte[] loop() {
        inLoop = true;
        boolean keepsCarry = dice.oneIn(2);
        defined &= keepsCarry && dice.oneIn(2) ? ~Rflags.CF : -1;
        int assumed = defined;
        int allowed = budget;
        byte[] body;
        do {
            defined = assumed;
            budget = allowed;
            // dec r15d, or sub r15d, 1
            body = join(block(dice.between(2, 8)), keepsCarry ? "41ffcf" : "4183ef01");
            defined |= Rflags.ARITHMETIC & ~(keepsCarry ? Rflags.CF : 0);
        } while ((assumed & ~defined) != 0);
        inLoop = false;
        // mov r15d, count; the body; jnz
        return join("41bf", dice.between(1, 5), body, "0f85", -body.length - 6);
    }

    private byte[] call() {
        inCall = true;
        byte[] callee = join(block(dice.between(1, 4)), "c3");
        inCall = false;
        // call callee; jmp past it
        return join("e8", JUMP_BYTES, "e9", callee.length, callee);
    }

    /** The pointer is at times near an end of the data, so that some access on the way faults. It is far from the stack. */
    State start() {
        State state = new RandomStates(dice).any();
        long pointer = dice.oneIn(10)
                ? Layout.DATA_END - dice.below(96)
                : dice.oneIn(16) ? Layout.DATA + dice.below(96) : Layout.DATA + Layout.PAGE + dice.between(-64, 64);
        state.setRegister(Register.R13, pointer & -16);
        state.setRegister(Register.R14, 16L * dice.between(-2, 2));
        state.setRegister(Register.RSP, Layout.DATA + Layout.PAGE / 2);
        if (dice.oneIn(4)) {
            state.setRegister(Register.RCX, state.register(Register.RAX));
        }
        if (dice.oneIn(2)) {
            FloatCases.prepareSequence(state, dice);
        }
        return state;
    }
}
