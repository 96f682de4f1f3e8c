package dev.heterodyne.hsail.valid;

import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Property;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.Symbol;
import java.util.Arrays;

/** The rules for variables and for the constants that initialize them. */
final class VariableRules {
    /** Where a variable is defined. */
    enum Place {
        MODULE("at module scope"),
        KERNEL_ARGUMENT("as a kernel's argument"),
        FUNCTION_ARGUMENT("as a function's argument"),
        ROUTINE("in a kernel or function"),
        ARG_BLOCK("in an arg block");

        private final String phrase;

        Place(String phrase) {
            this.phrase = phrase;
        }

        private boolean allows(Segment segment) {
            return switch (segment) {
                case GLOBAL, READONLY, GROUP, PRIVATE -> this == MODULE || this == ROUTINE;
                case KERNARG -> this == KERNEL_ARGUMENT;
                case SPILL -> this == ROUTINE;
                case ARG -> this == FUNCTION_ARGUMENT || this == ARG_BLOCK;
                case FLAT -> false;
            };
        }
    }

    private VariableRules() {}

    static void check(Symbol symbol, Place place) throws Invalid {
        Segment segment = symbol.segment();
        DataType type = symbol.type();
        if (!place.allows(segment)) {
            throw new Invalid(symbol.name() + ": a " + segment.spelling() + " variable cannot stand " + place.phrase);
        }
        Invalid.unless(type != DataType.NONE && type != DataType.B1, symbol, "cannot have this type");
        Invalid.unless(
                !type.isImageOrSampler() || segment.isStatic() || segment == Segment.KERNARG || segment == Segment.ARG,
                symbol,
                "is an image or sampler, which this segment cannot hold");
        Invalid.unless(symbol.alignment() >= type.bytes(), symbol, "is less aligned than its type");
        Invalid.unless(symbol.isArray() || symbol.length() == 0, symbol, "has a length, and is no array");
        Invalid.unless(
                Math.unsignedMultiplyHigh(symbol.length(), type.bytes()) == 0, symbol, "takes more than 2^64 bytes");
        Invalid.unless(
                !symbol.hasOpenSize() || symbol.isDeclaration() || place == Place.FUNCTION_ARGUMENT,
                symbol,
                "needs a size");
        Invalid.unless(
                segment.isStatic() || !(symbol.isConstant() || symbol.isPerAgent()),
                symbol,
                "is neither global nor readonly, so it cannot be const or alloc(agent)");
        Operand initializer = symbol.initializer();
        if (initializer == null) {
            Invalid.unless(
                    !symbol.isConstant() || symbol.isDeclaration(), symbol, "is const, and needs an initializer");
            return;
        }
        Invalid.unless(segment.isStatic() && !symbol.isDeclaration(), symbol, "cannot be initialized");
        Invalid.unless(
                !type.isImageOrSampler() || symbol.isPerAgent(),
                symbol,
                "is an initialized image or sampler, and must be alloc(agent)");
        checkConstant(initializer);
        Invalid.unless(fits(initializer, symbol), symbol, "has an initializer of another type");
        Invalid.unless(initializer.size() == symbol.bytes(), symbol, "has an initializer of another size");
    }

    private static boolean fits(Operand initializer, Symbol symbol) {
        DataType type = symbol.type();
        if (initializer instanceof Operand.Bytes bytes) {
            return bytes.type() == type.stored() && bytes.array() == symbol.isArray();
        } else if (initializer instanceof Operand.Aggregate list) {
            return symbol.isArray() && (list.type() == DataType.NONE ? type.isBits() : list.type() == type);
        }
        return !symbol.isArray()
                && (initializer instanceof Operand.Constant constant
                        ? constant.type() == type.stored()
                        : ((Operand.Opaque) initializer).type() == type);
    }

    static void checkConstant(Operand operand) throws Invalid {
        if (operand instanceof Operand.Constant constant) {
            checkNumbers(constant.type(), constant.bytes());
        } else if (operand instanceof Operand.Bytes bytes) {
            checkNumbers(bytes.type(), bytes.bytes());
        } else if (operand instanceof Operand.Opaque opaque) {
            checkProperties(opaque);
        } else if (operand instanceof Operand.Aggregate list) {
            boolean mixed = list.type() == DataType.NONE;
            for (Operand element : list.elements()) {
                Invalid.unless(
                        mixed
                                ? !(element instanceof Operand.Aggregate inner && inner.type() == DataType.NONE)
                                : element instanceof Operand.Opaque opaque && opaque.type() == list.type(),
                        "a list of constants has an element of another type");
                if (!(element instanceof Operand.Align)) {
                    checkConstant(element);
                }
            }
            Invalid.unless(list.size() > 0, "a list of constants needs an element");
        } else {
            throw new Invalid("a constant is needed here");
        }
    }

    private static void checkNumbers(DataType type, byte[] bytes) throws Invalid {
        Invalid.unless(
                !type.isBits() && !type.isImageOrSampler(),
                "a constant of bytes cannot be of a bit, image or sampler type");
        Invalid.unless(
                !type.isSignal() || Arrays.equals(bytes, new byte[bytes.length]),
                "a signal can be initialized only with 0");
    }

    private static void checkProperties(Operand.Opaque opaque) throws Invalid {
        Invalid.unless(opaque.type().isImageOrSampler(), "this constant must be an image or a sampler");
        for (Property property : Property.of(opaque.type())) {
            long value = opaque.get(property);
            boolean fits = property.isSize()
                    ? (value != 0) == property.appliesTo((int) opaque.get(Property.GEOMETRY))
                    : opaque.properties().containsKey(property)
                            && value < property.words().size();
            Invalid.unless(
                    fits,
                    "the " + property.spelling() + " of this " + opaque.type().spelling()
                            + " is missing, unknown or out of place");
        }
        if (opaque.type() == DataType.SAMP) {
            Invalid.unless(
                    opaque.get(Property.COORD) == 1
                            || opaque.get(Property.ADDRESSING)
                                    < Property.ADDRESSING.words().indexOf("repeat"),
                    "a sampler that repeats needs normalized coordinates");
        } else {
            Invalid.unless(
                    spelling(opaque, Property.GEOMETRY).endsWith("depth")
                            == spelling(opaque, Property.CHANNEL_ORDER).startsWith("depth"),
                    "depth geometries and depth channel orders go together");
        }
    }

    private static String spelling(Operand.Opaque opaque, Property property) {
        return property.words().get((int) opaque.get(property));
    }
}
