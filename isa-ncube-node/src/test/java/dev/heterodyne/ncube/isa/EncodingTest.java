package dev.heterodyne.ncube.isa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.ncube.assembly.AssemblyParser;
import dev.heterodyne.ncube.link.Assembler;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingTest {
    private static byte[] assemble(String line) throws CompileException {
        return Assembler.assemble(AssemblyParser.parse("t.s", ".function f,local\n" + line))
                .getFirst()
                .bytes();
    }

    @Test
    void theMapHasThePatentsNumberOfOpcodes() {
        assertThat(Opcode.all()).hasSize(142);
    }

    /** The bytes are what nc10as, an independent assembler, makes of each line. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MOVW #-32,R15           | 0420cf
            MOVB #100,(R3)          | 00fd6443
            MOVH #-1000,-(R4)       | 02fd18fcd4
            ADDW #0x11170,(R5)+     | 44fd7011010065
            SUBW @(R6)+,(R7)++      | 647657
            MULW -5(R1),300(R2)     | 8481fb922c01
            DIVW 0x186a0(R8),@8(R9) | b4a8a0860100b908000000
            REMB 4(SP),-200(SP)     | a0f404f538ff
            DVRH @12(SP),STK        | 92f70c000000fc
            BITW 200,40000          | c4f8c8f9409c
            CMPW 0x186a0,@64        | 34faa0860100fb40000000
            XORW 16(PC),R0          | 65f010c0
            SFTW #-3,R2             | 053dc2
            LDPR R2,#0              | 85c200
            MOVA 8(R1),R2           | e58108c2
            TRAP #33                | 4efd21
            REP R3                  | 1ec3
            BGEU #-7                | 6f39
            CALL (R4)               | cf44
            RET                     | eb
            """)
    void agreesWithAnotherAssembler(String line, String hex) throws CompileException {
        assertThat(HexFormat.of().formatHex(assemble(line))).isEqualTo(hex);
        assertThat(Encoding.read(ByteBuffer.wrap(HexFormat.of().parseHex(hex)))).hasToString(line);
    }

    @Test
    void whatIsDecodedCanBePrintedAndAssembledAgain() throws CompileException {
        Random random = new Random(1);
        byte[] bytes = new byte[Encoding.MAX_BYTES];
        Set<Opcode> seen = new HashSet<>();
        for (int i = 0; i < 4000; i++) {
            random.nextBytes(bytes);
            bytes[1] = i % 8 == 0 ? (byte) 0xfd : bytes[1];
            Instruction instruction = Encoding.read(ByteBuffer.wrap(bytes));
            if (instruction != null && instruction.flaw() == null) {
                seen.add(instruction.opcode());
                assertThat(Encoding.read(ByteBuffer.wrap(assemble(instruction.toString()))))
                        .isEqualTo(instruction);
            }
        }
        assertThat(seen).hasSizeGreaterThan(135);
    }

    @Test
    void aLabelIsReachedInTheShortestForm() throws CompileException {
        assertThat(assemble("a: BE b\n.zero 29\nb: JMP a")).startsWith(0x9f, 31).endsWith(0xdf, 0x21);
        assertThat(assemble("a: BE b\n.zero 30\nb: JMP a"))
                .startsWith(0x9f, 0xf0, 33)
                .endsWith(0xdf, 0xf0, -33);
        assertThat(assemble("BE b\n.zero 125\nb:")).startsWith(0x9f, 0xf1, 129, 0);
    }

    @Test
    void textMayBeSavedInAnyWay() throws CompileException {
        assertThat(assemble("\r\n\tmovw\t-5 ( r1 ) ,\tstk ; a \"comment\r\n")).isEqualTo(assemble("MOVW -5(R1),STK"));
    }
}
