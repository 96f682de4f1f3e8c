package dev.heterodyne.x86.lift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import dev.heterodyne.core.cpu.InstructionSet;
import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.core.cpu.PageFault;
import dev.heterodyne.memory.PageRights;
import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.cpu.FloatImage;
import dev.heterodyne.x86.cpu.Slot;
import dev.heterodyne.x86.cpu.Trap;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** A machine that holds one program at the addresses of the {@link Layout}. There can be one at a time. */
final class EmulatedProcessor implements AutoCloseable {
    private static final MemorySegment CODE = map(Layout.CODE, Layout.PAGE);
    private static final MemorySegment DATA = map(Layout.DATA, Layout.DATA_BYTES + Layout.PAGE);

    final Machine machine;

    Cpu.Supervisor supervisor = cpu -> fail("a system call");

    EmulatedProcessor(byte[] program, Machine.Policy policy) {
        this(program, new X86(), policy);
    }

    EmulatedProcessor(byte[] program, InstructionSet instructions, Machine.Policy policy) {
        machine = new Machine(instructions, policy, complaint -> fail(complaint));
        CODE.copyFrom(MemorySegment.ofArray(Layout.codeAround(program)));
        machine.map(Layout.CODE, Layout.CODE + Layout.PAGE, PageRights.EXECUTE);
        machine.map(Layout.DATA, Layout.DATA_END, PageRights.WRITE);
        machine.map(Layout.DATA_END, Layout.DATA_END + Layout.PAGE, PageRights.READ);
    }

    private static MemorySegment map(long address, long bytes) {
        long readWrite = 3;
        long privateAnonymousExactlyThere = 0x10_0022;
        ValueLayout word = ValueLayout.JAVA_LONG;
        Linker linker = Linker.nativeLinker();
        MethodHandle mmap = linker.downcallHandle(
                linker.defaultLookup().findOrThrow("mmap"),
                FunctionDescriptor.of(word, word, word, word, word, word, word));
        long start;
        try {
            start = (long) mmap.invokeExact(address, bytes, readWrite, privateAnonymousExactlyThere, -1L, 0L);
        } catch (Throwable failure) {
            throw new IllegalStateException(failure);
        }
        assertThat(start).as("the place of the test's pages").isEqualTo(address);
        return MemorySegment.ofAddress(start).reinterpret(bytes);
    }

    State run(State start) {
        Cpu cpu = new Cpu(machine, supervisor);
        load(start, cpu);
        State end = new State(new byte[State.BYTES]);
        try {
            machine.run(cpu);
        } catch (Trap trap) {
            end.set(State.VECTOR, trap.cause.vector);
        } catch (PageFault fault) {
            end.set(State.VECTOR, State.PAGE_FAULT);
            end.set(State.FAULT_ADDRESS, fault.address);
        }
        save(cpu, end);
        return end;
    }

    private static void load(State state, Cpu cpu) {
        if (!FloatImage.restore(cpu, state.bytes.array())) {
            fail("the case starts with a reserved bit of MXCSR");
        }
        for (int number = 0; number < Slot.COUNT; number++) {
            cpu.setRegister(number, state.get(State.general(number)));
        }
        cpu.setRflags(state.get(State.RFLAGS));
        cpu.pc = state.get(State.RIP);
        cpu.fsBase = Layout.FS_BASE;
        cpu.gsBase = Layout.GS_BASE;
        MemorySegment.copy(state.bytes.array(), State.DATA, DATA, ValueLayout.JAVA_BYTE, 0, Layout.DATA_BYTES);
    }

    private static void save(Cpu cpu, State state) {
        state.bytes.put(0, FloatImage.of(cpu));
        for (int number = 0; number < Slot.COUNT; number++) {
            state.set(State.general(number), cpu.register(number));
        }
        state.set(State.RFLAGS, cpu.rflags());
        state.set(State.RIP, cpu.pc);
        MemorySegment.copy(DATA, ValueLayout.JAVA_BYTE, 0, state.bytes.array(), State.DATA, Layout.DATA_BYTES);
    }

    @Override
    public void close() {
        machine.close();
    }
}
