package dev.heterodyne.x86.lift;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Register;
import dev.heterodyne.x86.cpu.Rflags;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random programs, against the real processor. A region knows how flags were set, leaves out dead ones, shares checks
 * and folds constants, none of which shows in one instruction.
 */
@Timeout(value = 1, unit = TimeUnit.HOURS, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SequencesTest {
    private static final int STATES = 12;

    @Test
    void integerSequencesEndAsOnTheRealProcessor(@TempDir Path directory) throws Exception {
        check(SequenceInstructions.Theme.INTEGER, 150, directory);
    }

    @Test
    void sequencesWithSseEndAsOnTheRealProcessor(@TempDir Path directory) throws Exception {
        check(SequenceInstructions.Theme.SSE, 70, directory);
    }

    @Test
    void sequencesWithMmxAndX87EndAsOnTheRealProcessor(@TempDir Path directory) throws Exception {
        check(SequenceInstructions.Theme.ALL, 30, directory);
    }

    @Test
    void staleFlagsSpillIntoNoOtherBitOfRflags(@TempDir Path directory) throws Exception {
        // scasd; rcl ebx, cl; jc next; mov eax, [0]; sub eax, eax
        byte[] program = HexFormat.of().parseHex("af" + "d3d3" + "7200" + "8b042500000000" + "29c0");
        State start = new RandomStates(new Dice(Comparison.SEED)).any();
        start.set(State.RFLAGS, Rflags.ALWAYS_SET);
        start.setRegister(Register.RDI, Layout.DATA);
        start.setRegister(Register.RCX, 1);
        start.store(Layout.DATA, -1);
        try (Comparison comparison = new Comparison(directory)) {
            comparison.check(
                    program,
                    List.of(start),
                    (_, real, ours) -> ours.adoptBits(real, State.RFLAGS, Rflags.ARITHMETIC),
                    true);
        }
    }

    private static void check(SequenceInstructions.Theme theme, int count, Path directory) throws Exception {
        try (Comparison comparison = new Comparison(directory)) {
            for (int i = 0; i < count * Comparison.SCALE; i++) {
                RandomSequence sequence = new RandomSequence(new Dice(Comparison.SEED * 1_000_003 + i), theme);
                List<State> starts =
                        Stream.generate(sequence::start).limit(STATES).toList();
                comparison.check(
                        sequence.program, starts, (start, real, ours) -> excuse(sequence, real, ours), i % 4 == 0);
            }
            System.out.println(theme + " sequences: " + comparison.counts());
        }
    }

    /** At a fault, dead flags may be stale. Those that the faulting instruction reads have to be right. */
    private static void excuse(RandomSequence sequence, State real, State ours) {
        int required = real.isComplete() ? sequence.defined : 0;
        if (!real.isComplete()) {
            for (Instruction instruction : Assembly.decode(sequence.program)) {
                if (instruction.getIP() == real.get(State.RIP)) {
                    Undefined.excuseFault(instruction, real, ours);
                    required = Undefined.asRflags(instruction.getRflagsRead());
                }
            }
        }
        ours.adoptBits(real, State.RFLAGS, Rflags.ARITHMETIC & ~required);
        FloatExcuses.excuseDenormalFlag(real, real, ours);
    }
}
