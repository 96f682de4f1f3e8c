package dev.heterodyne.x86.lift;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Register;
import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.x86.cpu.Trap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Every form of every instruction, against the real processor. -Dx86.only=REGEX picks forms by iced-x86's names. */
@EnabledOnOs(OS.LINUX)
class InstructionFormsTest {
    private static final int STATES = 24;
    private static final Pattern ONLY = Pattern.compile(System.getProperty("x86.only", ".*"), Pattern.CASE_INSENSITIVE);

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void everyFormDoesWhatTheRealProcessorDoes(@TempDir Path directory) throws Exception {
        List<Form> forms = Form.ALL.stream()
                .filter(form -> form.isComparable() && ONLY.matcher(form.name()).matches())
                .toList();
        assertThat(forms).isNotEmpty();
        List<String> failures = new ArrayList<>();
        try (Comparison comparison = new Comparison(directory)) {
            for (Form form : forms) {
                try {
                    check(form, comparison);
                } catch (AssertionError difference) {
                    failures.add(form.name() + ", " + difference.getMessage());
                }
            }
            System.out.println(forms.size() + " forms: " + comparison.counts());
        }
        assertThat(failures.size())
                .withFailMessage(() -> failures.size() + " forms differ\n" + String.join("\n\n", failures))
                .isZero();
    }

    /** The programs take turns to have an operand in memory. */
    private static void check(Form form, Comparison comparison) throws IOException {
        Dice dice = new Dice(Comparison.SEED * 1_000_003 + form.name().hashCode());
        RandomStates states = new RandomStates(dice);
        for (int i = 0; i < 2 * Comparison.SCALE; i++) {
            byte[] program = new RandomInstructions(dice).of(form, Layout.ENTRY, i % 2 == 1);
            Instruction instruction = Assembly.decode(program).getFirst();
            Comparison.Excuses excuses = (start, real, ours) -> {
                Undefined.excuse(instruction, start, real, ours);
                FloatCases.excuse(instruction, start, real, ours);
            };
            comparison.check(
                    program,
                    Stream.generate(() -> states.suiting(instruction))
                            .limit(STATES)
                            .toList(),
                    excuses,
                    false);
        }
    }

    @Test
    void rareEncodingsDoWhatTheRealProcessorDoes(@TempDir Path directory) throws Exception {
        List<String> programs = List.of(
                "f4", // hlt
                "0f20c0", // mov rax, cr0
                "f001c8", // lock add eax, ecx
                "f08b03", // lock mov eax, [rbx]
                "06", // push es
                "66662e0f1f840000000000", // the longest usual nop
                "66664801c8", // add rax, rcx, padded as for thread-local storage
                "486601c8", // add ax, cx, after a REX prefix that does not count
                "f390", // pause
                "b8000000f0" + "48ba0000d08400000000" + "67480fa310", // bt [eax], rdx, wrapping round to the data
                "4190", // xchg r8d, eax
                "87c0", // xchg eax, eax, which is no nop
                "0fc1c0", // xadd eax, eax
                "0fb1c0", // cmpxchg eax, eax
                "8f0424", // pop [rsp]
                "545c", // push rsp; pop rsp
                "665c", // pop sp
                "ff3424"); // push [rsp]
        RandomStates states = new RandomStates(new Dice(Comparison.SEED));
        try (Comparison comparison = new Comparison(directory)) {
            for (String digits : programs) {
                List<State> starts = Stream.generate(states::any).limit(4).toList();
                starts.forEach(start -> start.setRegister(Register.RSP, Layout.DATA + Layout.PAGE));
                byte[] program = HexFormat.of().parseHex(digits);
                comparison.check(
                        program,
                        starts,
                        (start, real, ours) ->
                                Undefined.excuse(Assembly.decode(program).getLast(), start, real, ours),
                        false);
            }
        }
    }

    @Test
    void theDeclinedFormsAreInvalidOpcodes() {
        Dice dice = new Dice(Comparison.SEED);
        List<Form> declined =
                Form.ALL.stream().filter(form -> form.whyDeclined().isPresent()).toList();
        assertThat(declined).isNotEmpty();
        for (Form form : declined) {
            try (EmulatedProcessor ours = new EmulatedProcessor(
                    new RandomInstructions(dice).of(form, Layout.ENTRY, false), Machine.Policy.NEVER)) {
                State end = ours.run(new RandomStates(dice).any());
                assertThat(end.get(State.VECTOR)).as(form.name()).isEqualTo(Trap.Cause.INVALID_OPCODE.vector);
                assertThat(end.get(State.RIP)).isEqualTo(Layout.ENTRY);
            }
        }
    }
}
