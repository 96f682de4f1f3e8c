package dev.heterodyne.compiler.builtins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.printf.PrintfBuffer;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.memory.Region;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrintfCallTest {
    private final TestKernel kernel = new TestKernel();
    private final Builder builder = kernel.builder;

    PrintfCallTest() throws Exception {
        kernel.printf = kernel.allocate(PrintfBuffer.BYTES);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void printsWhetherOrNotTheCompilerKnowsTheStrings(boolean known) throws Exception {
        List<Instr> chars = List.of(builder.i32(0x1ff), builder.i32(2), builder.i32(0x80));
        List<Instr> floats = List.of(builder.real(Type.F32, 1.5), builder.real(Type.F32, -0.1));
        kernel.call(
                "printf",
                List.of(
                        List.of(string("%d:%-10s|%v3hhd %.2v2hlf %*lx%s 100%%\n", known)),
                        List.of(builder.query(Op.GLOBAL_ID, 0)),
                        List.of(string("caf\u00e9 noir", known)),
                        chars,
                        floats,
                        List.of(builder.i32(-12)),
                        List.of(builder.i64(1L << 40)),
                        List.of(string("", known))));
        kernel.run(2);
        String rest = ":caf\u00e9 noir |-1,2,-128 1.50,-0.10 10000000000  100%\n";
        assertThat(output()).isEqualTo("0" + rest + "1" + rest);
    }

    @Test
    void callThatDoesNotFitReturnsMinusOne() throws Exception {
        String half = "x".repeat(PrintfBuffer.CAPACITY / 2);
        Region results = kernel.allocate(8);
        Pointer out = new Pointer(new Emitter(builder), Space.GLOBAL, Cell.I32, kernel.pass(results));
        out.store(0, kernel.callWithScalars("printf", string("first", true)).getFirst());
        out.store(
                1,
                kernel.callWithScalars("printf", string("%s%s", true), string(half, true), string(half, true))
                        .getFirst());
        kernel.run(1);
        assertThat(results.segment().toArray(ValueLayout.JAVA_INT)).containsExactly(0, -1);
        assertThat(output()).isEqualTo("first");
        PrintfBuffer.reset(kernel.printf.segment());
        assertThat(output()).isEmpty();
    }

    @Test
    void showsADirectiveThatItsArgumentDoesNotSuit() throws Exception {
        kernel.callWithScalars(
                "printf", string("%f %v2d %y %d %d %", true), builder.i32(1), builder.i32(2), builder.i32(3));
        kernel.run(1);
        assertThat(output()).isEqualTo("%f %v2d %y 3 %d %");
    }

    @Test
    void refusesWhatItCannotPrint() {
        assertThatThrownBy(() -> kernel.callWithScalars("printf", string("%s", true), builder.i32(0)))
                .isInstanceOf(CompileException.class)
                .hasMessageContaining("argument 2 of printf is for %s");
        assertThatThrownBy(() -> kernel.callWithScalars("printf", string("%99999999999d", true), builder.i32(0)))
                .isInstanceOf(CompileException.class)
                .hasMessageContaining("above 65535");
    }

    @Test
    void scribblingNeverHarmsTheHost() throws Exception {
        kernel.callWithScalars("printf", string("intact ", true));
        for (boolean known : new boolean[] {true, false}) {
            Instr real = builder.real(Type.F64, 2);
            kernel.callWithScalars(
                    "printf", string("%*d %s %a", known), builder.i32(3), builder.i32(4), string("s", known), real);
        }
        kernel.run(1);
        MemorySegment buffer = kernel.printf.segment();
        MemorySegment saved = MemorySegment.ofArray(buffer.asSlice(0, 512).toArray(ValueLayout.JAVA_BYTE));
        int[] nasty = {0, 1, 2, 3, -1, 7, 17, 100, Integer.MAX_VALUE, Integer.MIN_VALUE, PrintfBuffer.CAPACITY};
        Random random = new Random(7);
        for (int i = 0; i < 5000; i++) {
            buffer.copyFrom(saved);
            buffer.set(ValueLayout.JAVA_LONG, 0, i % 2 == 0 ? 400 : random.nextLong());
            for (int n = 0; n <= i % 3; n++) {
                buffer.setAtIndex(ValueLayout.JAVA_INT, random.nextInt(4, 64), nasty[random.nextInt(nasty.length)]);
            }
            assertThat(output()).startsWith("intact ");
        }
    }

    private Instr string(String text, boolean known) throws Exception {
        Region region = kernel.allocate(text.length() + 1);
        region.segment().setString(0, text, StandardCharsets.ISO_8859_1);
        Instr address = kernel.pass(region);
        kernel.constantPointers.add(address);
        kernel.knownStrings.put(address, known ? text : null);
        return address;
    }

    private String output() {
        return new String(PrintfBuffer.drain(kernel.printf.segment(), kernel.formats), StandardCharsets.ISO_8859_1);
    }
}
