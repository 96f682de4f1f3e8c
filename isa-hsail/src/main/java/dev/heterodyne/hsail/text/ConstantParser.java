package dev.heterodyne.hsail.text;

import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Property;
import dev.heterodyne.hsail.real.Binary;
import dev.heterodyne.hsail.real.Rounding;
import dev.heterodyne.hsail.valid.Invalid;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads constants, and converts each to the type that its place demands. */
final class ConstantParser {
    private static final Pattern INTEGER = Pattern.compile("0[xX](\\p{XDigit}+)|(0[0-7]*)|[1-9]\\d*");
    private static final Pattern BITS = Pattern.compile("0([hH]\\p{XDigit}{4}|[fF]\\p{XDigit}{8}|[dD]\\p{XDigit}{16})");
    private static final Pattern REAL = Pattern.compile(
            "(0[xX]\\p{XDigit}*+\\.?\\p{XDigit}*+[pP][+-]?\\d+|\\d*+\\.\\d*+(?:[eE][+-]?\\d+)?|\\d++[eE][+-]?\\d+)([hHfFdD]?)");

    private final Tokens tokens;

    ConstantParser(Tokens tokens) {
        this.tokens = tokens;
    }

    /** A number with no sign. */
    long integer() throws Invalid {
        String token = tokens.take();
        Matcher digits = INTEGER.matcher(token);
        if (!digits.matches()) {
            throw Tokens.expected("an integer", token);
        }
        try {
            return digits.group(1) != null
                    ? Long.parseUnsignedLong(digits.group(1), 16)
                    : Long.parseUnsignedLong(token, digits.group(2) != null ? 8 : 10);
        } catch (NumberFormatException _) {
            throw new Invalid(UserFiles.excerpt(token) + " does not fit in 64 bits");
        }
    }

    long signedInteger() throws Invalid {
        return isNegated() ? -integer() : integer();
    }

    private boolean isNegated() throws Invalid {
        return !tokens.accept("+") && tokens.accept("-");
    }

    /** The {@code (8)} of {@code align(8)}. */
    int alignment() throws Invalid {
        tokens.expect("(");
        int bytes = (int) integer();
        Invalid.unless(Field.ALIGN.find(Integer.toString(bytes)) > 0, "an alignment is a power of two up to 256");
        tokens.expect(")");
        return bytes;
    }

    /** A constant of whatever type it says itself. A bare integer is a u64. */
    Operand any() throws Invalid {
        return tokens.accept("{") ? aggregate() : typed(true);
    }

    /** One value that is to serve as a type. */
    Operand value(DataType type) throws Invalid {
        Operand value = typed(false);
        if (value instanceof Operand.Constant constant
                && type.bytes() <= Long.BYTES
                && converts(constant.type(), type)) {
            return new Operand.Constant(
                    type.stored(), type == DataType.B1 && constant.bits() != 0 ? 1 : constant.bits());
        } else if (value instanceof Operand.Bytes bytes && !bytes.array() && converts(bytes.type(), type)) {
            return new Operand.Bytes(type.stored(), false, bytes.bytes());
        }
        Invalid.unless(
                value instanceof Operand.Opaque opaque && opaque.type() == type,
                "this constant cannot serve as a " + type.spelling()
                        + (type.isFloat() ? "; write 1.0h for f16, 1.0f for f32 and 1.0 for f64" : ""));
        return value;
    }

    /** An integer may be cut short. Anything else must have the right type, or the size of a bit type. */
    private static boolean converts(DataType from, DataType to) {
        if (from.isInteger()) {
            return (to.isInteger() || to.isBits() || to.isSignal()) && from.bytes() >= to.bytes();
        }
        return from == to || (to.isBits() && to != DataType.B1 && from.bytes() == to.bytes() && !from.isSignal());
    }

    /** The first contents of an array. */
    Operand array(DataType element) throws Invalid {
        Operand list = any();
        return list instanceof Operand.Bytes bytes
                        && bytes.array()
                        && bytes.type().bytes() == element.bytes()
                        && converts(bytes.type(), element)
                ? new Operand.Bytes(element.stored(), true, bytes.bytes())
                : list;
    }

    private Operand aggregate() throws Invalid {
        List<Operand> elements = new ArrayList<>();
        do {
            if (Field.TYPE.find(tokens.peek()) <= 0 && !tokens.peek().equals("align")) {
                throw Tokens.expected("a constant with its type, such as u32(1)", tokens.take());
            }
            elements.add(tokens.accept("align") ? new Operand.Align(alignment()) : typed(true));
        } while (tokens.accept(","));
        tokens.expect("}");
        return new Operand.Aggregate(DataType.NONE, elements);
    }

    private Operand typed(boolean mayBeArray) throws Invalid {
        if (Field.TYPE.find(tokens.peek()) <= 0) {
            return number();
        }
        DataType type = DataType.numbered(Field.TYPE.value(tokens.take()));
        Invalid.unless(!type.isBits(), "a constant cannot be of a bit type");
        if (mayBeArray && tokens.accept("[")) {
            return elements(type);
        }
        tokens.expect("(");
        Operand value = type.isImageOrSampler() ? properties(type) : type.isPacked() ? packed(type) : scalar(type);
        tokens.expect(")");
        return value;
    }

    private Operand.Constant scalar(DataType type) throws Invalid {
        Operand.Constant number = number();
        Invalid.unless(converts(number.type(), type), "this number cannot serve as a " + type.spelling());
        return new Operand.Constant(type, number.bits());
    }

    private Operand elements(DataType type) throws Invalid {
        tokens.expect("]");
        tokens.expect("(");
        List<Operand> handles = new ArrayList<>();
        var bytes = new ByteArrayOutputStream();
        do {
            Operand element = value(type);
            if (element instanceof Operand.Opaque) {
                handles.add(element);
            } else {
                bytes.writeBytes(
                        element instanceof Operand.Constant constant
                                ? constant.bytes()
                                : ((Operand.Bytes) element).bytes());
            }
        } while (tokens.accept(","));
        tokens.expect(")");
        return handles.isEmpty()
                ? new Operand.Bytes(type, true, bytes.toByteArray())
                : new Operand.Aggregate(type, handles);
    }

    /** The text has the most significant element first. */
    private Operand packed(DataType type) throws Invalid {
        byte[] bytes = new byte[type.bytes()];
        for (int i = type.elements() - 1; i >= 0; i--) {
            byte[] element = scalar(type.element()).bytes();
            System.arraycopy(element, 0, bytes, i * element.length, element.length);
            if (i > 0) {
                tokens.expect(",");
            }
        }
        return Operand.Bytes.constant(type, false, bytes);
    }

    private Operand properties(DataType type) throws Invalid {
        Map<Property, Long> values = new EnumMap<>(Property.class);
        do {
            String name = tokens.take();
            Property property = Property.of(type).stream()
                    .filter(known -> known.spelling().equals(name))
                    .findAny()
                    .orElseThrow(() -> Tokens.expected("a property of a " + type.spelling(), name));
            tokens.expect("=");
            long value = property.isSize() ? integer() : property.words().indexOf(tokens.take());
            Invalid.unless(
                    (property.isSize() || value >= 0) && values.put(property, value) == null,
                    "the " + name + " is unknown, or given twice");
        } while (tokens.accept(","));
        return new Operand.Opaque(type, values);
    }

    private Operand.Constant number() throws Invalid {
        boolean negated = isNegated();
        if (INTEGER.matcher(tokens.peek()).matches()) {
            return new Operand.Constant(DataType.U64, negated ? -integer() : integer());
        }
        String token = tokens.take();
        Matcher real = REAL.matcher(token);
        boolean raw = BITS.matcher(token).matches();
        if (!raw && !real.matches()) {
            throw Tokens.expected("a constant", token);
        }
        DataType type = switch ((raw ? token.substring(1, 2) : real.group(2)).toLowerCase(Locale.ROOT)) {
            case "h" -> DataType.F16;
            case "f" -> DataType.F32;
            default -> DataType.F64;
        };
        long bits = raw ? Long.parseUnsignedLong(token.substring(2), 16) : bitsOf(real.group(1), type);
        return new Operand.Constant(type, negated ? bits ^ 1L << (type.bits() - 1) : bits);
    }

    private static long bitsOf(String real, DataType type) throws Invalid {
        try {
            return switch (type) {
                case F16 ->
                    Binary.HALF
                            .round(Double.parseDouble(real), 0, Rounding.NEAR)
                            .bits();
                case F32 -> Float.floatToRawIntBits(Float.parseFloat(real));
                default -> Double.doubleToRawLongBits(Double.parseDouble(real));
            };
        } catch (NumberFormatException _) {
            throw Tokens.expected("a constant", real);
        }
    }
}
