package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Code;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.info.OpCodeInfo;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** One of iced-x86's codes: an opcode, with the kinds and sizes of its operands. */
record Form(String name, int code) {
    private static final String SEGMENTS =
            "there are no descriptor tables, and 64-bit programs have no use for other segments";

    /** By name, the forms that CPUID admits and that raise an invalid-opcode exception all the same, with the reason. */
    private static final Map<Pattern, String> DECLINED = Map.of(
            Pattern.compile("MOV_SREG_.*|POP[WQ]_[FG]S|L[FGS]S_.*"), SEGMENTS,
            Pattern.compile("(CALL|JMP)_M16(16|32|64)|RETF[WDQ].*|IRET[WDQ]"), SEGMENTS,
            Pattern.compile("(LAR|LSL|VERR|VERW|SLDT|STR|SGDT|SIDT|SMSW)_.*"), SEGMENTS,
            Pattern.compile("INT1"), "only hardware debuggers use it");

    /** The forms that another test covers, since the host's answer is not to be ours. */
    private static final Pattern OUR_OWN = Pattern.compile("CPUID|RDTSC|SYSCALL");

    /** The forms that AMD's processors refuse, and that Intel's run as we do. */
    private static final Pattern INTEL_ONLY = Pattern.compile("RESERVEDNOP_.*_0F0D");

    /** All that {@link Features} includes, and that a program can contain in 64-bit user mode. */
    static final List<Form> ALL = Arrays.stream(Code.class.getFields())
            .map(Form::of)
            .filter(Form::isIncluded)
            .sorted(Comparator.comparingInt(Form::code))
            .toList();

    private static Form of(Field field) {
        try {
            return new Form(field.getName(), field.getInt(null));
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private boolean isIncluded() {
        Instruction instruction = new Instruction();
        instruction.setCode(code);
        OpCodeInfo info = info();
        // A form with a wait is two instructions to a processor.
        return info.isInstruction()
                && info.getMode64()
                && info.getCpl3()
                && info.getIntelDecoder64()
                && info.getDecoderOption() == 0
                && !info.getFwait()
                && Features.include(instruction);
    }

    OpCodeInfo info() {
        return Code.toOpCode(code);
    }

    Optional<String> whyDeclined() {
        return DECLINED.entrySet().stream()
                .filter(row -> row.getKey().matcher(name).matches())
                .map(Map.Entry::getValue)
                .findAny();
    }

    boolean isComparable() {
        return whyDeclined().isEmpty()
                && !OUR_OWN.matcher(name).matches()
                && (!INTEL_ONLY.matcher(name).matches() || RealProcessor.isIntels());
    }
}
