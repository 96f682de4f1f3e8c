package dev.heterodyne.compiler.printf;

import java.util.Locale;

/** The text of one value under one directive, as C99 section 7.19.6.1 defines it. */
final class Fields {
    private Fields() {}

    static String string(Directive directive, String text) {
        int length = directive.precision() < 0 ? text.length() : Math.min(text.length(), directive.precision());
        return pad(directive, "", text.substring(0, length), false);
    }

    /** The bits are those of a double if the directive is for a real number. */
    static String scalar(Directive directive, long bits) {
        return switch (directive.conversion()) {
            case 'c' -> pad(directive, "", String.valueOf((char) (bits & 0xff)), false);
            case 'p' -> pad(directive, "", bits == 0 ? "(nil)" : "0x" + Long.toHexString(bits), false);
            default -> {
                String field = directive.isReal() ? real(directive, bits) : integer(directive, bits);
                yield Character.isUpperCase(directive.conversion()) ? field.toUpperCase(Locale.ROOT) : field;
            }
        };
    }

    private static String integer(Directive directive, long bits) {
        char conversion = Character.toLowerCase(directive.conversion());
        boolean signed = conversion == 'd' || conversion == 'i';
        int spare = Long.SIZE - directive.bits();
        long value = signed ? (bits << spare) >> spare : (bits << spare) >>> spare;
        boolean negative = signed && value < 0;
        int radix = switch (conversion) {
            case 'o' -> 8;
            case 'x' -> 16;
            default -> 10;
        };
        String digits =
                value == 0 && directive.precision() == 0 ? "" : Long.toUnsignedString(negative ? -value : value, radix);
        digits = "0".repeat(Math.max(directive.precision() - digits.length(), 0)) + digits;
        String prefix = signed ? sign(directive, negative) : "";
        if (directive.has('#') && conversion == 'o' && !digits.startsWith("0")) {
            digits = "0" + digits;
        } else if (directive.has('#') && conversion == 'x' && value != 0) {
            prefix = "0x";
        }
        return pad(directive, prefix, digits, directive.precision() < 0);
    }

    private static String real(Directive directive, long bits) {
        double size = Math.abs(Double.longBitsToDouble(bits));
        String sign = sign(directive, bits < 0);
        if (!Double.isFinite(size)) {
            return pad(directive, sign, Double.isNaN(size) ? "nan" : "inf", false);
        }
        String prefix = Character.toLowerCase(directive.conversion()) == 'a' ? sign + "0x" : sign;
        return pad(directive, prefix, RealDigits.of(size, directive), true);
    }

    private static String sign(Directive directive, boolean negative) {
        if (negative) {
            return "-";
        }
        if (directive.has('+')) {
            return "+";
        }
        return directive.has(' ') ? " " : "";
    }

    private static String pad(Directive directive, String prefix, String body, boolean zerosAllowed) {
        int room = Math.max(directive.width() - prefix.length() - body.length(), 0);
        if (directive.has('-')) {
            return prefix + body + " ".repeat(room);
        }
        return zerosAllowed && directive.has('0') ? prefix + "0".repeat(room) + body : " ".repeat(room) + prefix + body;
    }
}
