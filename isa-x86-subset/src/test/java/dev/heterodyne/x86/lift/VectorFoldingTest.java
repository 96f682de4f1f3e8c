package dev.heterodyne.x86.lift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.core.cpu.Emitter;
import dev.heterodyne.core.cpu.InstructionSet;
import dev.heterodyne.core.cpu.Machine;
import dev.heterodyne.core.cpu.Registers;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.x86.cpu.Slot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Idioms of vector code that have to cost nothing, which no comparison of results would show. */
@EnabledOnOs(OS.LINUX)
class VectorFoldingTest {
    /** What a slot holds after some instructions, as an expression in the slots before them. */
    private static String expressionOf(int slot, String digits) {
        List<String> expressions = new ArrayList<>();
        InstructionSet watched = new InstructionSet() {
            @Override
            public Registers registers() {
                return Slot.REGISTERS;
            }

            @Override
            public Lifter newLifter(CodeSource code) {
                return new Lifter() {
                    @Override
                    public long lift(Emitter out, long pc) {
                        long next = new InstructionLifter(code).lift(out, pc);
                        expressions.add(textOf(out.get(slot)));
                        return next;
                    }

                    @Override
                    public boolean needsScratch(long pc) {
                        return true;
                    }
                };
            }
        };
        try (EmulatedProcessor ours =
                new EmulatedProcessor(HexFormat.of().parseHex(digits), watched, Machine.Policy.NEVER)) {
            assertThat(ours.run(new RandomStates(new Dice(1)).any()).isComplete())
                    .isTrue();
        }
        return expressions.getLast();
    }

    private static String textOf(Instr value) {
        if (value.isConstant() || value.op() == Op.GET) {
            return (value.isConstant() ? "" : "slot") + value.immediate();
        }
        return Arrays.stream(value.args())
                .map(VectorFoldingTest::textOf)
                .collect(Collectors.joining(", ", value.op() + "(", ")"));
    }

    @Test
    void aRegisterWithItselfGivesAConstant() {
        // pxor, xorps, pandn, psubb, psubd, psubq and pcmpgtd, then pcmpeqb and pcmpeqd
        for (String opcode : List.of("660fef", "0f57", "660fdf", "660ff8", "660ffa", "660ffb", "660f66")) {
            assertThat(expressionOf(Slot.xmm(0, 1), opcode + "c0")).as(opcode).isEqualTo("0");
        }
        for (String opcode : List.of("660f74", "660f76")) {
            assertThat(expressionOf(Slot.xmm(0, 1), opcode + "c0")).as(opcode).isEqualTo("-1");
        }
    }

    @Test
    void aLaneComesOutAsItWentIn() {
        String eax = "ZEXT(NARROW(slot" + Slot.RAX + "))";
        // movd xmm0, eax; movss xmm1, xmm0; movd ecx, xmm1
        assertThat(expressionOf(Slot.RCX, "660f6ec0" + "f30f10c8" + "660f7ec9")).isEqualTo(eax);
        // movd xmm0, eax; punpckldq xmm1, xmm0; pshufd xmm2, xmm1, 1; movd ecx, xmm2
        assertThat(expressionOf(Slot.RCX, "660f6ec0" + "660f62c8" + "660f70d101" + "660f7ed1"))
                .isEqualTo(eax);
    }

    @Test
    void aShuffleOfWholeHalvesIsAMove() {
        // pshufd xmm0, xmm1, 0x4e
        assertThat(expressionOf(Slot.xmm(0, 0), "660f70c14e")).isEqualTo("slot" + Slot.xmm(1, 1));
    }
}
