package dev.heterodyne.hsail.text;

import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Operand;
import java.util.HexFormat;
import java.util.StringJoiner;

/** Spells constants and strings. */
final class Literals {
    private static final HexFormat HEX = HexFormat.of();

    /** Each character, and the letter that stands for it after a backslash. */
    static final String ESCAPED = "\007\b\f\n\r\t\"\\";

    static final String ESCAPES = "abfnrt\"\\";

    private Literals() {}

    /** One value, perhaps packed, at a place in an array. */
    static String spell(DataType type, byte[] bytes, int offset) {
        if (!type.isPacked()) {
            return spell(Operand.Constant.at(bytes, offset, type));
        }
        var elements = new StringJoiner(",", type.spelling() + "(", ")");
        for (int i = type.elements() - 1; i >= 0; i--) {
            elements.add(
                    spell(Operand.Constant.at(bytes, offset + i * type.element().bytes(), type.element())));
        }
        return elements.toString();
    }

    /** Floats are written as their bits, the one form that keeps every NaN. */
    static String spell(Operand.Constant scalar) {
        long bits = scalar.bits();
        return switch (scalar.type()) {
            case F16 -> "0H" + HEX.toHexDigits((short) bits);
            case F32 -> "0F" + HEX.toHexDigits((int) bits);
            case F64 -> "0D" + HEX.toHexDigits(bits);
            case U8, S8 -> Long.toString(bits);
            case SIG32, SIG64 -> scalar.type().spelling() + "(" + bits + ")";
            default -> {
                int unused = Long.SIZE - scalar.type().bits();
                long signed = bits << unused >> unused;
                long magnitude = Math.abs(signed);
                String decimal = Long.toString(signed);
                boolean readable = Long.bitCount(magnitude) == 1
                        ? magnitude <= 8192 || signed == Long.MIN_VALUE >> unused
                        : magnitude <= 256 || decimal.contains("000");
                yield readable ? decimal : hexadecimal(scalar);
            }
        };
    }

    static String withoutSign(Operand.Constant integer) {
        return spell(integer).startsWith("-") ? hexadecimal(integer) : spell(integer);
    }

    private static String hexadecimal(Operand.Constant integer) {
        return "0x" + Long.toHexString(integer.bits() & -1L >>> -integer.type().bits());
    }

    static String quoted(Operand.Text string) {
        var quoted = new StringBuilder("\"");
        String bytes = string.bytes();
        for (int i = 0; i < bytes.length(); i++) {
            char c = bytes.charAt(i);
            if (ESCAPED.indexOf(c) >= 0) {
                quoted.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(c)));
            } else if (c >= ' ' && c <= '~') {
                quoted.append(c);
            } else if (i + 1 < bytes.length() && HexFormat.isHexDigit(bytes.charAt(i + 1))) {
                // An octal escape ends after three digits, whereas a hexadecimal one would swallow the digit that
                // follows.
                quoted.append('\\').append(c >> 6).append(c >> 3 & 7).append(c & 7);
            } else {
                quoted.append("\\x").append(HEX.toHexDigits((byte) c));
            }
        }
        return quoted.append('"').toString();
    }
}
