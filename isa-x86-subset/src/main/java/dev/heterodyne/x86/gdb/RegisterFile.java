package dev.heterodyne.x86.gdb;

import dev.heterodyne.x86.cpu.Cpu;
import dev.heterodyne.x86.cpu.FloatImage;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.function.ToLongFunction;

/** The registers, in the features and under the names that GDB requires of an x86-64 Linux target. */
final class RegisterFile {
    /** A value is its bytes, the lowest first. */
    record Register(
            String feature,
            String name,
            int bytes,
            String type,
            Function<Cpu, byte[]> get,
            BiConsumer<Cpu, byte[]> set) {}

    private static final List<String> GENERAL = List.of("rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi");
    private static final int USER_CODE_SELECTOR = 0x33;
    private static final int USER_STACK_SELECTOR = 0x2b;

    /** Offsets in an {@code fxsave} image. */
    private static final int STACK = 32;

    private static final int XMM = 160;
    private static final int STRIDE = 16;

    /** In the order of the {@code g} packet. */
    static final List<Register> ALL = registers();

    private RegisterFile() {}

    private static List<Register> registers() {
        List<Register> all = new ArrayList<>();
        for (int number : new int[] {0, 3, 1, 2, 6, 7, 5, 4, 8, 9, 10, 11, 12, 13, 14, 15}) {
            String name = number < GENERAL.size() ? GENERAL.get(number) : "r" + number;
            String type = name.equals("rsp") || name.equals("rbp") ? "data_ptr" : "int64";
            all.add(integer(
                    "core", name, 8, type, cpu -> cpu.register(number), (cpu, to) -> cpu.setRegister(number, to)));
        }
        all.add(integer("core", "rip", 8, "code_ptr", cpu -> cpu.pc, (cpu, to) -> cpu.pc = to));
        all.add(integer("core", "eflags", 4, "i386_eflags", Cpu::rflags, Cpu::setRflags));
        all.add(constant("core", "cs", 4, USER_CODE_SELECTOR));
        all.add(constant("core", "ss", 4, USER_STACK_SELECTOR));
        List.of("ds", "es", "fs", "gs").forEach(name -> all.add(constant("core", name, 4, 0)));
        for (int depth = 0; depth < 8; depth++) {
            all.add(inImage("core", "st" + depth, 10, "i387_ext", STACK + STRIDE * depth, 10));
        }
        all.add(inImage("core", "fctrl", 4, "int32", 0, 2));
        all.add(inImage("core", "fstat", 4, "int32", 2, 2));
        all.add(integer(
                "core", "ftag", 4, "int32", cpu -> cpu.x87.tagWord(), (cpu, to) -> cpu.x87.setTagWord((short) to)));
        List.of("fiseg", "fioff", "foseg", "fooff", "fop").forEach(name -> all.add(constant("core", name, 4, 0)));
        for (int number = 0; number < 16; number++) {
            all.add(inImage("sse", "xmm" + number, 16, "vec128", XMM + STRIDE * number, 16));
        }
        all.add(integer("sse", "mxcsr", 4, "i386_mxcsr", Cpu::mxcsr, (cpu, to) -> cpu.setMxcsr((int) to)));
        // An interrupted system call has been wound back already, so GDB has no restart to cancel.
        all.add(constant("linux", "orig_rax", 8, -1));
        all.add(integer("segments", "fs_base", 8, "int64", cpu -> cpu.fsBase, (cpu, to) -> cpu.fsBase = to));
        all.add(integer("segments", "gs_base", 8, "int64", cpu -> cpu.gsBase, (cpu, to) -> cpu.gsBase = to));
        return List.copyOf(all);
    }

    private static Register integer(
            String feature, String name, int bytes, String type, ToLongFunction<Cpu> get, ObjLongConsumer<Cpu> set) {
        return new Register(
                feature,
                name,
                bytes,
                type,
                cpu -> Arrays.copyOf(
                        word(new byte[0]).putLong(get.applyAsLong(cpu)).array(), bytes),
                (cpu, value) -> set.accept(cpu, word(value).getLong()));
    }

    private static ByteBuffer word(byte[] low) {
        return ByteBuffer.wrap(Arrays.copyOf(low, Long.BYTES)).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Writes are ignored, because GDB puts back every register after it has called a function. */
    private static Register constant(String feature, String name, int bytes, long value) {
        return integer(feature, name, bytes, "int" + Byte.SIZE * bytes, _ -> value, (_, _) -> {});
    }

    private static Register inImage(String feature, String name, int bytes, String type, int offset, int used) {
        return new Register(
                feature,
                name,
                bytes,
                type,
                cpu -> Arrays.copyOf(Arrays.copyOfRange(FloatImage.of(cpu), offset, offset + used), bytes),
                (cpu, value) -> {
                    byte[] image = FloatImage.of(cpu);
                    System.arraycopy(value, 0, image, offset, used);
                    FloatImage.restore(cpu, image);
                });
    }
}
