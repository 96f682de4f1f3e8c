package dev.heterodyne.hsail.brig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.UserFiles;
import dev.heterodyne.hsail.model.ControlKind;
import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Fbarrier;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Format;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Linkable;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Segment;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.hsail.valid.Invalid;
import dev.heterodyne.hsail.valid.ModuleBuilder;
import java.util.List;

/** Reads BRIG and checks it on the way. */
public final class BrigReader {
    private final ModuleBuilder module = new ModuleBuilder();
    private final Section code;
    private final DataReader data;
    private final OperandReader operands;
    private int entry;

    /** What a variable that is defined here must have, unless it is exported. */
    private int linkage = Brig.LINKAGE_MODULE;

    private BrigReader(byte[] file) throws BadCodeException {
        List<Section> sections = Section.of(file);
        data = new DataReader(sections.get(0), file.length);
        code = sections.get(1);
        operands = new OperandReader(sections.get(2), code, data, module);
        entry = code.first();
    }

    public static HsailModule read(byte[] file) throws BadCodeException {
        var reader = new BrigReader(file);
        try {
            return LineSection.apply(file, reader.module());
        } catch (Invalid broken) {
            throw reader.code.refuse(reader.entry, String.valueOf(broken.getMessage()));
        }
    }

    private HsailModule module() throws BadCodeException, Invalid {
        for (int kind = nextKind(code.size()); kind != Brig.KIND_NONE; kind = nextKind(code.size())) {
            Routine.Kind routine = Brig.routineOfKind(kind);
            if (routine != null) {
                routine(routine);
            } else {
                module.add(statement(kind));
                advance();
            }
        }
        return module.finish("");
    }

    /** Passes over padding, and gives the kind of the entry reached, or none at the end. */
    private int nextKind(int end) throws BadCodeException {
        for (; entry < end; advance()) {
            int kind = code.kind(entry);
            if (kind != Brig.KIND_NONE) {
                return kind;
            }
        }
        return Brig.KIND_NONE;
    }

    private void advance() {
        entry += code.u16(entry);
    }

    private String name(int entryBytes) throws BadCodeException {
        code.requireBytes(entry, entryBytes);
        return data.string(code, entry + 4);
    }

    private Statement statement(int kind) throws BadCodeException, Invalid {
        Format format = Format.ofKind(kind);
        if (format != null) {
            return instruction(format);
        }
        return switch (kind) {
            case Brig.KIND_DIRECTIVE_MODULE -> header();
            case Brig.KIND_DIRECTIVE_LABEL -> label();
            case Brig.KIND_DIRECTIVE_LOC -> {
                code.requireBytes(entry, 16);
                yield new Statement.SourceLine(
                        code.u32(entry + 4) == 0 ? "" : name(16), (int) code.u32(entry + 8), (int)
                                code.u32(entry + 12));
            }
            case Brig.KIND_DIRECTIVE_PRAGMA -> {
                code.requireBytes(entry, 8);
                yield new Statement.Pragma(operands.list(code, entry + 4));
            }
            case Brig.KIND_DIRECTIVE_COMMENT -> {
                code.requireBytes(entry, 8);
                yield new Statement.Comment(new String(data.bytes(code, entry + 4), ISO_8859_1));
            }
            case Brig.KIND_DIRECTIVE_EXTENSION -> new Statement.Extension(name(8));
            case Brig.KIND_DIRECTIVE_CONTROL -> control();
            case Brig.KIND_DIRECTIVE_FBARRIER -> linked(new Fbarrier(name(12)), entry + 8, Brig.DEFINITION);
            case Brig.KIND_DIRECTIVE_VARIABLE -> variable();
            case Brig.KIND_DIRECTIVE_ARG_BLOCK_START -> {
                linkage = Brig.LINKAGE_ARG;
                yield Statement.ArgBlock.START;
            }
            case Brig.KIND_DIRECTIVE_ARG_BLOCK_END -> {
                linkage = Brig.LINKAGE_FUNCTION;
                yield Statement.ArgBlock.END;
            }
            default -> throw new Invalid(Brig.describe(kind) + " cannot stand here");
        };
    }

    private Statement header() throws BadCodeException, Invalid {
        String name = name(20);
        if (code.u32(entry + 8) != Brig.MAJOR || code.u32(entry + 12) != Brig.MINOR) {
            throw new Invalid("HSAIL version " + code.u32(entry + 8) + "." + code.u32(entry + 12) + " is not 1.0");
        }
        Invalid.unless(code.u8(entry + 16) <= 1 && code.u8(entry + 17) <= 1, "the profile or machine model is unknown");
        return new HsailModule.Header(name, code.u8(entry + 16) == 1, code.u8(entry + 17) == 1, code.u8(entry + 18));
    }

    private Statement label() throws BadCodeException, Invalid {
        String name = name(8);
        Invalid.unless(name.startsWith("@"), "the name of a label starts with @");
        return module.lookUp(name);
    }

    private Statement control() throws BadCodeException, Invalid {
        code.requireBytes(entry, 12);
        for (ControlKind kind : ControlKind.values()) {
            if (kind.number() == code.u16(entry + 4)) {
                return new Statement.Control(kind, operands.list(code, entry + 8));
            }
        }
        throw new Invalid("no control directive has number " + code.u16(entry + 4));
    }

    /** Reads the flags and the linkage, which follow each other in all three kinds of entry. */
    private <T extends Linkable> T linked(T linkable, int at, int knownFlags) throws Invalid {
        int stated = code.u8(at + 1);
        if ((code.u8(at) & ~knownFlags) != 0 || (stated != linkage && stated != Brig.LINKAGE_PROGRAM)) {
            throw new Invalid(UserFiles.excerpt(linkable.name()) + " cannot have flags " + code.u8(at) + " and linkage "
                    + stated + " here");
        }
        linkable.setLinkage(stated == Brig.LINKAGE_PROGRAM, (code.u8(at) & Brig.DEFINITION) == 0);
        return linkable;
    }

    private void routine(Routine.Kind kind) throws BadCodeException, Invalid {
        int start = entry;
        linkage = kind == Routine.Kind.SIGNATURE ? Brig.LINKAGE_NONE : Brig.LINKAGE_MODULE;
        Routine routine =
                linked(new Routine(name(Brig.DEFINITION_BYTES), kind, false, false), entry + 24, Brig.DEFINITION);
        linkage = routine.hasBody() ? Brig.LINKAGE_FUNCTION : Brig.LINKAGE_NONE;
        advance();
        arguments(routine.outputs(), code.u16(start + 8));
        requireHere(start + 12, "the first input");
        arguments(routine.inputs(), code.u16(start + 10));
        requireHere(start + 16, "the first entry of the body");
        int body = entry;
        entry = start;
        module.add(routine);
        entry = body;
        int end = (int) Math.min(code.u32(start + 20), code.size());
        for (int next = nextKind(end); next != Brig.KIND_NONE; next = nextKind(end)) {
            module.add(statement(next));
            advance();
        }
        requireHere(start + 20, "the end of the body");
        entry = start;
        module.endRoutine();
        entry = end;
        linkage = Brig.LINKAGE_MODULE;
    }

    private void requireHere(int reference, String what) throws BadCodeException {
        if (code.u32(reference) != entry) {
            throw code.refuse(reference, what + " is at hsa_code+" + entry + ", not " + code.u32(reference));
        }
    }

    private void arguments(List<Symbol> symbols, int count) throws BadCodeException, Invalid {
        for (; symbols.size() < count; advance()) {
            int kind = nextKind(code.size());
            if (kind != Brig.KIND_DIRECTIVE_COMMENT) {
                Invalid.unless(kind == Brig.KIND_DIRECTIVE_VARIABLE, "an argument is missing");
                symbols.add(variable());
            }
        }
    }

    private Symbol variable() throws BadCodeException, Invalid {
        String name = name(Brig.DEFINITION_BYTES);
        int type = code.u16(entry + 12);
        int segment = code.u8(entry + 14);
        int align = code.u8(entry + 15);
        Invalid.unless(
                DataType.exists(type & ~Brig.TYPE_ARRAY)
                        && (type & ~Brig.TYPE_ARRAY) != 0
                        && Segment.exists(segment)
                        && align > 0
                        && align < Field.ALIGN.limit(),
                "a variable has an unknown type, segment or alignment");
        var symbol = new Symbol(
                name,
                Segment.numbered(segment),
                DataType.numbered(type & ~Brig.TYPE_ARRAY),
                (type & Brig.TYPE_ARRAY) != 0,
                code.u64(entry + 16),
                1 << (align - 1));
        symbol.qualify((code.u8(entry + 24) & Brig.VARIABLE_CONST) != 0, code.u8(entry + 26) == Brig.ALLOCATION_AGENT);
        Invalid.unless(
                code.u8(entry + 26) == Brig.allocationOf(symbol),
                "a variable has an allocation that its segment cannot have");
        if (code.u32(entry + 8) != 0) {
            symbol.setInitializer(operands.one(code, entry + 8));
        }
        return linked(symbol, entry + 24, Brig.DEFINITION | Brig.VARIABLE_CONST);
    }

    private Instruction instruction(Format format) throws BadCodeException, Invalid {
        code.requireBytes(entry, format.bytes());
        int number = code.u16(entry + 4);
        if (!Opcode.exists(number)) {
            throw new Invalid("opcode " + number
                    + (number < Brig.OPCODE_FIRST_USER_DEFINED ? " is not part of HSAIL 1.0" : module.blameVendors()));
        }
        Instruction instruction = new Instruction(Opcode.numbered(number), format).set(Field.TYPE, code.u16(entry + 6));
        int at = entry + Format.COMMON_BYTES;
        List<Field> fields = format.stored();
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            instruction.set(field, field.bytes() == 1 ? code.u8(at) : code.u16(at));
            at += field.bytes();
        }
        instruction.setOperands(operands.list(code, entry + 8));
        return instruction;
    }
}
