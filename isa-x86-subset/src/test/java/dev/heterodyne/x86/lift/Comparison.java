package dev.heterodyne.x86.lift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.OpKind;
import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.x86.cpu.FloatImage;
import dev.heterodyne.x86.cpu.Rflags;
import dev.heterodyne.x86.cpu.Trap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** Runs programs on the real processor and on ours, interpreted and compiled, and fails where they end differently. */
final class Comparison implements AutoCloseable {
    /** Makes our end agree with the real one in whatever the manuals leave open. */
    interface Excuses {
        void apply(State start, State real, State ours);
    }

    private record Field(String name, int place, int size) {}

    /** With -Dx86.scale=N, the tests run N times as many programs. */
    static final int SCALE = Integer.getInteger("x86.scale", 1);

    static final long SEED = Long.getLong("x86.seed", 1);

    private static final List<Field> FIELDS = fields();
    private static final int STACK_FAULT = 12;

    private final RealProcessor real;
    private int programs;
    private int cases;
    private int faults;

    Comparison(Path directory) throws IOException, InterruptedException {
        real = new RealProcessor(directory);
    }

    private static List<Field> fields() {
        List<Field> fields = new ArrayList<>(List.of(
                new Field("vector", State.VECTOR, 8),
                new Field("fault address", State.FAULT_ADDRESS, 8),
                new Field("rip", State.RIP, 8),
                new Field("rflags", State.RFLAGS, 8),
                new Field("mxcsr", State.MXCSR, 4),
                new Field("control word", State.CONTROL_WORD, 2),
                new Field("status word", State.STATUS_WORD, 2),
                new Field("tags", State.TAGS, 1)));
        String[] names = "rax rcx rdx rbx rsp rbp rsi rdi r8 r9 r10 r11 r12 r13 r14 r15".split(" ", -1);
        for (int i = 0; i < names.length; i++) {
            fields.add(new Field(names[i], State.general(i), 8));
            fields.add(new Field("xmm" + i, State.xmm(i), 16));
        }
        for (int i = 0; i < 8; i++) {
            fields.add(new Field("st" + i, State.st(i), 10));
        }
        for (int at = 0; at < Layout.DATA_BYTES; at += 16) {
            fields.add(new Field("[" + Long.toHexString(Layout.DATA + at) + "]", State.DATA + at, 16));
        }
        return fields;
    }

    /**
     * Interprets a program from each state, and then compiles all that has run as one region. If asked to, it also compiles
     * each block apart, so that every branch and call leaves a region.
     */
    void check(byte[] program, List<State> starts, Excuses excuses, boolean alsoByBlock) throws IOException {
        List<State> ends = real.run(program, starts);
        programs++;
        cases += starts.size();
        faults += (int) ends.stream().filter(end -> !end.isComplete()).count();
        Trial trial = new Trial(program, starts, ends, excuses);
        try (EmulatedProcessor ours = new EmulatedProcessor(program, Machine.Policy.NEVER)) {
            trial.run(ours, "interpreted");
            if (ours.machine.compileNow(Layout.ENTRY)) {
                trial.run(ours, "compiled");
            } else {
                // A change of floating-point masks in the last case drops all code, and some instructions only trap.
                trial.run(ours, "interpreted again");
                assertThat(ours.machine.compileNow(Layout.ENTRY)
                                || ends.stream().allMatch(end -> end.get(State.RIP) == Layout.ENTRY))
                        .as("compiled")
                        .isTrue();
                trial.run(ours, "compiled");
            }
        }
        if (alsoByBlock) {
            try (EmulatedProcessor ours = new EmulatedProcessor(program, Machine.Policy.AT_ONCE)) {
                trial.run(ours, "compiled by block");
            }
        }
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Trial(byte[] program, List<State> starts, List<State> ends, Excuses excuses) {
        void run(EmulatedProcessor processor, String how) {
            for (int i = 0; i < starts.size(); i++) {
                State real = ends.get(i);
                State ours = processor.run(starts.get(i));
                excuseAlways(real, ours);
                excuses.apply(starts.get(i), real, ours);
                if (!Arrays.equals(real.bytes.array(), ours.bytes.array())) {
                    fail(how + ", seed " + SEED + "\n" + listing(program) + report(program, starts.get(i), real, ours));
                }
            }
        }
    }

    private static void excuseAlways(State real, State ours) {
        long address = ours.get(State.FAULT_ADDRESS);
        long vector = real.get(State.VECTOR);
        // An address that is not canonical is to us one more that is not mapped.
        if (address << 16 >> 16 != address
                && (vector == STACK_FAULT || vector == Trap.Cause.GENERAL_PROTECTION.vector)) {
            ours.set(State.VECTOR, vector);
        }
        ours.adoptBits(real, State.FAULT_ADDRESS, vector == State.PAGE_FAULT ? Layout.PAGE - 1 : -1);
        ours.adoptBits(real, State.RFLAGS, ~(Rflags.ARITHMETIC | Rflags.OTHERS));
        // The image's padding, the mask of MXCSR, and the x87's record of its last instruction.
        ours.adopt(real, State.TAGS + 1, State.MXCSR - State.TAGS - 1);
        ours.adopt(real, State.MXCSR + 4, 4);
        for (int depth = 0; depth < 8; depth++) {
            ours.adopt(real, State.st(depth) + 10, 6);
        }
        ours.adopt(real, FloatImage.USED_BYTES, FloatImage.BYTES - FloatImage.USED_BYTES);
    }

    private static String listing(byte[] program) {
        StringBuilder text = new StringBuilder();
        for (Instruction instruction : Assembly.decode(program)) {
            text.append(Long.toHexString(instruction.getIP()))
                    .append(": ")
                    .append(X86.disassemble(at -> program[(int) (at - Layout.ENTRY)] & 0xff, instruction.getIP()))
                    .append('\n');
        }
        return text.toString();
    }

    /** What differs, and the start of whatever the first instruction may have read. */
    private static String report(byte[] program, State start, State real, State ours) {
        StringBuilder text = new StringBuilder();
        StringBuilder rest = new StringBuilder("started with");
        Instruction first = Assembly.decode(program).getFirst();
        int operand = first.hasOpKind(OpKind.MEMORY) ? State.placeOf(start.addressOf(first), 1) : -1;
        int shown = 0;
        for (Field field : FIELDS) {
            if (!hex(real, field).equals(hex(ours, field))) {
                if (shown++ < 8) {
                    text.append("  %s: was %s, real %s, ours %s\n"
                            .formatted(field.name, hex(start, field), hex(real, field), hex(ours, field)));
                }
            } else if (field.place < State.DATA || Math.abs(field.place - operand) < 16) {
                rest.append(' ').append(field.name).append('=').append(hex(start, field));
            }
        }
        return text.append(rest).toString();
    }

    private static String hex(State state, Field field) {
        StringBuilder digits = new StringBuilder();
        for (int i = field.size - 1; i >= 0; i--) {
            digits.append(HexFormat.of().toHexDigits(state.bytes.get(field.place + i)));
        }
        return digits.toString();
    }

    String counts() {
        return "%d programs, %d cases, of which %d fault".formatted(programs, cases, faults);
    }

    @Override
    public void close() {
        real.close();
    }
}
