package dev.heterodyne.x86.cpu;

import static com.github.icedland.iced.x86.asm.AsmRegisters.byte_ptr;
import static com.github.icedland.iced.x86.asm.AsmRegisters.eax;
import static com.github.icedland.iced.x86.asm.AsmRegisters.qword_ptr;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rax;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rbx;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rcx;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rdi;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rdx;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rsi;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.github.icedland.iced.x86.asm.CodeAssembler;
import com.github.icedland.iced.x86.asm.CodeAssemblerResult;
import com.github.icedland.iced.x86.asm.CodeLabel;
import dev.heterodyne.core.cpu.Breakpoint;
import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.core.cpu.PageFault;
import dev.heterodyne.memory.PageRights;
import dev.heterodyne.x86.lift.X86;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The translation loop, under each policy. A program starts at the first byte and stops at a system call. */
@ParameterizedClass
@EnumSource(Machine.Policy.class)
class MachineTest {
    private static final int PAGE = PageRights.PAGE_BYTES;
    private static final int READ_WRITE = PageRights.READ | PageRights.WRITE;
    private static final int STACK_BYTES = 64 * PAGE;

    private final Arena arena = Arena.ofShared();
    /** A page of code, two of data, one that is closed, and the stack. */
    private final MemorySegment memory = arena.allocate(4 * PAGE + STACK_BYTES, PAGE);

    private final long code = memory.address();
    private final long data = code + PAGE;
    private final long closed = data + 2 * PAGE;
    private final List<String> complaints = new ArrayList<>();
    private final CodeAssembler a = new CodeAssembler(Long.SIZE);
    private final CodeLabel loop = a.createLabel();
    private final CodeLabel other = a.createLabel();
    private final Machine machine;
    private final Cpu cpu;

    MachineTest(Machine.Policy policy) {
        machine = new Machine(new X86(), policy, complaints::add);
        cpu = new Cpu(machine, Cpu::interrupt);
        machine.map(code, data, READ_WRITE | PageRights.EXECUTE);
        machine.map(data, closed, READ_WRITE);
        cpu.rsp = closed + PAGE + STACK_BYTES;
        machine.map(closed + PAGE, cpu.rsp, READ_WRITE);
    }

    @AfterEach
    void close() {
        machine.close();
        arena.close();
        assertThat(complaints).isEmpty();
    }

    private void load() {
        var bytes = new ByteArrayOutputStream();
        assertThat(a.assemble(bytes::write, code)).isInstanceOf(CodeAssemblerResult.class);
        memory.copyFrom(MemorySegment.ofArray(bytes.toByteArray()));
    }

    private void run() {
        cpu.pc = code;
        machine.run(cpu);
    }

    private void repeatByRcx() {
        a.dec(rcx);
        a.jne(loop);
        a.syscall();
    }

    @Test
    void aFaultInAHotLoopFindsAllEarlierInstructionsDoneAndNoLaterOne() {
        a.label(loop);
        a.inc(rax);
        a.mov(qword_ptr(rdi), rax);
        a.inc(rbx);
        a.mov(qword_ptr(rdi, 12), rax);
        a.add(rdi, 8);
        a.jmp(loop);
        load();
        cpu.rdi = data;

        PageFault fault = catchThrowableOfType(PageFault.class, this::run);

        long turns = 2 * PAGE / 8 - 1;
        assertThat(List.of(fault.address, cpu.rax, cpu.rbx, cpu.rdi, cpu.pc - code))
                .containsExactly(closed, turns, turns, closed - 16, 9L);
        assertThat(memory.get(ValueLayout.JAVA_LONG, closed - code - 16)).isEqualTo(turns);
        assertThat(memory.asSlice(closed - code, PAGE).toArray(ValueLayout.JAVA_LONG))
                .containsOnly(0);
    }

    @Test
    void anAddressBeyondTheLimitDoesNotWrapOntoAPage() {
        a.label(loop);
        a.mov(rax, qword_ptr(rsi));
        repeatByRcx();
        load();
        cpu.rsi = data;
        cpu.rcx = 1000;
        run();
        for (long wild : new long[] {data + PageRights.LIMIT, data | Long.MIN_VALUE, -4}) {
            cpu.rsi = wild;
            assertThat(catchThrowableOfType(PageFault.class, this::run).address).isEqualTo(wild);
        }
    }

    @Test
    void codeThatRewritesItsOwnNextInstructionSeesThat() {
        a.label(loop);
        a.inc(byte_ptr(rdi, 4));
        a.mov(eax, 0);
        a.add(rbx, rax);
        repeatByRcx();
        load();
        cpu.rdi = code;
        cpu.rcx = 100;
        run();
        assertThat(cpu.rbx).isEqualTo(5050);
    }

    @Test
    void aTranslationGoesWithItsPageOrWithTheRightsThatItReliedOn() {
        a.label(loop);
        a.mov(rdx, data);
        a.inc(qword_ptr(rdx));
        repeatByRcx();
        load();
        cpu.rcx = 100_000;
        run();

        machine.protect(data, closed, PageRights.READ);
        assertThat(catchThrowableOfType(PageFault.class, this::run).right).isEqualTo(PageRights.WRITE);
        machine.map(code, data, PageRights.NONE);
        assertThat(catchThrowableOfType(PageFault.class, this::run).right).isEqualTo(PageRights.EXECUTE);
        assertThat(memory.get(ValueLayout.JAVA_LONG, PAGE)).isEqualTo(100_000);
    }

    @Test
    void recursionGoesDeeperThanTheJvmWouldAndIsCountedExactly() {
        machine.count();
        a.call(loop);
        a.syscall();
        a.label(loop);
        a.sub(rcx, 1);
        a.jb(other);
        a.call(loop);
        a.add(rax, 2);
        a.label(other);
        a.ret();
        load();
        cpu.rcx = 30_000;
        run();
        assertThat(cpu.rax).isEqualTo(60_000);
        assertThat(cpu.retired).isEqualTo(2 + 5 * 30_000 + 3);
    }

    @Test
    void aCallThatNeverReturnsLeavesNothingBehind() {
        a.label(loop);
        a.call(other);
        a.ud2();
        a.label(other);
        a.pop(rax);
        repeatByRcx();
        load();
        cpu.rcx = 200_000;
        run();
        assertThat(cpu.rax).isEqualTo(code + 5);
    }

    @Test
    void anotherThreadEndsAnEndlessLoop() throws Exception {
        a.label(loop);
        a.inc(qword_ptr(rdi));
        a.jmp(loop);
        load();
        cpu.rdi = data;
        Thread guest = Thread.ofPlatform().daemon().start(this::run);
        while ((long) ValueLayout.JAVA_LONG.varHandle().getVolatile(memory, (long) PAGE) < 1_000_000) {
            Thread.sleep(1);
        }
        cpu.interrupt();
        guest.join();
        assertThat(cpu.pc).isEqualTo(code);
    }

    @Test
    void aBreakpointStopsHotCodeAndAStepPassesIt() {
        a.label(loop);
        a.inc(rax);
        a.inc(rbx);
        repeatByRcx();
        load();
        cpu.rcx = 100_000;
        run();

        machine.setBreakpoint(code + 3, true);
        assertThatThrownBy(this::run).isInstanceOf(Breakpoint.class);
        assertThat(List.of(cpu.pc - code, cpu.rax, cpu.rbx)).containsExactly(3L, 100_001L, 100_000L);
        machine.step(cpu);
        assertThat(cpu.rbx).isEqualTo(100_001);
    }
}
