package dev.heterodyne.hsail.brig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heterodyne.hsail.model.DataType;
import dev.heterodyne.hsail.model.Fbarrier;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Format;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Label;
import dev.heterodyne.hsail.model.Linkable;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Property;
import dev.heterodyne.hsail.model.RegisterKind;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes a module as BRIG 1.0. */
public final class BrigWriter {
    private static final int SECTION_ALIGNMENT = 16;

    /** A place that is to hold the offset of a directive, which may be further on. */
    private record Forward(Output section, int at, Named target) {}

    private final Output data = Output.section(Brig.SECTION_NAMES.get(0));
    private final Output code = Output.section(Brig.SECTION_NAMES.get(1));
    private final Output operands = Output.section(Brig.SECTION_NAMES.get(2));
    private final Map<Named, Integer> offsets = new HashMap<>();

    /** BRIG names the definition in place of a declaration, if the module has one. */
    private final Map<String, Integer> definitions = new HashMap<>();

    private final List<Forward> references = new ArrayList<>();
    private final Map<String, Integer> strings = new HashMap<>();

    /** The one operand entry of each register, by kind and number; zero until it is used. */
    private final int[][] registers = new int[RegisterKind.COUNT][RegisterKind.WORDS];

    private BrigWriter() {}

    public static byte[] write(HsailModule module) {
        var writer = new BrigWriter();
        writer.statements(module.entries(), Brig.LINKAGE_MODULE);
        return writer.container(module);
    }

    private byte[] container(HsailModule module) {
        for (Forward reference : references) {
            Named target = reference.target();
            int offset = Objects.requireNonNull(offsets.get(target), target.name());
            boolean declared = target instanceof Linkable linkable && linkable.isDeclaration();
            reference
                    .section()
                    .patch(reference.at(), declared ? definitions.getOrDefault(target.name(), offset) : offset);
        }
        List<Output> sections = module.file().isEmpty()
                ? List.of(data, code, operands)
                : List.of(data, code, operands, LineSection.write(module));
        var file = new Output().bytes(Brig.MAGIC.getBytes(ISO_8859_1));
        file.u32(Brig.MAJOR).u32(Brig.MINOR).u64(0).bytes(new byte[64]).u32(0);
        file.u32(sections.size()).u64(Brig.HEADER_BYTES).bytes(new byte[8 * sections.size()]);
        for (int i = 0; i < sections.size(); i++) {
            file.align(SECTION_ALIGNMENT).patch(Brig.HEADER_BYTES + 8 * i, file.size());
            file.bytes(sections.get(i).finishSection());
        }
        file.align(SECTION_ALIGNMENT).patch(16, file.size());
        return file.toArray();
    }

    private void statements(List<? extends Statement> statements, int outerLinkage) {
        int linkage = outerLinkage;
        for (Statement statement : statements) {
            if (statement instanceof Instruction instruction) {
                instruction(instruction);
            } else if (statement instanceof Named named) {
                named(named, linkage);
            } else if (statement instanceof Statement.ArgBlock brace) {
                boolean opens = brace == Statement.ArgBlock.START;
                linkage = opens ? Brig.LINKAGE_ARG : outerLinkage;
                code.entry(4, opens ? Brig.KIND_DIRECTIVE_ARG_BLOCK_START : Brig.KIND_DIRECTIVE_ARG_BLOCK_END);
            } else {
                directive(statement);
            }
        }
    }

    private void directive(Statement statement) {
        if (statement instanceof Statement.SourceLine line) {
            code.entry(16, Brig.KIND_DIRECTIVE_LOC);
            code.u32(string(line.file())).u32(line.line()).u32(line.column());
        } else if (statement instanceof Statement.Pragma pragma) {
            code.entry(8, Brig.KIND_DIRECTIVE_PRAGMA);
            code.u32(operandList(pragma.operands()));
        } else if (statement instanceof Statement.Comment comment) {
            code.entry(8, Brig.KIND_DIRECTIVE_COMMENT);
            code.u32(blob(comment.text().getBytes(ISO_8859_1)));
        } else if (statement instanceof Statement.Extension extension) {
            code.entry(8, Brig.KIND_DIRECTIVE_EXTENSION);
            code.u32(string(extension.name()));
        } else if (statement instanceof Statement.Control control) {
            code.entry(12, Brig.KIND_DIRECTIVE_CONTROL);
            code.u32(control.kind().number()).u32(operandList(control.operands()));
        }
    }

    private void named(Named named, int linkage) {
        offsets.put(named, code.size());
        if (linkage == Brig.LINKAGE_MODULE && named instanceof Linkable linkable && !linkable.isDeclaration()) {
            definitions.put(named.name(), code.size());
        }
        if (named instanceof Label) {
            open(8, Brig.KIND_DIRECTIVE_LABEL, named);
        } else if (named instanceof Symbol symbol) {
            variable(symbol, linkage);
        } else if (named instanceof Routine routine) {
            routine(routine);
        } else if (named instanceof Fbarrier fbarrier) {
            open(12, Brig.KIND_DIRECTIVE_FBARRIER, named);
            linkage(fbarrier, 0, linkage).align(4);
        } else if (named instanceof HsailModule.Header header) {
            open(20, Brig.KIND_DIRECTIVE_MODULE, named);
            code.u32(Brig.MAJOR)
                    .u32(Brig.MINOR)
                    .u8(header.fullProfile() ? 1 : 0)
                    .u8(header.large() ? 1 : 0)
                    .u16(header.rounding());
        }
    }

    private void open(int bytes, int kind, Named named) {
        code.entry(bytes, kind);
        code.u32(string(named.name()));
    }

    private Output linkage(Linkable linkable, int flags, int linkage) {
        return code.u8(flags | (linkable.isDeclaration() ? 0 : Brig.DEFINITION))
                .u8(linkable.isExported() ? Brig.LINKAGE_PROGRAM : linkage);
    }

    private void routine(Routine routine) {
        int start = code.size();
        int inner = routine.hasBody() ? Brig.LINKAGE_FUNCTION : Brig.LINKAGE_NONE;
        open(Brig.DEFINITION_BYTES, Brig.kindOf(routine.kind()), routine);
        code.u16(routine.outputs().size())
                .u16(routine.inputs().size())
                .u32(0)
                .u32(0)
                .u32(0);
        linkage(routine, 0, routine.kind() == Routine.Kind.SIGNATURE ? Brig.LINKAGE_NONE : Brig.LINKAGE_MODULE)
                .align(4);
        statements(routine.outputs(), inner);
        code.patch(start + 12, code.size());
        statements(routine.inputs(), inner);
        code.patch(start + 16, code.size());
        statements(routine.body(), inner);
        code.patch(start + 20, code.size());
    }

    private void variable(Symbol symbol, int linkage) {
        Operand initializer = symbol.initializer();
        open(Brig.DEFINITION_BYTES, Brig.KIND_DIRECTIVE_VARIABLE, symbol);
        code.u32(initializer == null ? 0 : operand(initializer));
        code.u16(typeNumber(symbol.type(), symbol.isArray()))
                .u8(symbol.segment().number());
        code.u8(Integer.numberOfTrailingZeros(symbol.alignment()) + 1).u64(symbol.length());
        linkage(symbol, symbol.isConstant() ? Brig.VARIABLE_CONST : 0, linkage)
                .u8(Brig.allocationOf(symbol))
                .align(4);
    }

    private static int typeNumber(DataType type, boolean array) {
        return type.number() | (array ? Brig.TYPE_ARRAY : 0);
    }

    private void instruction(Instruction instruction) {
        Format format = instruction.format();
        code.entry(format.bytes(), format.kind());
        code.u16(instruction.opcode().number()).u16(instruction.get(Field.TYPE));
        code.u32(operandList(instruction.operands()));
        for (Field field : format.stored()) {
            if (field.bytes() == 1) {
                code.u8(instruction.get(field));
            } else {
                code.u16(instruction.get(field));
            }
        }
        code.align(4);
    }

    private int operandList(List<Operand> list) {
        int[] entries = new int[list.size()];
        for (int i = 0; i < entries.length; i++) {
            entries[i] = operand(list.get(i));
        }
        int start = data.size();
        data.u32(4 * entries.length);
        for (int entry : entries) {
            data.u32(entry);
        }
        return start;
    }

    private int operand(Operand operand) {
        if (operand instanceof Operand.Register register) {
            return register(register);
        } else if (operand instanceof Operand.Constant constant) {
            return typed(Brig.KIND_OPERAND_CONSTANT_BYTES, constant.type().number(), blob(constant.bytes()));
        } else if (operand instanceof Operand.Address address) {
            return address(address);
        } else if (operand instanceof Operand.Reference reference) {
            references.add(new Forward(operands, operands.size() + 4, reference.target()));
            return oneField(Brig.KIND_OPERAND_CODE_REF, 0);
        } else if (operand instanceof Operand.Text text) {
            return oneField(Brig.KIND_OPERAND_STRING, string(text));
        } else if (operand instanceof Operand.Bytes bytes) {
            return typed(
                    Brig.KIND_OPERAND_CONSTANT_BYTES, typeNumber(bytes.type(), bytes.array()), blob(bytes.bytes()));
        } else if (operand instanceof Operand.Arguments arguments) {
            return codeList(arguments.symbols());
        } else if (operand instanceof Operand.Targets list) {
            return codeList(list.targets());
        } else if (operand instanceof Operand.Vector vector) {
            return oneField(Brig.KIND_OPERAND_OPERAND_LIST, operandList(vector.elements()));
        } else if (operand instanceof Operand.Aggregate list) {
            return typed(
                    Brig.KIND_OPERAND_CONSTANT_OPERAND_LIST,
                    typeNumber(list.type(), list.type() != DataType.NONE),
                    operandList(list.elements()));
        } else if (operand instanceof Operand.Align align) {
            return oneField(Brig.KIND_OPERAND_ALIGN, Integer.numberOfTrailingZeros(align.bytes()) + 1);
        }
        return operand instanceof Operand.Opaque opaque
                ? opaque(opaque)
                : operands.entry(4, Brig.KIND_OPERAND_WAVESIZE);
    }

    private int register(Operand.Register register) {
        int[] known = registers[register.kind().number()];
        if (known[register.number()] == 0) {
            known[register.number()] =
                    oneField(Brig.KIND_OPERAND_REGISTER, register.kind().number() | register.number() << 16);
        }
        return known[register.number()];
    }

    private int address(Operand.Address address) {
        Symbol symbol = address.symbol();
        Operand.Register register = address.register();
        int registerEntry = register == null ? 0 : register(register);
        int entry = operands.entry(20, Brig.KIND_OPERAND_ADDRESS);
        if (symbol != null) {
            references.add(new Forward(operands, operands.size(), symbol));
        }
        operands.u32(0).u32(registerEntry).u64(address.offset());
        return entry;
    }

    private int codeList(List<? extends Named> targets) {
        int start = data.size();
        data.u32(4 * targets.size());
        for (Named target : targets) {
            references.add(new Forward(data, data.size(), target));
            data.u32(0);
        }
        return oneField(Brig.KIND_OPERAND_CODE_LIST, start);
    }

    private int opaque(Operand.Opaque opaque) {
        boolean sampler = opaque.type() == DataType.SAMP;
        byte[] bytes = new byte[sampler ? Brig.SAMPLER_BYTES : Brig.IMAGE_BYTES];
        for (Property property : Property.of(opaque.type())) {
            byte[] value =
                    new Operand.Constant(property.isSize() ? DataType.U64 : DataType.U8, opaque.get(property)).bytes();
            System.arraycopy(value, 0, bytes, property.offset(), value.length);
        }
        int entry = operands.entry(
                bytes.length, sampler ? Brig.KIND_OPERAND_CONSTANT_SAMPLER : Brig.KIND_OPERAND_CONSTANT_IMAGE);
        operands.u16(opaque.type().number()).bytes(Arrays.copyOfRange(bytes, 6, bytes.length));
        return entry;
    }

    private int typed(int kind, int type, int contents) {
        int entry = operands.entry(12, kind);
        operands.u32(type).u32(contents);
        return entry;
    }

    private int oneField(int kind, int field) {
        int entry = operands.entry(8, kind);
        operands.u32(field);
        return entry;
    }

    private int string(String text) {
        return string(Operand.Text.of(text));
    }

    private int string(Operand.Text text) {
        String bytes = text.bytes();
        Integer entry = strings.get(bytes);
        if (entry == null) {
            entry = blob(bytes.getBytes(ISO_8859_1));
            strings.put(bytes, entry);
        }
        return entry;
    }

    private int blob(byte[] bytes) {
        int start = data.size();
        data.u32(bytes.length).bytes(bytes).align(4);
        return start;
    }
}
