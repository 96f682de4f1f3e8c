package dev.heterodyne.hsail.brig;

import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Format;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Label;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.RegisterKind;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes a module as BRIG 1.0. */
public final class BrigWriter {
    private static final int SECTION_ALIGNMENT = 16;

    /** A place in the operand section that is to hold the offset of a label further on. */
    private record Forward(int at, Named target) {}

    private final Output data = Output.section(Brig.SECTION_NAMES.get(0));
    private final Output code = Output.section(Brig.SECTION_NAMES.get(1));
    private final Output operands = Output.section(Brig.SECTION_NAMES.get(2));
    private final Map<Named, Integer> offsets = new HashMap<>();
    private final List<Forward> references = new ArrayList<>();
    private final Map<String, Integer> strings = new HashMap<>();

    /** The one operand entry of each register, by kind and number; zero until it is used. */
    private final int[][] registers = new int[RegisterKind.COUNT][RegisterKind.WORDS];

    private BrigWriter() {}

    public static byte[] write(HsailModule module) {
        var writer = new BrigWriter();
        writer.module(module);
        return writer.container();
    }

    private byte[] container() {
        for (Forward reference : references) {
            operands.patch(reference.at(), offsetOf(reference.target()));
        }
        List<Output> sections = List.of(data, code, operands);
        var file = new Output().bytes(Brig.MAGIC.getBytes(StandardCharsets.US_ASCII));
        file.u32(Brig.MAJOR).u32(Brig.MINOR).u64(0).bytes(new byte[64]).u32(0);
        file.u32(sections.size()).u64(Brig.HEADER_BYTES).bytes(new byte[8 * sections.size()]);
        for (int i = 0; i < sections.size(); i++) {
            file.align(SECTION_ALIGNMENT).patch(Brig.HEADER_BYTES + 8 * i, file.size());
            file.bytes(sections.get(i).finishSection());
        }
        file.align(SECTION_ALIGNMENT).patch(16, file.size());
        return file.toArray();
    }

    private void module(HsailModule module) {
        code.entry(20, Brig.KIND_DIRECTIVE_MODULE);
        code.u32(string(module.name())).u32(Brig.MAJOR).u32(Brig.MINOR);
        code.u8(Brig.PROFILE_FULL)
                .u8(Brig.MACHINE_LARGE)
                .u8(Brig.ROUND_FLOAT_NEAR_EVEN)
                .align(4);
        statements(module.entries(), Brig.LINKAGE_MODULE);
    }

    private void statements(List<? extends Statement> statements, int linkage) {
        boolean inArgBlock = false;
        for (Statement statement : statements) {
            if (statement instanceof Instruction instruction) {
                instruction(instruction);
            } else if (statement instanceof Statement.SourceLine line) {
                code.entry(16, Brig.KIND_DIRECTIVE_LOC);
                code.u32(string(line.file())).u32(line.line()).u32(1);
            } else if (statement instanceof Label label) {
                offsets.put(label, code.entry(8, Brig.KIND_DIRECTIVE_LABEL));
                code.u32(string(label.name()));
            } else if (statement instanceof Symbol symbol) {
                variable(symbol, inArgBlock ? Brig.LINKAGE_ARG : symbol.isExported() ? Brig.LINKAGE_PROGRAM : linkage);
            } else if (statement instanceof Statement.Pragma pragma) {
                code.entry(8, Brig.KIND_DIRECTIVE_PRAGMA);
                code.u32(operandList(pragma.operands()));
            } else if (statement instanceof Routine routine) {
                routine(routine);
            } else {
                inArgBlock = (Statement.ArgBlock) statement == Statement.ArgBlock.START;
                code.entry(4, inArgBlock ? Brig.KIND_DIRECTIVE_ARG_BLOCK_START : Brig.KIND_DIRECTIVE_ARG_BLOCK_END);
            }
        }
    }

    private void routine(Routine routine) {
        int start = code.entry(
                Brig.DEFINITION_BYTES, routine.isKernel() ? Brig.KIND_DIRECTIVE_KERNEL : Brig.KIND_DIRECTIVE_FUNCTION);
        offsets.put(routine, start);
        code.u32(string(routine.name()))
                .u16(routine.outputs().size())
                .u16(routine.inputs().size());
        code.u32(0).u32(0).u32(0).u8(Brig.EXECUTABLE_DEFINITION);
        code.u8(routine.isExported() ? Brig.LINKAGE_PROGRAM : Brig.LINKAGE_MODULE)
                .align(4);
        statements(routine.outputs(), Brig.LINKAGE_FUNCTION);
        code.patch(start + 12, code.size());
        statements(routine.inputs(), Brig.LINKAGE_FUNCTION);
        code.patch(start + 16, code.size());
        statements(routine.body(), Brig.LINKAGE_FUNCTION);
        code.patch(start + 20, code.size());
    }

    private void variable(Symbol symbol, int linkage) {
        int array = symbol.isArray() ? Brig.TYPE_ARRAY : 0;
        byte[] initializer = symbol.initializer();
        offsets.put(symbol, code.entry(Brig.DEFINITION_BYTES, Brig.KIND_DIRECTIVE_VARIABLE));
        code.u32(string(symbol.name()));
        code.u32(initializer == null ? 0 : constant(symbol.type().stored().number() | array, initializer));
        code.u16(symbol.type().number() | array).u8(symbol.segment().number());
        code.u8(Integer.numberOfTrailingZeros(symbol.alignment()) + 1).u64(symbol.length());
        code.u8(Brig.VARIABLE_DEFINITION)
                .u8(linkage)
                .u8(Brig.allocationOf(symbol.segment()))
                .align(4);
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
        return list(entries);
    }

    private int operand(Operand operand) {
        if (operand instanceof Operand.Register register) {
            return register(register);
        } else if (operand instanceof Operand.Constant constant) {
            byte[] bytes = new byte[constant.type().bytes()];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) (constant.bits() >> (8 * i));
            }
            return constant(constant.type().number(), bytes);
        } else if (operand instanceof Operand.Address address) {
            return address(address);
        } else if (operand instanceof Operand.Reference reference) {
            references.add(new Forward(operands.size() + 4, reference.target()));
            return oneField(Brig.KIND_OPERAND_CODE_REF, 0);
        } else if (operand instanceof Operand.Arguments arguments) {
            int[] entries = new int[arguments.symbols().size()];
            for (int i = 0; i < entries.length; i++) {
                entries[i] = offsetOf(arguments.symbols().get(i));
            }
            return oneField(Brig.KIND_OPERAND_CODE_LIST, list(entries));
        }
        return oneField(Brig.KIND_OPERAND_STRING, string(((Operand.Text) operand).text()));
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
        operands.u32(symbol == null ? 0 : offsetOf(symbol)).u32(registerEntry).u64(address.offset());
        return entry;
    }

    private int constant(int type, byte[] bytes) {
        int entry = operands.entry(12, Brig.KIND_OPERAND_CONSTANT_BYTES);
        operands.u16(type).u16(0).u32(blob(bytes));
        return entry;
    }

    private int oneField(int kind, int field) {
        int entry = operands.entry(8, kind);
        operands.u32(field);
        return entry;
    }

    private int offsetOf(Named named) {
        return Objects.requireNonNull(offsets.get(named), named.name());
    }

    private int list(int[] entries) {
        int start = data.size();
        data.u32(4 * entries.length);
        for (int entry : entries) {
            data.u32(entry);
        }
        return start;
    }

    private int string(String text) {
        Integer entry = strings.get(text);
        if (entry == null) {
            entry = blob(text.getBytes(StandardCharsets.UTF_8));
            strings.put(text, entry);
        }
        return entry;
    }

    private int blob(byte[] bytes) {
        int start = data.size();
        data.u32(bytes.length).bytes(bytes).align(4);
        return start;
    }
}
