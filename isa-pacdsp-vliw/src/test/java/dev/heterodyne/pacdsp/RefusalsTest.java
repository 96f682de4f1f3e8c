package dev.heterodyne.pacdsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.pacdsp.image.ImageReader;
import dev.heterodyne.pacdsp.image.ImageWriter;
import dev.heterodyne.pacdsp.run.Code;
import dev.heterodyne.pacdsp.text.Assembler;
import dev.heterodyne.pacdsp.text.Disassembler;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the assembler and the decoder accept, and how they refuse the rest. */
class RefusalsTest {
    private static byte[] assemble(String text) throws BadCodeException {
        return ImageWriter.write(Assembler.assemble("t.s", text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '=', quoteCharacter = '`', textBlock = """
            { FMUL R1, R1, R2 }                          = t.s:1: the packet breaks the slot rule: FMUL cannot issue in slot SCALAR
            { | ADD AC0, A0, 1 }                         = slot rule: slot LS1 cannot write AC0
            { | | ADD AC0, A0, 1 }                       = slot rule: slot AU1 cannot read A0
            { | | | | | }                                = slot rule: it has more than five
            { | COPY A0, D1 | COPY AC0, D7 }             = bank rule: LS1 and AU1 both read bank D0-D7
            { | | | MOVI D8, 1 | MOVI D9, 1 }            = bank rule: LS2 and AU2 both write bank D8-D15
            { NOTP P1, P2 | NOTP P1, P3 }                = write rule: SCALAR and LS1 both write P1
            { LW.INC R1, R1, 4 }                         = write rule: LW.INC writes R1 twice
            { BDR R1 }                                   = transfer rule: BDR has no BDT
            { | DEX D0, D0 }                             = transfer rule: only one cluster
            { LW R1, R2, 0 } / {} / { NEG R3, R1 }       = t.s:3: the packet breaks the latency rule: the result of LW takes 3 packets to reach R1, and is read after 2
            { LW R1, R2, 0 } / { MOVI R1, 0 }            = latency rule: the result of LW takes 3 packets to reach R1, and is written again
            a: { NEG R2, R1 } / { B a } {} {} {} {} / { LW R1, _, 0 } = t.s:1: the packet breaks the latency rule
            { BR R7 } {} {} {} { LW R1, _, 0 } {}        = still under way at the target of BR
            a: { B a } {} / { B a } {} {} {} {} {}       = t.s:2: the packet breaks the delay slot rule: a branch is in delay slot 2
            a: { B a } {}                                = delay slot rule: the code ends
            a: { B a } { TRAP 0 } {} {} {} {}            = synchronisation rule
            { AADD R1, R2, 1 | LW D0, A0, 0 }            = synchronisation rule: AADD and LW share a packet
            { | DLW D1, A0, 0 }                          = operand rule: DLW needs an even register
            { | EXTRACT D0, D0, 8, 28 }                  = operand rule: EXTRACT needs a field within the word
            { ADD R1, R2 }                               = ADD takes 3 operands, not 2
            { MOVI R1, nowhere }                         = no packet has the label nowhere
            { MOVI R1, 0x100000000 }                     = expected a number from
            { FADD R1, R2, R3 }                          = expected an operation, and found 'FADD'
            ADD R1, R2, R3                               = operations stand in braces
            {} / { NOP                                   = t.s:2: expected '|' or '}', and found the end of the file
            a: {} / a: {}                                = t.s:2: the label a is defined twice
            { LW R1, _, @x }                             = @x has not been declared
            .variable @x, global, 2, 3                   = not a power of two
            .version 2                                   = has version 2
            .kernel empty                                = no packet has that label
            """)
    void theAssemblerNamesTheLineAndTheRule(String text, String message) {
        assertThatThrownBy(() -> assemble(text.replace('/', '\n')))
                .isInstanceOf(BadCodeException.class)
                .hasMessageContaining(message);
    }

    @Test
    void whatTheRulesAllowIsAccepted() throws Exception {
        assertThat(ImageReader.read(assemble("""
                { (P1) MOVI R1, 1 | LW D0, D8, 0 | ADD D9, D1, C0 }
                { | (P2) SEQ _, P3, P0, A0, 1 | (!P2) SEQ _, P3, P0, AC0, 1 | | MAC AC0, D0, D8 }
                { | | | | MAC AC0, D0, D8 }
                """)).packets()).hasSize(3);
    }

    @Test
    void textAsEditorsSaveItGivesTheSameImage() throws Exception {
        String clean = ".kernel k, serialized\n; note\n{ (!P1) ADD R1, R2, 0x1F | ADD.Q D0, A1, D2 }\n{ TRAP 0 }\n";
        String saved =
                "\ufeff" + clean.toLowerCase(Locale.ROOT).replace(" ", " \t").replace("\n", " \r\n") + "\r\n";
        assertThat(assemble(saved)).isEqualTo(assemble(clean));
    }

    /** The bytes follow from the fields in docs/pacdsp-instructions.md. */
    @Test
    void theDecoderHoldsBinariesToTheRulesToo() throws Exception {
        String image = HexFormat.of().formatHex(assemble("{ | COPY A0, D1 | COPY AC0, D8 }"));
        String packet = "0605" + "0a00" + "0a00" + "3061" + "4068";
        assertThat(image).contains(packet);
        Map.of(
                        "06050a000a0030614062",
                        "bank rule",
                        "06050a000a0040614068",
                        "slot rule",
                        "0605ff000a0030614068",
                        "code 255")
                .forEach((changed, message) -> assertThatThrownBy(
                                () -> ImageReader.read(sealed(HexFormat.of().parseHex(image.replace(packet, changed)))))
                        .isInstanceOf(BadCodeException.class)
                        .hasMessageContaining("the packet at 0x0")
                        .hasMessageContaining(message));
    }

    @Test
    void aDamagedImageIsRefusedOrLoads() throws Exception {
        byte[] image = ImageWriter.write(Assembler.assemble("t.s", """
                .kernel k
                .argument @a, global
                again: { LBCB R1, again | DLW D0, A0, @a | MAC.D AC0, D8, 70000 | DLW D0, A0, @a }
                { BDT R1 | BDR A1 }
                { | INSERT A2, A3, A4, 3, 4 }
                {} {} {} { TRAP 0 }
                """));
        var random = new Random(6);
        int refused = 0;
        for (int i = 0; i < 2000; i++) {
            byte[] damaged = image.clone();
            damaged[16 + random.nextInt(image.length - 16)] = (byte) random.nextInt();
            try {
                var loaded = ImageReader.read(sealed(damaged));
                assertThat(new Code(loaded, Map.of()).locationOf(0)).isNotNull();
                assertThat(Disassembler.print(loaded)).contains(".entry");
            } catch (BadCodeException e) {
                refused++;
            }
        }
        assertThat(refused).isBetween(1000, 1999);
        image[20]++;
        assertThatThrownBy(() -> ImageReader.read(image)).hasMessageContaining("checksum");
    }

    private static byte[] sealed(byte[] image) {
        var crc = new CRC32();
        crc.update(image, 16, image.length - 16);
        return ByteBuffer.wrap(image)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(12, (int) crc.getValue())
                .array();
    }
}
