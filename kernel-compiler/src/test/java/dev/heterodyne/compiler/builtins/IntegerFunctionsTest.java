package dev.heterodyne.compiler.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class IntegerFunctionsTest {
    private interface Reference {
        BigInteger apply(BigInteger[] x);
    }

    @ParameterizedTest
    @EnumSource(names = {"CHAR", "UCHAR", "SHORT", "USHORT", "INT", "UINT", "LONG", "ULONG"})
    void agreesWithUnboundedIntegers(Element type) throws Exception {
        int bits = type.bits();
        BigInteger range = BigInteger.ONE.shiftLeft(bits);
        check(type, "abs", 1, x -> x[0].abs());
        check(type, "clz", 1, x -> BigInteger.valueOf(bits - x[0].mod(range).bitLength()));
        check(type, "popcount", 1, x -> BigInteger.valueOf(x[0].mod(range).bitCount()));
        check(type, "abs_diff", 2, x -> x[0].subtract(x[1]).abs());
        check(type, "add_sat", 2, x -> Rows.saturate(type, x[0].add(x[1])));
        check(type, "sub_sat", 2, x -> Rows.saturate(type, x[0].subtract(x[1])));
        check(type, "hadd", 2, x -> x[0].add(x[1]).shiftRight(1));
        check(type, "rhadd", 2, x -> x[0].add(x[1]).add(BigInteger.ONE).shiftRight(1));
        check(type, "min", 2, x -> x[0].min(x[1]));
        check(type, "max", 2, x -> x[0].max(x[1]));
        check(type, "mul_hi", 2, x -> x[0].multiply(x[1]).shiftRight(bits));
        check(type, "rotate", 2, x -> {
            BigInteger twice = x[0].mod(range).multiply(range.add(BigInteger.ONE));
            return twice.shiftRight(bits - x[1].mod(BigInteger.valueOf(bits)).intValue());
        });
        check(type, "clamp", 3, x -> x[0].max(x[1]).min(x[2]));
        check(type, "mad_hi", 3, x -> x[0].multiply(x[1]).shiftRight(bits).add(x[2]));
        check(type, "mad_sat", 3, x -> Rows.saturate(type, x[0].multiply(x[1]).add(x[2])));
        check(type, "bitselect", 3, x -> x[0].andNot(x[2]).or(x[1].and(x[2])));
        check(type, "select", 3, x -> x[2].signum() == 0 ? x[0] : x[1]);
    }

    @Test
    void upsampleJoinsTwoHalves() throws Exception {
        assertThat(Rows.callOnce("_Z8upsamplech", -2, 0x81)).containsExactly(0xfe81);
        assertThat(Rows.callOnce("_Z8upsamplest", -2, 0x8001)).containsExactly(0xfffe8001L);
        assertThat(Rows.callOnce("_Z8upsampleij", -2, 0x80000001L)).containsExactly(0xfffffffe80000001L);
    }

    @Test
    void multipliesTwentyFourBits() throws Exception {
        assertThat(Rows.callOnce("_Z5mul24ii", -0x800000, 3)).containsExactly(0xfe800000L);
        assertThat(Rows.callOnce("_Z5mad24jjj", 0xffffff, 0xffffff, 2)).containsExactly(0xfe000003L);
    }

    @Test
    void scalarArgumentServesEveryLane() throws Exception {
        assertThat(Rows.callOnce("_Z5clampDv3_sss", -9, 1, 9, -2, 4)).containsExactly(0xfffe, 1, 4);
    }

    private static void check(Element type, String name, int arity, Reference reference) throws Exception {
        long top = 1L << (type.bits() - 1);
        long root = 1L << (type.bits() / 2);
        List<long[]> rows =
                Rows.combinations(List.of(0L, 1L, 2L, -1L, -2L, top, top + 1, top - 1, root, -root, root - 1), arity);
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            rows.add(random.longs(arity).map(x -> x >> random.nextInt(64)).toArray());
        }
        long[][] results = Rows.call(Rows.symbol(name, Rows.code(type).repeat(arity)), rows);
        for (int i = 0; i < results.length; i++) {
            BigInteger[] x = Arrays.stream(rows.get(i))
                    .mapToObj(bits -> Rows.integer(type, bits))
                    .toArray(BigInteger[]::new);
            assertThat(results[i][0])
                    .as(() -> name + Arrays.toString(x))
                    .isEqualTo(reference.apply(x).longValue() & type.mask());
        }
    }
}
