package dev.heterodyne.ncube.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.ncube.assembly.AssemblyParser;
import dev.heterodyne.ncube.isa.DataType;
import dev.heterodyne.ncube.isa.Flag;
import dev.heterodyne.ncube.isa.Opcode;
import dev.heterodyne.ncube.isa.Operation;
import dev.heterodyne.ncube.link.Assembler;
import dev.heterodyne.ncube.link.Image;
import dev.heterodyne.ncube.link.ImageLinker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InstructionsTest {
    /** What a node has come to. */
    private record Ending(Stop stop, String fault, List<Integer> registers, long cycles, long instructions) {}

    private static Image imageOf(String lines) throws CompileException {
        String text = ".function start,global\n" + lines.replace("/", "\n")
                + "\nTRAP #64\n.variable data,local,4\n.word 1,2,0,4,data+4\n.zero 4096";
        return ImageLinker.link(
                List.of(Assembler.assemble(AssemblyParser.parse("t.s", text))), List.of(), List.of("start"), List.of());
    }

    private static Ending run(Image image, Machine.Policy policy, long limit) {
        List<String> complaints = new ArrayList<>();
        try (NodeMachine machine = new NodeMachine(image, 1, 16 << 20, complaints::add, policy)) {
            Node node = machine.newNode(0, List.of());
            Stop stop = node.run(limit);
            assertThat(complaints).isEmpty();
            List<Integer> registers = stop == Stop.FAULT
                    ? List.of()
                    : List.of(
                            (int) node.r0, (int) node.r1, (int) node.r2, (int) node.r3, (int) node.r4, (int) node.r14);
            return new Ending(stop, node.fault() + " at " + node.sourceLine(), registers, node.cycles, node.retired);
        }
    }

    /** Worked out by hand from section 4.8.2 of the patent. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MOVW #0x7fffffff,R0 / ADDW #1,R0                          | 80000000 | V
            MOVW #-1,R0 / ADDB #1,R0                                  | 0        | CZ
            MOVW #0x1234,R0 / STC / ADCB #0x4b,R0                     | ffffff80 | V
            MOVW #5,R0 / SUBW #7,R0                                   | fffffffe | CN
            MOVW #5,R0 / SBRW #7,R0                                   | 2        | ''
            MOVH #0x8000,R0 / STC / SBBH #0,R0                        | 7fff     | VN
            MOVW #0x80000000,R1 / NEGW R1,R0                          | 80000000 | CV
            MOVW #0x80000000,R0 / CMPW R0,#1                          | 80000000 | N
            MOVW #16,R0 / STC / MULB #16,R0                           | 0        | CVZ
            MOVW #-7,R0 / DIVW #2,R0                                  | fffffffd | N
            MOVW #2,R0 / DVRW #-7,R0 / REMW #2,R0                     | ffffffff | N
            MOVW #0x80000000,R0 / DIVW #-1,R0                         | 80000000 | V
            MOVW #-2,R0 / SFTB #-2,R0                                 | 3f       | C
            MOVW #-2,R0 / SFAW #-100,R0                               | ffffffff | CN
            MOVW #1,R0 / SFTW #32,R0                                  | 0        | CZ
            MOVW #0x40,R0 / SFAB #1,R0                                | ffffff80 | V
            MOVW #0x81,R0 / ROTB #1,R0                                | ffffffc0 | CN
            MOVW #0x81,R0 / ROTH #-9,R0                               | 201      | C
            MOVW #0x100,R1 / FFOB R1,R0                               | 8        | Z
            MOVW #0x58,R0 / STC / ADCD #0x46,R0                       | 5        | C
            MOVW #0x10,R0 / SBBD #0x11,R0                             | ffffff99 | C
            CVWB #300,R0                                              | 2c       | V
            CVLW #-2.75,R0                                            | fffffffe | N
            MOVL #1.5,R15 / MULL #-2,R15                              | c0080000 | CN
            MOVR #7,R0 / REMR #4,R0 / SGNR #1,R0                      | 3f800000 | ''
            CMPL #NaN,#1 / BG x / BKPT / x: BLU y / BKPT / y: NOP     | 0        | U
            MOVW #data,R1 / MOVW #12,R2 / MOVW (R1)++,R0 / ADDW (R1),R0 | 5      | ''
            MOVW #data+16,R1 / MOVW @(R1)+,R0 / ADDW @-4(R1),R0       | 4        | ''
            MOVW #9,STK / MOVW #2,STK / SUBW STK,STK / MOVW STK,R0    | 7        | ''
            MOVW #data,R1 / MOVW #4,R2 / REP R2 / ADDW (R1)+,R0       | 7        | ''
            MOVW #data,R1 / MOVW #9,R0 / REPNZ R0 / CMPW (R1)+,#0     | 6        | Z
            REP R2 / ADDW #1,R0                                       | 0        | ''
            MOVW #5,R2 / x: ADDW #3,R0 / REP R2 / JMP x               | f        | ''
            MOVW #6,STK / CALL f / JMP x / f: MOVW 4(SP),R0 / RETP #4 / x: NOP | 6 | ''
            """)
    void givesTheResultAndTheFlags(String lines, String result, String flags) throws CompileException {
        Ending ending = run(imageOf(lines + "/STPR #1,R14"), Machine.Policy.NEVER, 1000);
        assertThat(ending.stop).as(ending.fault).isEqualTo(Stop.TRAP);
        assertThat(Integer.toHexString(ending.registers.getFirst())).isEqualTo(result);
        assertThat(Arrays.stream(Flag.values())
                        .filter(flag -> (ending.registers.getLast() & flag.bit()) != 0)
                        .map(Flag::name)
                        .collect(Collectors.joining()))
                .isEqualTo(flags);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MOVW 4(R1),R0                                 | 0x4, through a null pointer at t.s:2
            x: MOVW #0,data(R1) / ADDW #65536,R1 / JMP x  | 0x1000000, which is outside the node's memory at t.s:2
            MOVW start,R0                                 | 0x80000000, which is outside
            MOVW #9,R1 / x: SUBW #1,R1 / DIVW R1,R0 / JMP x | division by zero at t.s:4
            x: MOVA -65536(SP),R1 / LDPR R1,#0 / JMP x    | stack overflow
            NOP / CALL (R1)                               | jump to address 0x0, where there is no code at t.s:3
            .byte 0xff                                    | reserved opcode
            .byte 4,1,1                                   | the destination of MOVW is a constant
            WAIT                                          | WAIT is not modelled at t.s:2
            """)
    void aFaultIsTheSameInEveryTier(String lines, String fault) throws CompileException {
        Ending ending = run(imageOf(lines), Machine.Policy.NEVER, Long.MAX_VALUE);
        assertThat(ending.fault).contains(fault);
        assertThat(run(imageOf(lines), Machine.Policy.AT_ONCE, Long.MAX_VALUE)).isEqualTo(ending);
    }

    @Test
    void cyclesAreCountedUpToTheLimit() throws CompileException {
        // 8 + 2 for the product, 2 + 2 for the sum, and 3 for the jump, which is where the limit is seen.
        Ending ending = run(imageOf("x: MULL data,R2 / ADDW #1,data / JMP x"), Machine.Policy.AT_ONCE, 1700);
        assertThat(List.of(ending.stop, ending.cycles, ending.instructions)).containsExactly(Stop.LIMIT, 1714L, 302L);
    }

    /** Leaving out flags that nothing reads must not show: the second program reads them all after every instruction. */
    @Test
    void compiledCodeAgreesWithTheInterpreter() throws CompileException {
        Random random = new Random(3);
        List<Opcode> integers = Opcode.all().stream()
                .filter(opcode -> opcode.operandCount() == 2 && opcode.operation.flagsSet != 0)
                .filter(opcode -> !opcode.toString().matches("(DIV|DVR|REM)[BHW]|STPR"))
                .toList();
        List<Operation> branches = Arrays.stream(Operation.values())
                .filter(Operation::isConditionalBranch)
                .toList();
        for (int program = 0; program < 6; program++) {
            StringBuilder lines = new StringBuilder("MOVW #8,R12/top: NOP");
            for (int i = 0; i < 30; i++) {
                Opcode opcode = integers.get(random.nextInt(integers.size()));
                // Reals come from constants and have registers of their own, since which NaN results is left open.
                String source = opcode.type(0).isReal() ? "#" + (random.nextInt(9) - 4.5) : operand(random);
                lines.append("/%s %s,%s/@/%s s%d/ADDW #%d,R4/@/s%5$d: NOP"
                        .formatted(
                                opcode,
                                random.nextInt(3) == 0 ? "#" + (random.nextInt(80) - 40) : source,
                                opcode.type(1) == DataType.REAL
                                        ? "R6"
                                        : opcode.type(1).isReal() ? "R8" : operand(random),
                                branches.get(random.nextInt(branches.size())),
                                i,
                                random.nextInt()));
            }
            String text = lines + "/REP R12/JMP top/STPR #1,R14";
            Ending compiled = run(imageOf(text.replace("@", "")), Machine.Policy.AT_ONCE, Long.MAX_VALUE);
            assertThat(compiled.stop).isEqualTo(Stop.TRAP);
            assertThat(run(imageOf(text.replace("@", "")), Machine.Policy.NEVER, Long.MAX_VALUE))
                    .as(text)
                    .isEqualTo(compiled);
            String watched = text.replace("@", "BLEU #2/BV #2/BG #2");
            assertThat(run(imageOf(watched), Machine.Policy.NEVER, Long.MAX_VALUE).registers)
                    .as(text)
                    .isEqualTo(compiled.registers);
        }
    }

    private static String operand(Random random) {
        return random.nextInt(4) == 0 ? "data+" + random.nextInt(8) : "R" + random.nextInt(5);
    }
}
