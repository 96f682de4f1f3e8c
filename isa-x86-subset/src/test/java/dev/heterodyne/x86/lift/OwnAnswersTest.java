package dev.heterodyne.x86.lift;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.icedland.iced.x86.Register;
import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.x86.cpu.Trap;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Where the right answer is not the host's: this processor has its own identity, clock, extensions and costs. */
@EnabledOnOs(OS.LINUX)
class OwnAnswersTest {
    private final State start = new RandomStates(new Dice(1)).any();

    private static EmulatedProcessor holding(String digits) {
        return new EmulatedProcessor(HexFormat.of().parseHex(digits), Machine.Policy.NEVER);
    }

    private State run(String digits) {
        try (EmulatedProcessor ours = holding(digits)) {
            return ours.run(start);
        }
    }

    private State cpuid(int leaf) {
        start.setRegister(Register.EAX, leaf);
        return run("0fa2");
    }

    private static String textOf(State state, int... registers) {
        StringBuilder text = new StringBuilder();
        for (int register : registers) {
            text.append(new String(state.bytes.array(), state.placeOf(register), 4, StandardCharsets.US_ASCII));
        }
        return text.toString();
    }

    @Test
    void cpuidNamesTheProcessor() {
        assertThat(textOf(cpuid(0), Register.EBX, Register.EDX, Register.ECX)).isEqualTo("AuthenticAMD");
        String brand = "";
        for (int leaf = 0x8000_0002; leaf <= 0x8000_0004; leaf++) {
            brand += textOf(cpuid(leaf), Register.EAX, Register.EBX, Register.ECX, Register.EDX);
        }
        assertThat(brand).startsWith("Heterodyne x86-64 subset\0");
    }

    /** The bits are those of the manuals' tables. */
    @Test
    void cpuidReportsExactlyTheExtensionsThatRun() {
        record Extension(int leaf, int register, int bit, String instruction) {}
        int extended = 0x8000_0001;
        List<Extension> extensions = List.of(
                new Extension(1, Register.EDX, 0, "d9e8"), // fld1
                new Extension(1, Register.EDX, 4, "0f31"), // rdtsc
                new Extension(1, Register.EDX, 8, "0fc70b"), // cmpxchg8b
                new Extension(1, Register.EDX, 11, "0f34"), // sysenter
                new Extension(1, Register.EDX, 15, "0f44c1"), // cmove
                new Extension(1, Register.EDX, 19, "0fae3b"), // clflush
                new Extension(1, Register.EDX, 23, "0ffcc1"), // paddb mm
                new Extension(1, Register.EDX, 24, "0fae03"), // fxsave
                new Extension(1, Register.EDX, 25, "0f57c1"), // xorps
                new Extension(1, Register.EDX, 26, "660fefc1"), // pxor
                new Extension(1, Register.ECX, 0, "f20f12c1"), // movddup
                new Extension(1, Register.ECX, 0, "db0b"), // fisttp
                new Extension(1, Register.ECX, 9, "660f3800c1"), // pshufb
                new Extension(1, Register.ECX, 13, "480fc70b"), // cmpxchg16b
                new Extension(1, Register.ECX, 19, "660f3817c1"), // ptest
                new Extension(1, Register.ECX, 22, "0f38f003"), // movbe
                new Extension(1, Register.ECX, 23, "f30fb8c1"), // popcnt
                new Extension(1, Register.ECX, 26, "0f01d0"), // xgetbv
                new Extension(1, Register.ECX, 28, "c5f877"), // vzeroupper
                new Extension(1, Register.ECX, 30, "0fc7f0"), // rdrand
                new Extension(7, Register.EBX, 0, "f3480faec0"), // rdfsbase
                new Extension(extended, Register.ECX, 0, "9f"), // lahf
                new Extension(extended, Register.ECX, 8, "0f0d0b"), // prefetchw
                new Extension(extended, Register.EDX, 27, "0f01f9")); // rdtscp
        start.setRegister(Register.RBX, Layout.DATA);
        for (Extension extension : extensions) {
            boolean reported = (cpuid(extension.leaf).register(extension.register) >> extension.bit & 1) != 0;
            Trap.Cause end = reported ? Trap.Cause.BREAKPOINT : Trap.Cause.INVALID_OPCODE;
            assertThat(run(extension.instruction).get(State.VECTOR))
                    .as("%s", extension)
                    .isEqualTo(end.vector);
        }
    }

    @Test
    void tzcntAndLzcntAreBsfAndBsr() {
        start.setRegister(Register.RCX, 0x0120);
        assertThat(run("f30fbcc1").register(Register.RAX)).isEqualTo(5);
        assertThat(run("f30fbdc1").register(Register.RAX)).isEqualTo(8);
    }

    @Test
    void theTimeStampCountsNanoseconds() {
        long before = System.nanoTime();
        State end = run("0f31");
        assertThat(end.register(Register.RAX) >>> 32).isZero();
        assertThat(end.register(Register.RDX) << 32 | end.register(Register.RAX))
                .isBetween(before, System.nanoTime());
    }

    @Test
    void aSystemCallSavesTheReturnAddressAndTheFlags() {
        try (EmulatedProcessor ours = holding("0f05")) {
            ours.supervisor = cpu -> cpu.rax = cpu.pc;
            State end = ours.run(start);
            assertThat(List.of(end.register(Register.RAX), end.register(Register.RCX), end.get(State.RIP)))
                    .containsOnly(Layout.ENTRY + 2);
            assertThat(List.of(end.register(Register.R11), end.get(State.RFLAGS)))
                    .containsOnly(start.get(State.RFLAGS));
        }
    }

    @Test
    void bothTiersCountTheModelledCycles() {
        // mov ecx, 10; again: imul eax, [rbx]; lock inc dword [rbx]; dec ecx; jnz again; syscall
        try (EmulatedProcessor ours = holding("b90a000000" + "0faf03" + "f0ff03" + "ffc9" + "75f6" + "0f05")) {
            List<List<Long>> counts = new ArrayList<>();
            ours.supervisor = cpu -> counts.add(List.of(cpu.retired, cpu.cycles));
            ours.machine.count();
            start.setRegister(Register.RBX, Layout.DATA);
            ours.run(start);
            assertThat(ours.machine.compileNow(Layout.ENTRY)).isTrue();
            ours.run(start);
            assertThat(counts).hasSize(2).containsOnly(List.of(1 + 10 * 4 + 1L, 1 + 10 * (4 + 20 + 1 + 1) + 100L));
        }
    }

    @Test
    void disassemblyShowsTheBytesAndTheInstruction() {
        byte[] code = HexFormat.of().parseHex("c5f877");
        assertThat(X86.disassemble(at -> code[(int) at] & 0xff, 0)).isEqualTo("c5 f8 77  vzeroupper");
    }
}
