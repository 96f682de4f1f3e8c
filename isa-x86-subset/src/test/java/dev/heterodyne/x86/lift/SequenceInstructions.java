package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Code;
import com.github.icedland.iced.x86.CpuidFeature;
import com.github.icedland.iced.x86.FlowControl;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemorySize;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Instructions that can follow one another blindly. They share a few registers, so that each feeds the next, and reach
 * memory through registers that they never write: rsp, the pointer r13 and the index r14.
 */
final class SequenceInstructions extends RandomInstructions {
    /** Which instructions join the integer ones. */
    enum Theme {
        INTEGER,
        SSE,
        ALL
    }

    /** These need registers or memory to be set up for them, or a shadow stack. */
    private static final Pattern FUSSY = Pattern.compile("(ENTER|LEAVE|POPF|XLAT|MASKMOV|LDMXCSR|.*SSP|WRSS).*");

    /** What regions are best at folding. */
    private static final Pattern COMMON =
            Pattern.compile("(MOV|MOVZX|MOVSX|LEA|ADD|SUB|CMP|TEST|AND|OR|XOR|INC|DEC|NEG|ADC|SBB|SHL|SHR|SAR)_.*");

    private static final List<List<Form>> USUAL =
            byMnemonic(form -> COMMON.matcher(form.name()).matches());
    private static final Map<Theme, List<List<Form>>> THEMED = Arrays.stream(Theme.values())
            .collect(Collectors.toMap(theme -> theme, theme -> byMnemonic(form -> themeOf(form) == theme)));
    private static final List<Form> STRINGS = Form.ALL.stream()
            .filter(form ->
                    Code.isStringInstruction(form.code()) && !form.info().isInputOutput())
            .toList();

    private final Theme theme;
    private final int[] registers;

    SequenceInstructions(Dice dice, Theme theme) {
        super(dice);
        this.theme = theme;
        registers = Arrays.copyOf(new int[] {0, 1, 2, 8, 3, 6}, dice.between(2, 6));
    }

    private static Theme themeOf(Form form) {
        int[] features = Code.cpuidFeatures(form.code());
        return switch (features[0]) {
            case CpuidFeature.MMX, CpuidFeature.FPU, CpuidFeature.FPU287, CpuidFeature.FPU387 -> Theme.ALL;
            case CpuidFeature.SSE, CpuidFeature.SSE2 -> form.name().matches(".*_MM.*") ? Theme.ALL : Theme.SSE;
            default -> Theme.INTEGER;
        };
    }

    private static List<List<Form>> byMnemonic(Predicate<Form> wanted) {
        return List.copyOf(Form.ALL.stream()
                .filter(form -> form.isComparable()
                        && Code.flowControl(form.code()) == FlowControl.NEXT
                        && !Code.isStringInstruction(form.code())
                        && !FUSSY.matcher(form.name()).matches())
                .filter(wanted)
                .collect(Collectors.groupingBy(form -> form.info().getMnemonic(), TreeMap::new, Collectors.toList()))
                .values());
    }

    /** One with a defined result, whatever it starts from. */
    byte[] any() {
        while (true) {
            List<List<Form>> forms = theme != Theme.INTEGER && !dice.oneIn(4)
                    ? THEMED.get(dice.oneIn(4) ? Theme.SSE : theme)
                    : dice.oneIn(2) ? USUAL : THEMED.get(Theme.INTEGER);
            byte[] bytes = of(dice.among(dice.among(forms)), Layout.ENTRY, dice.oneIn(3));
            Instruction instruction = Assembly.decode(bytes).getFirst();
            int mnemonic = instruction.getMnemonic();
            boolean strays = mnemonic >= Mnemonic.BT
                    && mnemonic <= Mnemonic.BTS
                    && instruction.hasOpKind(OpKind.MEMORY)
                    && instruction.getOp1Kind() == OpKind.REGISTER;
            boolean mostlyFaults = mnemonic == Mnemonic.DIV || mnemonic == Mnemonic.IDIV;
            if (!strays
                    && (!mostlyFaults || dice.oneIn(3))
                    && !Undefined.isResult(instruction, -1)
                    && FloatCases.isExact(instruction)) {
                return bytes;
            }
        }
    }

    byte[] string() {
        while (true) {
            byte[] bytes = of(dice.among(STRINGS), Layout.ENTRY, true);
            if (!Assembly.decode(bytes).getFirst().hasSegmentPrefix()) {
                return bytes;
            }
        }
    }

    @Override
    int registerNumber() {
        return dice.among(registers);
    }

    @Override
    void chooseMemory(Instruction instruction, boolean absolute, boolean narrow) {
        int size = Math.max(1, MemorySize.getSize(instruction.getMemorySize()));
        boolean aligned = size >= 16 || isLocked(instruction) || dice.oneIn(2);
        long displacement = dice.between(-40, 40) & (aligned ? -Integer.highestOneBit(size) : -1);
        instruction.setMemoryDisplSize(1);
        if (instruction.getMnemonic() == Mnemonic.LEA) {
            instruction.setMemoryBase((narrow ? Register.EAX : Register.RAX) + registerNumber());
            instruction.setMemoryIndex((narrow ? Register.EAX : Register.RAX) + registerNumber());
            instruction.setMemoryIndexScale(dice.among(1, 2, 4, 8));
        } else if (absolute || dice.oneIn(6)) {
            instruction.setSegmentPrefix(dice.among(Register.NONE, Register.FS));
            instruction.setMemoryDisplSize(8);
            displacement += Layout.DATA + Layout.PAGE - Layout.baseOf(instruction.getSegmentPrefix());
        } else if (!aligned && dice.oneIn(3)) {
            instruction.setMemoryBase(Register.RSP);
            // Above it may lie a return address.
            displacement = -size - Math.abs(displacement);
        } else {
            instruction.setMemoryBase(Register.R13);
            instruction.setMemoryIndex(dice.oneIn(4) ? Register.R14 : Register.NONE);
        }
        instruction.setMemoryDisplacement64(displacement);
    }
}
