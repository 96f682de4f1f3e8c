package dev.heterodyne.hsail.brig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Property;
import dev.heterodyne.hsail.model.RegisterKind;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.hsail.valid.Invalid;
import dev.heterodyne.hsail.valid.ModuleBuilder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Reads entries of the operand section. */
final class OperandReader {
    /** An image in an array in an aggregate. Lists that name themselves end here. */
    private static final int MAX_DEPTH = 2;

    private final Section section;
    private final Section code;
    private final DataReader data;
    private final ModuleBuilder module;

    OperandReader(Section section, Section code, DataReader data, ModuleBuilder module) {
        this.section = section;
        this.code = code;
        this.data = data;
        this.module = module;
    }

    List<Operand> list(Section from, int at) throws BadCodeException, Invalid {
        return list(from, at, 0);
    }

    Operand one(Section from, int at) throws BadCodeException, Invalid {
        return operand(section.target(from, at), 0);
    }

    private List<Operand> list(Section from, int at, int depth) throws BadCodeException, Invalid {
        Invalid.unless(depth <= MAX_DEPTH, "lists of operands nest too deeply");
        int[] places = data.list(from, at);
        List<Operand> operands = new ArrayList<>(places.length);
        for (int place : places) {
            operands.add(operand(section.target(data.section(), place), depth));
        }
        return operands;
    }

    private Operand operand(int entry, int depth) throws BadCodeException, Invalid {
        int kind = section.kind(entry);
        return switch (kind) {
            case Brig.KIND_OPERAND_REGISTER -> register(entry);
            case Brig.KIND_OPERAND_CONSTANT_BYTES -> constant(entry);
            case Brig.KIND_OPERAND_ADDRESS -> address(entry);
            case Brig.KIND_OPERAND_CODE_REF -> new Operand.Reference(module.lookUp(nameAt(section, onlyField(entry))));
            case Brig.KIND_OPERAND_CODE_LIST -> names(entry);
            case Brig.KIND_OPERAND_STRING ->
                new Operand.Text(new String(data.bytes(section, onlyField(entry)), ISO_8859_1));
            case Brig.KIND_OPERAND_OPERAND_LIST -> new Operand.Vector(list(section, onlyField(entry), depth + 1));
            case Brig.KIND_OPERAND_CONSTANT_OPERAND_LIST ->
                new Operand.Aggregate(type(entry, 12), list(section, entry + 8, depth + 1));
            case Brig.KIND_OPERAND_CONSTANT_IMAGE, Brig.KIND_OPERAND_CONSTANT_SAMPLER ->
                opaque(entry, kind == Brig.KIND_OPERAND_CONSTANT_SAMPLER);
            case Brig.KIND_OPERAND_WAVESIZE -> Operand.WaveSize.INSTANCE;
            case Brig.KIND_OPERAND_ALIGN -> {
                int align = section.u8(onlyField(entry));
                Invalid.unless(align > 0 && align < Field.ALIGN.limit(), "an alignment is unknown");
                yield new Operand.Align(1 << (align - 1));
            }
            default -> throw section.refuse(entry, Brig.describe(kind) + " is no operand");
        };
    }

    private int onlyField(int entry) throws BadCodeException {
        section.requireBytes(entry, 8);
        return entry + 4;
    }

    private Operand.Register register(int entry) throws BadCodeException {
        int kind = section.u16(onlyField(entry));
        if (kind >= RegisterKind.COUNT) {
            throw section.refuse(entry, "no register is of kind " + kind);
        }
        return new Operand.Register(RegisterKind.numbered(kind), section.u16(entry + 6));
    }

    /** Of a constant, or of its elements. */
    private DataType type(int entry, int entryBytes) throws BadCodeException {
        section.requireBytes(entry, entryBytes);
        int number = section.u16(entry + 4) & ~Brig.TYPE_ARRAY;
        if (!DataType.exists(number)) {
            throw section.refuse(entry, "no type has number " + number);
        }
        return DataType.numbered(number);
    }

    private Operand constant(int entry) throws BadCodeException {
        DataType type = type(entry, 12);
        boolean array = (section.u16(entry + 4) & Brig.TYPE_ARRAY) != 0;
        byte[] bytes = data.bytes(section, entry + 8);
        if (type == DataType.NONE
                || bytes.length == 0
                || (array ? bytes.length % type.bytes() != 0 : bytes.length != type.bytes())) {
            throw section.refuse(entry, "a " + type.spelling() + " constant cannot have " + bytes.length + " bytes");
        }
        return Operand.Bytes.constant(type, array, bytes);
    }

    private Operand opaque(int entry, boolean sampler) throws BadCodeException, Invalid {
        DataType type = type(entry, sampler ? Brig.SAMPLER_BYTES : Brig.IMAGE_BYTES);
        Invalid.unless(sampler == (type == DataType.SAMP), "an image or sampler has the wrong type");
        Map<Property, Long> properties = new EnumMap<>(Property.class);
        for (Property property : Property.of(type)) {
            properties.put(
                    property,
                    property.isSize() ? section.u64(entry + property.offset()) : section.u8(entry + property.offset()));
        }
        return new Operand.Opaque(type, properties);
    }

    private Operand.Address address(int entry) throws BadCodeException, Invalid {
        section.requireBytes(entry, 20);
        Symbol symbol = section.u32(entry + 4) == 0 ? null : module.variable(nameAt(section, entry + 4));
        Operand.Register register = null;
        if (section.u32(entry + 8) != 0) {
            int registerEntry = section.target(section, entry + 8);
            if (section.kind(registerEntry) != Brig.KIND_OPERAND_REGISTER) {
                throw section.refuse(entry + 8, "an address needs a register here");
            }
            register = register(registerEntry);
        }
        return new Operand.Address(symbol, register, section.u64(entry + 12));
    }

    private Operand names(int entry) throws BadCodeException, Invalid {
        List<Named> targets = new ArrayList<>();
        List<Symbol> symbols = new ArrayList<>();
        for (int place : data.list(section, onlyField(entry))) {
            targets.add(module.lookUp(nameAt(data.section(), place)));
            if (targets.getLast() instanceof Symbol symbol) {
                symbols.add(symbol);
            }
        }
        return symbols.size() == targets.size() ? new Operand.Arguments(symbols) : new Operand.Targets(targets);
    }

    /** A reference may be to a definition further on, so it is followed by name, as the text's would be. */
    private String nameAt(Section from, int at) throws BadCodeException {
        int entry = code.target(from, at);
        int kind = code.kind(entry);
        if (kind < Brig.KIND_DIRECTIVE_FBARRIER
                || kind > Brig.KIND_DIRECTIVE_VARIABLE
                || kind == Brig.KIND_DIRECTIVE_LOC
                || kind == Brig.KIND_DIRECTIVE_PRAGMA) {
            throw from.refuse(at, "hsa_code+" + entry + " is no directive with a name");
        }
        code.requireBytes(entry, 8);
        return data.string(code, entry + 4);
    }
}
