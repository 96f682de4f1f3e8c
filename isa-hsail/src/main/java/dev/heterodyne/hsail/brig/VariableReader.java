package dev.heterodyne.hsail.brig;

import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.Symbol;

/** Reads variable directives. */
final class VariableReader {
    /** Where a variable is defined, and the segments that are supported there. */
    enum Place {
        MODULE("at module scope"),
        KERNEL_ARGUMENT("as a kernel's argument"),
        FUNCTION_ARGUMENT("as a function's argument"),
        KERNEL("in a kernel"),
        FUNCTION("in a function"),
        ARG_BLOCK("in an arg block");

        private final String phrase;

        Place(String phrase) {
            this.phrase = phrase;
        }

        private boolean allows(Segment segment) {
            return switch (segment) {
                case GLOBAL, READONLY -> this == MODULE || this == KERNEL || this == FUNCTION;
                case KERNARG -> this == KERNEL_ARGUMENT;
                case GROUP -> this == KERNEL;
                case PRIVATE, SPILL -> this == KERNEL || this == FUNCTION;
                case ARG -> this == FUNCTION_ARGUMENT || this == ARG_BLOCK;
            };
        }
    }

    /** More than any agent has, and little enough that sums of sizes cannot overflow. */
    private static final long MAX_LENGTH = 1L << 36;

    private final Section code;
    private final DataReader data;
    private final OperandReader operands;

    VariableReader(Section code, DataReader data, OperandReader operands) {
        this.code = code;
        this.data = data;
        this.operands = operands;
    }

    Symbol read(int entry, Place place) throws BadCodeException {
        code.requireBytes(entry, Brig.DEFINITION_BYTES);
        String name = data.identifier(code, entry + 4, place == Place.MODULE ? '&' : '%');
        int segmentNumber = code.u8(entry + 14);
        if (!Segment.exists(segmentNumber) || !place.allows(Segment.numbered(segmentNumber))) {
            throw code.refuse(
                    entry,
                    name + ": segment " + Field.SEGMENT.spelling(segmentNumber) + " is not supported " + place.phrase);
        }
        Segment segment = Segment.numbered(segmentNumber);
        DataType type = elementType(entry, name);
        long length = code.u64(entry + 16);
        boolean array = (code.u16(entry + 12) & Brig.TYPE_ARRAY) != 0;
        if (array == (length == 0) || length < 0 || length > MAX_LENGTH) {
            throw code.refuse(entry + 16, name + " cannot have " + Long.toUnsignedString(length) + " elements");
        }
        if (!segment.isAddressable() && (array || type.bytes() < 4)) {
            throw code.refuse(
                    entry,
                    name + ": only scalars of 32 or 64 bits are supported in the " + segment.spelling() + " segment");
        }
        var symbol = new Symbol(name, segment, type, length, alignment(entry, name, type));
        readQualifiers(entry, symbol, place);
        if (code.u32(entry + 8) != 0) {
            if (!segment.isStatic()) {
                throw code.refuse(entry + 8, name + ": a " + segment.spelling() + " variable cannot be initialized");
            }
            symbol.setInitializer(operands.initializer(code, entry + 8, symbol));
        }
        return symbol;
    }

    private DataType elementType(int entry, String name) throws BadCodeException {
        int number = code.u16(entry + 12) & ~Brig.TYPE_ARRAY;
        if (!DataType.isScalar(number) || number == DataType.B1.number()) {
            throw code.refuse(entry + 12, name + ": type " + Field.TYPE.spelling(number) + " is not supported");
        }
        return DataType.numbered(number);
    }

    private int alignment(int entry, String name, DataType type) throws BadCodeException {
        int align = code.u8(entry + 15);
        if (align == 0 || align >= Field.ALIGN.limit() || 1 << (align - 1) < type.bytes()) {
            throw code.refuse(entry + 15, name + " has an alignment that its type cannot have");
        }
        return 1 << (align - 1);
    }

    private void readQualifiers(int entry, Symbol symbol, Place place) throws BadCodeException {
        if (code.u8(entry + 24) != Brig.VARIABLE_DEFINITION) {
            throw code.refuse(entry + 24, symbol.name() + ": decl and const variables are not supported");
        }
        int linkage = code.u8(entry + 25);
        int expected = place == Place.MODULE
                ? Brig.LINKAGE_MODULE
                : place == Place.ARG_BLOCK ? Brig.LINKAGE_ARG : Brig.LINKAGE_FUNCTION;
        if (place == Place.MODULE && linkage == Brig.LINKAGE_PROGRAM) {
            symbol.export();
        } else if (linkage != expected) {
            throw code.refuse(entry + 25, symbol.name() + " cannot have linkage " + linkage + " " + place.phrase);
        }
        if (code.u8(entry + 26) != Brig.allocationOf(symbol.segment())) {
            throw code.refuse(entry + 26, symbol.name() + ": only its segment's default allocation is supported");
        }
    }
}
