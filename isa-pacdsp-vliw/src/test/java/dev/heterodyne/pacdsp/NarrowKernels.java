package dev.heterodyne.pacdsp;

import java.util.List;
import java.util.Random;

/** Writes seeded kernels on bytes and shorts, which lead the vectorizer through its packed forms and their limits. */
final class NarrowKernels {
    private static final List<String> TYPES = List.of("uchar", "uchar", "char", "ushort", "short", "short");
    private static final List<String> CONSTANTS =
            List.of("1", "2", "3", "7", "77", "127", "128", "255", "256", "-5", "32767", "65535");

    private final Random random;
    private String usual;
    private boolean inLoop;

    NarrowKernels(long seed) {
        random = new Random(seed * 0x9e3779b97f4a7c15L);
    }

    private String oneOf(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String type() {
        return random.nextInt(5) == 0 ? oneOf(TYPES) : usual;
    }

    String kernel(String name) {
        usual = oneOf(TYPES);
        StringBuilder text =
                new StringBuilder("kernel void " + name + "(global const uchar *in, global uchar *out, int n) {\n");
        text.append("  int i = get_global_id(0) + 64 * get_global_id(1);\n");
        String exit = oneOf(List.of(
                "",
                "",
                "  if (i >= 5 * n) return;\n",
                "  if ((uint)(i - 3) > 90u || i == 70) return;\n",
                "  if (n - i > 4) return;\n"));
        text.append(exit);
        inLoop = true;
        text.append("  %s sum = %s;\n".formatted(oneOf(List.of(usual, "ushort", "int")), oneOf(CONSTANTS)));
        String loop =
                oneOf(List.of("k = 0; k < n; k++", "k = n; k > 0; k -= 2", "k = 1; k <= n; k++", "k = 0; k < 4; k++"));
        text.append("  for (int %s) sum %s %s;\n"
                .formatted(loop, oneOf(List.of("+=", "+=", "^=", "= sum / 2 +")), value(2)));
        inLoop = false;
        if (exit.isEmpty() && random.nextBoolean()) {
            text.append("  local %s tile[80];\n  int l = get_local_linear_id();\n".formatted(type()));
            text.append(
                    "  tile[l] = sum;\n  tile[l + 38] = %s;\n  barrier(CLK_LOCAL_MEM_FENCE);\n".formatted(value(1)));
            text.append("  if (%s) sum = tile[l + 1] - tile[l + n] + sum;\n"
                    .formatted(oneOf(List.of("n", "l < 21", "l & 1"))));
        }
        for (int store = 0; store < 3; store++) {
            String guard = random.nextInt(6) == 0 ? "if (%s > %s) ".formatted(value(1), value(0)) : "";
            text.append("  %s((global %s *)(out + %d))[%s] = %s;\n"
                    .formatted(guard, type(), 4096 * store, random.nextInt(8) == 0 ? "2 * i" : "i", value(3)));
        }
        return text.append("}\n").toString();
    }

    private String leaf() {
        String offset = inLoop ? "k + " + random.nextInt(3) : String.valueOf(random.nextInt(4));
        return switch (random.nextInt(12)) {
            case 0 -> oneOf(CONSTANTS);
            case 1 -> oneOf(List.of("n", "i", inLoop ? "k" : "sum"));
            case 2 -> inLoop ? "k" : "sum";
            default ->
                "((global const %s *)(in + %d))[%s%s]"
                        .formatted(
                                type(),
                                4096 * random.nextInt(2),
                                oneOf(List.of("i + ", "i + ", "i + ", "i + ", "", "3 * i + ")),
                                offset);
        };
    }

    private String value(int depth) {
        if (depth == 0) {
            return leaf();
        }
        String a = value(depth - 1);
        String b = value(random.nextInt(depth));
        String type = type();
        return switch (random.nextInt(14)) {
            case 0, 1, 2 -> "(%s %s %s)".formatted(a, oneOf(List.of("+", "+", "-", "*", "&", "|", "^")), b);
            case 3 -> "(%s %s %d)".formatted(a, oneOf(List.of("<<", ">>", ">>")), 1 + random.nextInt(9));
            case 4 -> "(%s %s %s)".formatted(a, oneOf(List.of("*", "&", "+", "/", "%")), oneOf(CONSTANTS));
            case 5 -> "(%s)%s".formatted(type, a);
            case 6 -> "convert_%s_sat(%s %s %s)".formatted(type, a, oneOf(List.of("+", "-")), b);
            case 7 -> "(int)abs(%s - %s)".formatted(a, b);
            case 8 -> "(%s > %s ? %s : %s)".formatted(oneOf(List.of(a, "n")), leaf(), a, b);
            case 9 -> "%s((int)%s, (int)%s)".formatted(oneOf(List.of("min", "max")), a, b);
            default ->
                "%s((%s)%s, (%s)%s)"
                        .formatted(
                                oneOf(List.of(
                                        "add_sat", "sub_sat", "abs_diff", "hadd", "rhadd", "min", "max", "mul_hi")),
                                type,
                                a,
                                type,
                                b);
        };
    }
}
