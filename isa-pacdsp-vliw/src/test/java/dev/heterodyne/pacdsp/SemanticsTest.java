package dev.heterodyne.pacdsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heterodyne.core.run.Tier;
import dev.heterodyne.memory.Region;
import dev.heterodyne.pacdsp.isa.Family;
import dev.heterodyne.pacdsp.isa.Opcode;
import dev.heterodyne.pacdsp.isa.Role;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntBinaryOperator;
import org.junit.jupiter.api.Test;

/** Every computing operation against its meaning, written again in plain Java. */
class SemanticsTest {
    private static final int CASES = 64;
    private static final Set<Family> COMPUTING =
            Set.of(Family.ARITHMETIC, Family.COMPARE, Family.BITS, Family.MULTIPLY, Family.SIMD);

    @Test
    void operationsComputeWhatTheTableSays() throws Exception {
        var board = new Board();
        board.tier = Tier.INTERPRETER;
        var random = new Random(6);
        int[] inputs = new int[CASES * 4];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = RandomProgram.value(random);
        }
        for (Opcode opcode : Opcode.ALL.stream()
                .filter(each -> COMPUTING.contains(each.family()))
                .toList()) {
            Region data = board.words(inputs);
            board.run("""
                    .kernel one
                    .argument @data, global
                    { | LW A0, _, @data }
                    { | LW A1, _, $global_id }
                    {}
                    {}
                    { | SHADD A0, A1, 4, A0 }
                    { | DLW D0, A0, 0 }
                    { | LW D2, A0, 8 }
                    {}
                    { | | SLT _, P1, P0, D1, 0 }
                    { XORP P3, P0, P0 | | SLT _, P2, P0, D2, 0 }
                    { | | %s }
                    {}
                    { | SEL D3, P3, D3, 0 }
                    { | (P3) MOVI D3, 1 }
                    { | DSW D2, A0, 8 }
                    { TRAP 0 }
                    """.formatted(spelled(opcode)), 1, CASES, data);
            int[] results = Board.wordsOf(data);
            for (int i = 0; i < inputs.length; i += 4) {
                int a = inputs[i];
                int b = inputs[i + 1];
                int c = inputs[i + 2];
                assertThat(List.of(results[i + 2], results[i + 3]))
                        .as("%s of %x, %x, %x", opcode, a, b, c)
                        .isEqualTo(List.of(value(opcode, a, b, c), predicate(opcode, a, b, c) ? 1 : 0));
            }
        }
    }

    /** The sources are D0 and D1, and the predicates P2 and P1, which are the signs of D2 and D1. */
    private static String spelled(Opcode opcode) {
        var text = new StringJoiner(", ", opcode.mnemonic() + " ", "");
        List<Role> roles = opcode.roles();
        for (int i = 0; i < roles.size(); i++) {
            boolean first = roles.indexOf(roles.get(i)) == i;
            text.add(
                    switch (roles.get(i)) {
                        case SOURCE -> first ? "D0" : "D1";
                        case SOURCE_OR_IMMEDIATE -> "D1";
                        case PREDICATE_DESTINATION -> first ? "P3" : "P4";
                        case PREDICATE_SOURCE -> first ? "P2" : "P1";
                        case BYTE -> first ? "2" : "7";
                        default -> "D2";
                    });
        }
        return text.toString();
    }

    private static boolean predicate(Opcode opcode, int a, int b, int c) {
        return switch (opcode) {
            case SEQ -> a == b;
            case SLT -> a < b;
            case SGT -> a > b;
            case SLTU -> unsigned(a) < unsigned(b);
            case SGTU -> unsigned(a) > unsigned(b);
            case ANDP -> c < 0 && b < 0;
            case ORP -> c < 0 || b < 0;
            case XORP -> (c < 0) != (b < 0);
            case NOTP -> c >= 0;
            case ADDC -> unsigned(a) + unsigned(b) + (c >>> 31) > 0xffff_ffffL;
            case SUBB -> unsigned(a) - unsigned(b) - (c >>> 31) < 0;
            default -> false;
        };
    }

    private static long unsigned(int value) {
        return Integer.toUnsignedLong(value);
    }

    private static int value(Opcode opcode, int a, int b, int c) {
        int width = opcode.name().endsWith("_Q") ? 8 : 16;
        int most = (1 << width) - 1;
        int count = b & (width - 1);
        return switch (opcode) {
            case ADD -> a + b;
            case SUB -> a - b;
            case RSUB -> b - a;
            case NEG -> -a;
            case ABS -> Math.abs(a);
            case MIN -> Math.min(a, b);
            case MAX -> Math.max(a, b);
            case MINU -> unsigned(a) < unsigned(b) ? a : b;
            case MAXU -> unsigned(a) > unsigned(b) ? a : b;
            case ADDS -> Math.clamp((long) a + b, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case SUBS -> Math.clamp((long) a - b, Integer.MIN_VALUE, Integer.MAX_VALUE);
            case ADDC -> a + b + (c >>> 31);
            case SUBB -> a - b - (c >>> 31);
            case SHADD -> a * 4 + b;
            case SEQ, SLT, SLTU, SGT, SGTU -> predicate(opcode, a, b, c) ? 1 : 0;
            case ANDP, ORP, XORP, NOTP -> c;
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case NOT -> ~a;
            case SLL -> a << b;
            case SRL -> a >>> b;
            case SRA -> a >> b;
            case ROL -> Integer.rotateLeft(a, b);
            case ROR -> Integer.rotateRight(a, b);
            case EXTRACT -> ((a >> 7) & 1) - ((a >> 7) & 2);
            case EXTRACTU -> (a >> 7) & 3;
            case INSERT -> (a & ~0x180) | ((b & 3) << 7);
            case CLZ -> Integer.numberOfLeadingZeros(a);
            case CLS -> Integer.numberOfLeadingZeros(a < 0 ? ~a : a) - 1;
            case POPC -> Integer.bitCount(a);
            case FMUL -> (short) a * (short) b;
            case FMULU -> (a & 0xffff) * (b & 0xffff);
            case FMAC -> c + (short) a * (short) b;
            case XFMUL -> (a >> 16) * (short) b;
            case XFMAC -> c + (a >> 16) * (short) b;
            case MUL -> a * b;
            case MAC -> c + a * b;
            case MULH -> (int) (((long) a * b) >> 32);
            case MULHU -> (int) ((unsigned(a) * unsigned(b)) >>> 32);
            case MUL_D -> lanes(16, true, a, b, (x, y) -> x * y);
            case MAC_D -> value(Opcode.ADD_D, c, value(Opcode.MUL_D, a, b, 0), 0);
            case MSU_D -> value(Opcode.SUB_D, c, value(Opcode.MUL_D, a, b, 0), 0);
            case MULH_D -> lanes(16, true, a, b, (x, y) -> (x * y) >> 16);
            case DOTP2 -> (short) a * (short) b + (a >> 16) * (b >> 16);
            case SAA_Q -> {
                int each = value(Opcode.ABSDU_Q, a, b, 0);
                yield c + (each & 255) + ((each >> 8) & 255) + ((each >> 16) & 255) + (each >>> 24);
            }
            case ADD_D, ADD_Q -> lanes(width, true, a, b, (x, y) -> x + y);
            case SUB_D, SUB_Q -> lanes(width, true, a, b, (x, y) -> x - y);
            case ADDS_D, ADDS_Q ->
                lanes(width, true, a, b, (x, y) -> Math.clamp((long) x + y, -most / 2 - 1, most / 2));
            case SUBS_D, SUBS_Q ->
                lanes(width, true, a, b, (x, y) -> Math.clamp((long) x - y, -most / 2 - 1, most / 2));
            case ADDUS_D, ADDUS_Q -> lanes(width, false, a, b, (x, y) -> Math.min(x + y, most));
            case SUBUS_D, SUBUS_Q -> lanes(width, false, a, b, (x, y) -> Math.max(x - y, 0));
            case MIN_D, MIN_Q -> lanes(width, true, a, b, Math::min);
            case MAX_D, MAX_Q -> lanes(width, true, a, b, Math::max);
            case MINU_D, MINU_Q -> lanes(width, false, a, b, Math::min);
            case MAXU_D, MAXU_Q -> lanes(width, false, a, b, Math::max);
            case ABS_D, ABS_Q -> lanes(width, true, a, b, (x, _) -> Math.abs(x));
            case ABSDU_D, ABSDU_Q -> lanes(width, false, a, b, (x, y) -> Math.abs(x - y));
            case SLL_D, SLL_Q -> lanes(width, false, a, b, (x, _) -> x << count);
            case SRL_D, SRL_Q -> lanes(width, false, a, b, (x, _) -> x >> count);
            case SRA_D, SRA_Q -> lanes(width, true, a, b, (x, _) -> x >> count);
            case SPLAT_D, SPLAT_Q -> lanes(width, true, a, b, (_, _) -> a);
            case PACK2 -> (a & 0xffff) | (b << 16);
            case PACK2H -> (a >>> 16) | (b & 0xffff0000);
            case PACK4 -> Integer.compress(a, 0x00ff00ff) | (Integer.compress(b, 0x00ff00ff) << 16);
            case UNPACK4U -> Integer.expand(a >>> 16, 0x00ff00ff);
            case UNPACK4 -> lanes(16, true, Integer.expand(a >>> 16, 0x00ff00ff), 0, (x, _) -> (byte) x);
            case SWAP2 -> (a << 16) | (a >>> 16);
            case SWAP4 -> lanes(16, true, a, b, (x, _) -> Short.reverseBytes((short) x));
            default -> throw new AssertionError(opcode + " has no reference");
        };
    }

    private static int lanes(int width, boolean signed, int a, int b, IntBinaryOperator each) {
        int mask = (1 << width) - 1;
        int word = 0;
        for (int at = 0; at < 32; at += width) {
            int x = (a >> at) & mask;
            int y = (b >> at) & mask;
            int result = each.applyAsInt(
                    signed && x > mask / 2 ? x - mask - 1 : x, signed && y > mask / 2 ? y - mask - 1 : y);
            word |= (result & mask) << at;
        }
        return word;
    }
}
