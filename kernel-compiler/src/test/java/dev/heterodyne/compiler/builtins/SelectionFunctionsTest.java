package dev.heterodyne.compiler.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.core.ir.Instr;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SelectionFunctionsTest {
    @Test
    void vectorSelectReadsOnlyTheTopBit() throws Exception {
        assertThat(Rows.callOnce("_Z6selectDv3_cS_Dv3_h", 1, 2, 3, 4, -5, 6, 0x7f, 0x80, 0))
                .containsExactly(1, 0xfb, 3);
        assertThat(Rows.callOnce("_Z6selectDv2_dS_Dv2_l", 1, 2, 3, 4, Long.MIN_VALUE, 0xffffffffL))
                .containsExactly(3, 2);
    }

    @Test
    void bitselectWorksOnFloats() throws Exception {
        assertThat(Rows.callOnce("_Z9bitselectfff", Rows.bits(Element.FLOAT, 3, -7, -0.0)))
                .containsExactly(Rows.bits(Element.FLOAT, -3));
    }

    @ParameterizedTest
    @EnumSource(names = {"CHAR", "SHORT", "INT", "LONG"})
    void anyAndAllReadTopBits(Element type) throws Exception {
        List<long[]> rows = Rows.combinations(List.of(0L, type.max(), type.min()), 3);
        long[][] any = Rows.call(Rows.symbol("any", Rows.code(type, 3)), rows);
        long[][] all = Rows.call(Rows.symbol("all", Rows.code(type, 3)), rows);
        for (int i = 0; i < rows.size(); i++) {
            long negatives = Arrays.stream(rows.get(i)).filter(x -> x < 0).count();
            assertThat(any[i]).containsExactly(negatives > 0 ? 1 : 0);
            assertThat(all[i]).containsExactly(negatives == 3 ? 1 : 0);
        }
    }

    @ParameterizedTest
    @CsvSource({"1,2,16", "1,16,4", "2,2,8", "2,16,16"})
    void shufflesIgnoreTheUpperBitsOfAnIndex(int sources, int lanes, int picks) throws Exception {
        int choices = sources * lanes;
        long[] row = new Random(5).longs(choices + picks).toArray();
        String parameters = Rows.code(Element.SHORT, lanes) + "S_".repeat(sources - 1) + "Dv" + picks + "_t";
        long[] expected = new long[picks];
        Arrays.setAll(expected, i -> row[Math.floorMod(row[choices + i], choices)] & 0xffff);
        assertThat(Rows.callOnce(Rows.symbol(sources == 1 ? "shuffle" : "shuffle2", parameters), row))
                .containsExactly(expected);
    }

    @Test
    void constantShuffleEmitsNothing() throws Exception {
        TestKernel kernel = new TestKernel();
        List<Instr> source = List.of(kernel.builder.i32(10), kernel.builder.i32(11));
        List<Instr> mask = List.of(kernel.builder.i32(-1), kernel.builder.i32(2));
        assertThat(kernel.call("_Z7shuffleDv2_iDv2_j", List.of(source, mask))).isEqualTo(source.reversed());
    }
}
