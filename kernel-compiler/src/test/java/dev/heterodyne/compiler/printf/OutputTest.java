package dev.heterodyne.compiler.printf;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class OutputTest {
    private static final double[] REALS = {
        0,
        -0.0,
        0.5,
        1.5,
        2.5,
        0.125,
        9.9999995,
        99999.95,
        1e-4,
        9.99995e-5,
        1e6,
        100,
        0x1.f8p0,
        0x1.08p0,
        0x1.18p0,
        1e100,
        Double.MIN_VALUE,
        0x0.fffffp-1022,
        Double.MAX_VALUE,
        Double.NEGATIVE_INFINITY,
        Double.NaN
    };
    private static final long[] INTEGERS = {0, 1, -1, 8, 128, 255, 32768, Integer.MIN_VALUE, Long.MIN_VALUE, 1L << 32};

    /** Where rounding carries %#g over into the exponent form, glibc drops the zeros that C says to keep. */
    private static final Pattern GLIBC_DROPS_ZEROS =
            Pattern.compile(".*#.*(\\.5[gG] 99999\\.95|\\.2[gG] -?99\\.[5-9].*)");

    private final Random random = new Random(8);

    @Test
    void realsMatchTheCLibrary() throws Throwable {
        for (int i = 0; i < 20_000; i++) {
            String format = directive("-+ #0", true) + pick("a", "A", "e", "E", "f", "F", "g", "G");
            double value = switch (i % 3) {
                case 0 -> REALS[random.nextInt(REALS.length)];
                case 1 -> Double.longBitsToDouble(random.nextLong());
                default -> random.nextInt(-100_000, 100_000) / 64.0;
            };
            if (GLIBC_DROPS_ZEROS.matcher(format + " " + value).matches()) {
                continue;
            }
            Argument argument = new Argument(true, List.of(Double.doubleToRawLongBits(value)), null);
            assertThat(print(format, argument))
                    .as("%s of %a", format, value)
                    .isEqualTo(snprintf(format, ValueLayout.JAVA_DOUBLE, value));
        }
    }

    @Test
    void alternativeFormKeepsZerosAfterACarry() {
        Argument argument = new Argument(true, List.of(Double.doubleToRawLongBits(99999.95)), null);
        assertThat(print("%#.5g", argument)).isEqualTo("1.0000e+05");
    }

    @Test
    void integersMatchTheCLibrary() throws Throwable {
        for (int i = 0; i < 10_000; i++) {
            String format = i % 10 == 0
                    ? directive("-", false) + pick("c", "p")
                    : directive("-+ #0", true) + pick("", "hh", "h", "l") + pick("d", "i", "o", "u", "x", "X");
            long value = random.nextBoolean() ? INTEGERS[random.nextInt(INTEGERS.length)] : random.nextLong();
            assertThat(print(format, new Argument(false, List.of(value), null)))
                    .as("%s of %d", format, value)
                    .isEqualTo(snprintf(format, ValueLayout.JAVA_LONG, value));
        }
    }

    @Test
    void stringsMatchTheCLibrary() throws Throwable {
        for (int i = 0; i < 500; i++) {
            String format = "[%%" + directive("-", true) + "s]";
            String text = pick("", "a", "%d and more");
            assertThat(print(format, new Argument(false, List.of(0L), text)))
                    .as(format)
                    .isEqualTo(
                            snprintf(format, ValueLayout.ADDRESS, Arena.ofAuto().allocateFrom(text)));
        }
    }

    @Test
    void vectorsFormatEachLaneAlike() {
        Argument bytes = new Argument(false, List.of(0xfaL, 0xfbL, 0L, 0x1fdL), null);
        assertThat(print("%#v4hhx", bytes)).isEqualTo("0xfa,0xfb,0,0xfd");
        assertThat(print("%4v4hld", bytes)).isEqualTo(" 250, 251,   0, 509");
    }

    @Test
    void saysWhenTheTextIsCut() {
        Output output = new Output();
        Argument one = new Argument(false, List.of(1L), null);
        output.print(Format.parse("%65535d".repeat(100_000)), Collections.nCopies(100_000, one));
        byte[] bytes = output.bytes();
        assertThat(new String(bytes, Output.MAX_BYTES, bytes.length - Output.MAX_BYTES, StandardCharsets.UTF_8))
                .isEqualTo("\n[printf: one launch prints at most 64 MiB]\n");
    }

    private String directive(String flags, boolean precision) {
        StringBuilder text = new StringBuilder("%");
        flags.chars().filter(flag -> random.nextInt(4) == 0).forEach(text::appendCodePoint);
        text.append(pick("", "", "1", "8", "30"));
        return text + (precision ? pick("", "", ".", ".0", ".1", ".2", ".5", ".12", ".17", ".60") : "");
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String print(String format, Argument argument) {
        Output output = new Output();
        output.print(Format.parse(format), List.of(argument));
        return new String(output.bytes(), StandardCharsets.ISO_8859_1);
    }

    private static String snprintf(String format, MemoryLayout layout, Object value) throws Throwable {
        Linker linker = Linker.nativeLinker();
        FunctionDescriptor descriptor = FunctionDescriptor.of(
                ValueLayout.JAVA_INT, ValueLayout.ADDRESS, ValueLayout.JAVA_LONG, ValueLayout.ADDRESS, layout);
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment text = arena.allocate(1024);
            int length = (int) linker.downcallHandle(descriptor, Linker.Option.firstVariadicArg(3))
                    .invoke(
                            linker.defaultLookup().findOrThrow("snprintf"),
                            text,
                            text.byteSize(),
                            arena.allocateFrom(format),
                            value);
            return new String(text.asSlice(0, length).toArray(ValueLayout.JAVA_BYTE), StandardCharsets.ISO_8859_1);
        }
    }
}
