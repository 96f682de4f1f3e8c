package dev.heterodyne.ncube.isa;

import dev.heterodyne.ncube.isa.Operand.Mode;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Operands as text, in the patent's notation. */
public final class OperandSyntax {
    /** A name. One that would read as something else stands in quotes. */
    public static final String NAME = "\"[^\"]+\"|[A-Za-z_.$][\\w.$]*";

    private static final String GENERAL = "R(?:1[0-5]|\\d)";
    private static final String NUMBER = "(?:0x\\p{XDigit}+|\\d+)";
    private static final Pattern BARE_NAME = pattern("(?!(?:" + GENERAL + "|STK)$)[A-Za-z_.$][\\w.$]*");
    private static final Pattern REGISTER = pattern(GENERAL);
    private static final Pattern STEPPING = pattern("([-@]?)\\((" + GENERAL + ")\\)(\\+{0,2})");
    private static final Pattern SUM = pattern("(" + NAME + ")([-+]" + NUMBER + ")?|([-+]?" + NUMBER + ")");
    private static final Pattern OFFSET = pattern("(@?)(.*?)(?:\\((" + GENERAL + "|SP|PC)\\))?");
    private static final Map<String, Mode> STEPS =
            Map.of("()+", Mode.INCREMENT, "@()+", Mode.INCREMENT_INDIRECT, "-()", Mode.DECREMENT, "()++", Mode.SKIP);
    private static final int LARGEST_DECIMAL = 1 << 16;

    private OperandSyntax() {}

    private static Pattern pattern(String text) {
        return Pattern.compile(text, Pattern.CASE_INSENSITIVE);
    }

    static String print(Operand operand, DataType type) {
        String base = operand.register() == Operand.NO_BASE ? "" : "(" + registerName(operand.register()) + ")";
        boolean bare = operand.symbol() == null && operand.value() == 0 && operand.register() < Operand.REGISTERS;
        return switch (operand.mode()) {
            case CONSTANT -> "#" + (type.isReal() ? printReal(operand.value(), type) : printSum(operand));
            case REGISTER -> registerName(operand.register());
            case OFFSET -> bare ? base : printSum(operand) + base;
            case OFFSET_INDIRECT -> "@" + printSum(operand) + base;
            case INCREMENT -> base + "+";
            case INCREMENT_INDIRECT -> "@" + base + "+";
            case DECREMENT -> "-" + base;
            case SKIP -> base + "++";
            case STACK -> "STK";
        };
    }

    private static String registerName(int register) {
        return register == Operand.SP ? "SP" : register == Operand.PC ? "PC" : "R" + register;
    }

    private static String printReal(long bits, DataType type) {
        double value = type.valueOf(bits);
        if (!Double.isFinite(value)) {
            return "0x" + (type == DataType.REAL ? Integer.toHexString((int) bits) : Long.toHexString(bits));
        }
        return type == DataType.REAL ? Float.toString((float) value) : Double.toString(value);
    }

    /** An operand's symbol and value. */
    public static String printSum(Operand operand) {
        long value = operand.value();
        String symbol = operand.symbol();
        if (symbol == null) {
            return Math.abs(value) < LARGEST_DECIMAL ? Long.toString(value) : "0x" + Integer.toHexString((int) value);
        }
        return printName(symbol) + (value == 0 ? "" : value > 0 ? "+" + value : Long.toString(value));
    }

    public static String printName(String name) {
        return BARE_NAME.matcher(name).matches() ? name : '"' + name + '"';
    }

    public static String parseName(String text) {
        return text.startsWith("\"") ? text.substring(1, text.length() - 1) : text;
    }

    /** Takes text without blanks, and throws an {@link IllegalArgumentException} that says what is wrong. */
    public static Operand parse(String text, DataType type) {
        if (text.startsWith("#")) {
            return type.isReal()
                    ? Operand.constant(parseReal(text.substring(1), type))
                    : parseSum(text.substring(1), type);
        } else if (REGISTER.matcher(text).matches()) {
            return Operand.register(registerNumber(text));
        } else if (text.equalsIgnoreCase("STK")) {
            return new Operand(Mode.STACK, 0, 0);
        }
        Matcher stepping = STEPPING.matcher(text);
        Mode step = stepping.matches() ? STEPS.get(stepping.group(1) + "()" + stepping.group(3)) : null;
        if (step != null) {
            return new Operand(step, registerNumber(stepping.group(2)), 0);
        }
        Matcher offset = OFFSET.matcher(text);
        if (!offset.matches() || text.isEmpty()) {
            throw new IllegalArgumentException("an operand is missing");
        }
        boolean based = offset.group(3) != null;
        Operand sum = parseSum(based && offset.group(2).isEmpty() ? "0" : offset.group(2), DataType.WORD);
        return new Operand(
                offset.group(1).isEmpty() ? Mode.OFFSET : Mode.OFFSET_INDIRECT,
                based ? registerNumber(offset.group(3)) : Operand.NO_BASE,
                sum.value(),
                sum.symbol());
    }

    private static int registerNumber(String name) {
        return name.equalsIgnoreCase("SP")
                ? Operand.SP
                : name.equalsIgnoreCase("PC") ? Operand.PC : Integer.parseInt(name.substring(1));
    }

    private static long parseReal(String text, DataType type) {
        try {
            if (text.regionMatches(true, 0, "0x", 0, 2)) {
                long bits = Long.parseUnsignedLong(text.substring(2), 16);
                return type == DataType.REAL ? (int) bits : bits;
            }
            return type == DataType.REAL
                    ? Float.floatToRawIntBits(Float.parseFloat(text))
                    : Double.doubleToRawLongBits(Double.parseDouble(text));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + text + "' is not a real number", e);
        }
    }

    /** An integer of a type, with or without a sign, or a name plus an integer. */
    public static Operand parseSum(String text, DataType type) {
        Matcher sum = SUM.matcher(text);
        if (!sum.matches()) {
            throw new IllegalArgumentException("'" + text + "' is neither a number nor a name plus a number");
        }
        String symbol = sum.group(1) == null ? null : parseName(sum.group(1));
        String digits = Objects.requireNonNullElse(sum.group(symbol == null ? 3 : 2), "0")
                .toLowerCase(Locale.ROOT);
        BigInteger value = new BigInteger(digits.replace("0x", ""), digits.contains("0x") ? 16 : 10);
        if (value.bitLength() + (value.signum() < 0 ? 1 : 0) > Byte.SIZE * type.bytes
                || (symbol != null && type != DataType.WORD)) {
            throw new IllegalArgumentException(
                    "'" + text + "' does not fit in a " + type.name().toLowerCase(Locale.ROOT));
        }
        return new Operand(Mode.CONSTANT, 0, type.bitsOf(value.intValue()), symbol);
    }
}
