package dev.heterodyne.hsail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.hsa.BadCodeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class AssemblerTest {
    private static final String SAMPLE = HsailAsm.HEADER + """
            extension "IMAGE"; /* two
            lines */ pragma "a" "b\\n", -1, s8(3), 1.5f, { u8(1), align(4), f16[](0.5h, 0H7e00) };
            decl prog global_u32 &outside[];
            alloc(agent) global_b8 &mixed[] = { u32(010), align(8), samp(coord = normalized, filter = linear, addressing = repeat) };
            const readonly_f32x2 &pair = f32x2(1e3f, -0x1.8p1f);
            readonly_roimg &picture = roimg(geometry = 2d, width = 2, height = 3, channel_type = float, channel_order = r);
            signature &shape(arg_u8)(arg_b128, arg_u32 []);
            decl function &f(arg_u8 %r)(arg_b128 %q, arg_u32 %rest[]);
            kernel &k(align(16) kernarg_u64 %p) {
                requiredworkgroupsize WAVESIZE, 1, 0x1;
                fbarrier %b; spill_u64 %s;
                loc 3 9 "k.c";
            @top: ld_kernarg_align( 8 )_width(all)_u64 $d0, [%p]; ld_v3_s8 ($s0, $s1, $s2), [$d0 - 3];
                st_spill_u16 -2, [%s][2]; joinfbar %b; cvt_ftz_sdowni_sat_s16_f64 $s0, .25;
                { arg_u8 %o; arg_b128 %a; arg_u32 %more[2]; st_arg_b128 $q1, [%a]; call &f (%o) (%a, %more); ld_arg_u8 $s0, [%o]; }
                activelaneid_u32 $s0; sbr_u32 $s0 [@top, @end];
            @end: };
            function &f(arg_u8 %r)(arg_b128 %q, arg_u32 %rest[]) { alloca_u32 $s0, 8; st_arg_u8 WAVESIZE, [%r]; ret; };
            """;

    private static byte[] assemble(String text) throws BadCodeException {
        return Assembler.assemble(text.getBytes(ISO_8859_1), "t.hsail");
    }

    @Test
    void textOfEveryKindComesOutAsHsailAsmHasIt() throws Exception {
        String theirs = HsailAsm.disassemble(HsailAsm.assemble(SAMPLE));
        assertThat(Disassembler.print(assemble(SAMPLE))).isEqualTo(theirs);
        assertThat(HsailAsm.disassemble(assemble(SAMPLE))).isEqualTo(theirs);
    }

    @Test
    void lineEndsAndAByteOrderMarkChangeNothing() throws Exception {
        assertThat(assemble("\u00ef\u00bb\u00bf" + SAMPLE.replace("\n", "\r\n").replace("    ", "\t")))
                .isEqualTo(assemble(SAMPLE));
    }

    @Test
    void aRefusalGivesTheLineAndTheCause() {
        Map.of(
                        "add_up_u32 $s0, $s0, 1;",
                        "HSAIL has no instruction add_up_u32",
                        "add_u32 $s0, $d0, 1;",
                        "needs a u32 register or constant as operand 1",
                        "add_f32 $s0, $s0, 1.0;",
                        "write 1.0h for f16, 1.0f for f32",
                        "ld_global_u32 $s0, [%nobody];",
                        "%nobody is not declared here",
                        "mov_b128 $q511, $q0; mov_b32 $s0, 0;",
                        "past HSAIL's limit on registers",
                        "lda_group_u64 $d0, [0];",
                        "wrong size for the large machine model",
                        "{ ret; }",
                        "ret cannot stand in an arg block",
                        "amd_gcn_min_f32 $s0, $s0, $s0;",
                        "amd_gcn_min_f32 belongs to the vendor extension \"amd:gcn\"",
                        "pragma \"heterodyne.version\", 2;",
                        "version 2",
                        "ADD_U32 $s0, $s0, 1;",
                        "ADD_U32 is no instruction")
                .forEach((line, cause) -> assertThatThrownBy(() ->
                                assemble(HsailAsm.HEADER + "extension \"amd:gcn\"; kernel &k() {\n" + line + "\n};"))
                        .hasMessageStartingWith("t.hsail:3: ")
                        .hasMessageContaining(cause));
    }

    @Test
    void theSmallModelAssemblesAndDoesNotLoad() throws Exception {
        byte[] small = assemble("module &m:1:0:$base:$small:$default;");
        try (var device = new Device()) {
            assertThatThrownBy(() -> device.agent.load(small)).hasMessageContaining("small machine model");
        }
    }

    /** Half are mutants of the text, and half of its BRIG. */
    @Test
    void mutantsAreRefusedOrWellFormed() throws Exception {
        List<String> tokens = Pattern.compile("\"[^\"]*\"|[\\w$&%@.]+|\\S|\n")
                .matcher(SAMPLE)
                .results()
                .map(match -> match.group())
                .toList();
        byte[] original = assemble(SAMPLE);
        int rounds = Integer.getInteger("mutants", 6000);
        int accepted = 0;
        for (int seed = 0; seed < rounds; seed++) {
            var random = new Random(seed * 0x9e3779b97f4a7c15L);
            try {
                byte[] brig =
                        seed % 2 == 0 ? assemble(mutate(tokens, random)) : DamagedBinaryTest.mutate(original, random);
                String text = Disassembler.print(brig);
                assertThat(Disassembler.print(assemble(text)))
                        .as("seed %d", seed)
                        .isEqualTo(text);
                accepted++;
                DamagedBinaryTest.liftIfItLinks(brig);
            } catch (BadCodeException refusal) {
                assertThat(refusal)
                        .as("seed %d", seed)
                        .hasMessageMatching(seed % 2 == 0 ? "(?s)t.hsail:\\d+: .+" : "(?s)BRIG offset \\d+.*: .+");
            } catch (RuntimeException crash) {
                throw new AssertionError("seed " + seed, crash);
            }
        }
        assertThat(accepted).isBetween(rounds / 100, rounds / 2);
    }

    private static String mutate(List<String> original, Random random) {
        List<String> tokens = new ArrayList<>(original);
        int at = random.nextInt(tokens.size());
        String other = tokens.get(random.nextInt(tokens.size()));
        tokens.set(
                at,
                switch (random.nextInt(5)) {
                    case 0 -> "";
                    case 1 -> other;
                    case 2 -> tokens.get(at) + " " + other;
                    case 3 ->
                        tokens.get(at).substring(random.nextInt(tokens.get(at).length())) + (char) random.nextInt(256);
                    default ->
                        List.of("0", "-1", "65536", "4294967296", "99999999999999999999", "$q9999", "{", "\"")
                                .get(random.nextInt(8));
                });
        return String.join(" ", tokens);
    }
}
