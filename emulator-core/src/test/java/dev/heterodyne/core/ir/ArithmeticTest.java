package dev.heterodyne.core.ir;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against unbounded arithmetic, and against the corner cases that {@link Op} spells out. */
class ArithmeticTest {
    private static BigInteger unsigned(Type type, long bits) {
        return BigInteger.valueOf(bits).mod(BigInteger.ONE.shiftLeft(type.bits()));
    }

    private static long draw(Random random, Type type) {
        return type.canonical(random.nextLong() >> random.nextInt(64));
    }

    @Test
    void integerOperationsAgreeWithUnboundedOnes() {
        Random random = new Random(1);
        for (int i = 0; i < 4000; i++) {
            Type type = i % 2 == 0 ? Type.I32 : Type.I64;
            long a = draw(random, type);
            long b = draw(random, type) | 1;
            BigInteger sa = BigInteger.valueOf(a);
            BigInteger sb = BigInteger.valueOf(b);
            BigInteger ua = unsigned(type, a);
            BigInteger ub = unsigned(type, b);
            int count = (int) b & (type.bits() - 1);
            Map<Op, BigInteger> expected = Map.ofEntries(
                    Map.entry(Op.ADD, sa.add(sb)),
                    Map.entry(Op.SUB, sa.subtract(sb)),
                    Map.entry(Op.MUL, sa.multiply(sb)),
                    Map.entry(Op.MULHI_S, sa.multiply(sb).shiftRight(type.bits())),
                    Map.entry(Op.MULHI_U, ua.multiply(ub).shiftRight(type.bits())),
                    Map.entry(Op.DIV_S, sa.divide(sb)),
                    Map.entry(Op.DIV_U, ua.divide(ub)),
                    Map.entry(Op.REM_S, sa.remainder(sb)),
                    Map.entry(Op.REM_U, ua.remainder(ub)),
                    Map.entry(Op.MIN_S, sa.min(sb)),
                    Map.entry(Op.MIN_U, ua.min(ub)),
                    Map.entry(Op.MAX_S, sa.max(sb)),
                    Map.entry(Op.MAX_U, ua.max(ub)),
                    Map.entry(Op.SHL, sa.shiftLeft(count)),
                    Map.entry(Op.SHR_S, sa.shiftRight(count)),
                    Map.entry(Op.SHR_U, ua.shiftRight(count)),
                    Map.entry(Op.ROTL, ua.shiftLeft(count).or(ua.shiftRight(type.bits() - count))),
                    Map.entry(Op.POPCOUNT, BigInteger.valueOf(ua.bitCount())),
                    Map.entry(Op.CLZ, BigInteger.valueOf(type.bits() - ua.bitLength())),
                    Map.entry(Op.LT_U, ua.compareTo(ub) < 0 ? BigInteger.ONE : BigInteger.ZERO));
            expected.forEach((op, value) -> assertThat(Arithmetic.evaluate(op, type, type, a, b, 0))
                    .as("%s %s %d %d", op, type, a, b)
                    .isEqualTo(type.canonical(value.longValue())));
            assertThat(Arithmetic.evaluate(Op.U_TO_F, Type.F32, type, a, 0, 0))
                    .isEqualTo(Float.floatToIntBits(ua.floatValue()));
            assertThat(Arithmetic.evaluate(Op.U_TO_F, Type.F64, type, a, 0, 0))
                    .isEqualTo(Double.doubleToLongBits(ua.doubleValue()));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "DIV_S, I32, I32, 7, 0, 0",
        "REM_U, I64, I64, 7, 0, 0",
        "DIV_S, I32, I32, -2147483648, -1, -2147483648",
        "CTZ, I32, I32, 0, 0, 32",
        "F_TO_U, I32, F32, -1, 0, 0",
        "F_TO_U, I32, F32, 5e9, 0, -1",
        "F_TO_U, I64, F64, 1e19, 0, -8446744073709551616",
        "F_TO_U, I64, F64, 1e20, 0, -1",
        "F_TO_U, I64, F32, NaN, 0, 0",
        "F_TO_S, I32, F64, -1e10, 0, -2147483648",
        "U_TO_F, F32, I64, -9223371487098961919, 0, 0x1.000002p63",
        "FMIN, F32, F32, NaN, 2, 2",
        "FMAX, F64, F64, 2, NaN, 2",
        "FMIN, F32, F32, 0.0, -0.0, 0.0",
        "TRUNC, F32, F32, -0.5, 0, -0.0",
        "RINT, F64, F64, 2.5, 0, 2",
        "COPYSIGN, F32, F32, 3, -0.0, -3",
        "FNE, I1, F32, NaN, NaN, 1",
        "FLE, I1, F64, NaN, NaN, 0",
        "F_TO_HALF, I32, F32, -65520, 0, 64512",
        "HALF_TO_F, F32, I32, 65537, 0, 0x1p-24"
    })
    void corners(Op op, Type result, Type operand, String a, String b, String expected) {
        assertThat(Arithmetic.evaluate(op, result, operand, bits(operand, a), bits(operand, b), 0))
                .isEqualTo(bits(result, expected));
    }

    private static long bits(Type type, String text) {
        return switch (type) {
            case F32 -> Float.floatToRawIntBits(Float.parseFloat(text));
            case F64 -> Double.doubleToRawLongBits(Double.parseDouble(text));
            default -> Long.parseLong(text);
        };
    }
}
