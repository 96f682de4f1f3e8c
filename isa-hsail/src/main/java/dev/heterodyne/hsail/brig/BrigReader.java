package dev.heterodyne.hsail.brig;

import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsail.brig.VariableReader.Place;
import dev.heterodyne.hsail.model.Field;
import dev.heterodyne.hsail.model.Format;
import dev.heterodyne.hsail.model.HsailModule;
import dev.heterodyne.hsail.model.Instruction;
import dev.heterodyne.hsail.model.Named;
import dev.heterodyne.hsail.model.Opcode;
import dev.heterodyne.hsail.model.Operand;
import dev.heterodyne.hsail.model.Routine;
import dev.heterodyne.hsail.model.SideFact;
import dev.heterodyne.hsail.model.Statement;
import dev.heterodyne.hsail.model.Symbol;
import dev.heterodyne.hsail.table.InstructionTable;
import dev.heterodyne.hsail.table.OperandRules;
import dev.heterodyne.hsail.table.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads BRIG and checks it on the way. What it returns can be printed and lifted without further checks. */
public final class BrigReader {
    /** The most that one routine's kernarg, group and private variables may take, so that offsets fit an int. */
    private static final long MAX_FRAME_BYTES = 1L << 30;

    private final Section code;
    private final DataReader data;
    private final Scope scope;
    private final OperandReader operands;
    private final VariableReader variables;
    private final PragmaRules pragmas = new PragmaRules();
    private final Map<Named, Integer> callDepths = new HashMap<>();
    private int entry;
    private boolean inArgBlock;
    private long frameBytes;
    private int callDepth;

    private BrigReader(byte[] file) throws BadCodeException {
        List<Section> sections = Section.of(file);
        data = new DataReader(sections.get(0), file.length);
        code = sections.get(1);
        scope = new Scope(code);
        operands = new OperandReader(sections.get(2), data, scope);
        variables = new VariableReader(code, data, operands);
        entry = code.first();
    }

    public static HsailModule read(byte[] file) throws BadCodeException {
        return new BrigReader(file).module();
    }

    private HsailModule module() throws BadCodeException {
        if (nextKind(code.size()) != Brig.KIND_DIRECTIVE_MODULE) {
            throw refuse("the code does not start with a module directive");
        }
        var module = new HsailModule(header(), new ArrayList<>());
        advance();
        for (int kind = nextKind(code.size()); kind != Brig.KIND_NONE; kind = nextKind(code.size())) {
            if (kind == Brig.KIND_DIRECTIVE_KERNEL || kind == Brig.KIND_DIRECTIVE_FUNCTION) {
                module.entries().add(routine(kind == Brig.KIND_DIRECTIVE_KERNEL));
                continue;
            }
            module.entries()
                    .add(
                            switch (kind) {
                                case Brig.KIND_DIRECTIVE_VARIABLE -> variable(Place.MODULE);
                                case Brig.KIND_DIRECTIVE_PRAGMA -> pragma();
                                default -> throw refuse(Brig.describe(kind) + " is not supported at module scope");
                            });
            advance();
        }
        return module;
    }

    /** Passes over comments and padding, and gives the kind of the entry reached, or none at the end. */
    private int nextKind(int end) throws BadCodeException {
        for (; entry < end; advance()) {
            int kind = code.kind(entry);
            if (kind != Brig.KIND_NONE && kind != Brig.KIND_DIRECTIVE_COMMENT) {
                return kind;
            }
        }
        return Brig.KIND_NONE;
    }

    private void advance() {
        entry += code.u16(entry);
    }

    private BadCodeException refuse(String cause) {
        return code.refuse(entry, cause);
    }

    private String header() throws BadCodeException {
        code.requireBytes(entry, 20);
        int round = code.u8(entry + 18);
        if (code.u32(entry + 8) != Brig.MAJOR || code.u32(entry + 12) != Brig.MINOR) {
            throw refuse("HSAIL version " + code.u32(entry + 8) + "." + code.u32(entry + 12) + " is not 1.0");
        } else if (code.u8(entry + 16) != Brig.PROFILE_FULL) {
            throw refuse("the base profile is not supported, only the full one");
        } else if (code.u8(entry + 17) != Brig.MACHINE_LARGE) {
            throw refuse("the small machine model is not supported, only the large one");
        } else if (round != Brig.ROUND_FLOAT_DEFAULT && round != Brig.ROUND_FLOAT_NEAR_EVEN) {
            throw refuse("the default rounding " + Field.ROUND.spelling(round) + " is not supported");
        }
        return data.identifier(code, entry + 4, '&');
    }

    private Routine routine(boolean kernel) throws BadCodeException {
        int start = entry;
        Routine routine = routineHeader(kernel);
        scope.open();
        operands.startRoutine();
        frameBytes = 0;
        callDepth = 0;
        advance();
        arguments(routine.outputs(), code.u16(start + 8), kernel);
        requireHere(start + 12, "the first input");
        arguments(routine.inputs(), code.u16(start + 10), kernel);
        requireHere(start + 16, "the first entry of the body");
        int end = (int) Math.min(code.u32(start + 20), code.size());
        for (int kind = nextKind(end); kind != Brig.KIND_NONE; kind = nextKind(end)) {
            routine.body().add(statement(kind, kernel));
            advance();
        }
        requireHere(start + 20, "the end of the body");
        if (inArgBlock) {
            throw code.refuse(start, routine.name() + " ends inside an arg block");
        }
        scope.close();
        // Defined only now, so that a routine cannot call itself.
        scope.define(start, routine);
        callDepths.put(routine, callDepth);
        return routine;
    }

    private Routine routineHeader(boolean kernel) throws BadCodeException {
        code.requireBytes(entry, Brig.DEFINITION_BYTES);
        String name = data.identifier(code, entry + 4, '&');
        int linkage = code.u8(entry + 25);
        if (code.u8(entry + 24) != Brig.EXECUTABLE_DEFINITION) {
            throw refuse(name + ": declarations are not supported, only definitions");
        } else if (linkage != Brig.LINKAGE_PROGRAM && linkage != Brig.LINKAGE_MODULE) {
            throw refuse(name + " cannot have linkage " + linkage);
        } else if (code.u16(entry + 8) > (kernel ? 0 : 1)) {
            throw refuse(name + " has too many outputs");
        }
        return new Routine(name, kernel, linkage == Brig.LINKAGE_PROGRAM);
    }

    private void requireHere(int reference, String what) throws BadCodeException {
        if (code.u32(reference) != entry) {
            throw code.refuse(reference, what + " is at hsa_code+" + entry + ", not " + code.u32(reference));
        }
    }

    private void arguments(List<Symbol> symbols, int count, boolean kernel) throws BadCodeException {
        for (int i = 0; i < count; i++) {
            if (nextKind(code.size()) != Brig.KIND_DIRECTIVE_VARIABLE) {
                throw refuse("an argument is missing");
            }
            symbols.add(variable(kernel ? Place.KERNEL_ARGUMENT : Place.FUNCTION_ARGUMENT));
            advance();
        }
    }

    private Statement statement(int kind, boolean kernel) throws BadCodeException {
        if (Brig.isInstruction(kind)) {
            return instruction(kind);
        }
        return switch (kind) {
            case Brig.KIND_DIRECTIVE_LABEL -> scope.defineLabel(entry, data);
            case Brig.KIND_DIRECTIVE_LOC -> sourceLine();
            case Brig.KIND_DIRECTIVE_PRAGMA -> pragma();
            case Brig.KIND_DIRECTIVE_VARIABLE ->
                variable(inArgBlock ? Place.ARG_BLOCK : kernel ? Place.KERNEL : Place.FUNCTION);
            case Brig.KIND_DIRECTIVE_ARG_BLOCK_START -> argBlock(true);
            case Brig.KIND_DIRECTIVE_ARG_BLOCK_END -> argBlock(false);
            default -> throw refuse(Brig.describe(kind) + " is not supported in a kernel or function");
        };
    }

    private Statement argBlock(boolean starts) throws BadCodeException {
        if (inArgBlock == starts) {
            throw refuse(starts ? "arg blocks cannot nest" : "no arg block is open");
        }
        inArgBlock = starts;
        if (starts) {
            scope.open();
            return Statement.ArgBlock.START;
        }
        scope.close();
        return Statement.ArgBlock.END;
    }

    private Symbol variable(Place place) throws BadCodeException {
        Symbol symbol = variables.read(entry, place);
        scope.define(entry, symbol);
        growFrame(symbol, symbol.bytes() + symbol.alignment());
        return symbol;
    }

    private void growFrame(Symbol symbol, long bytes) throws BadCodeException {
        if (!symbol.segment().isStatic()) {
            frameBytes += bytes;
            if (frameBytes > MAX_FRAME_BYTES) {
                throw refuse(symbol.name() + " takes the variables of its routine past 1 GiB");
            }
        }
    }

    private Statement sourceLine() throws BadCodeException {
        code.requireBytes(entry, 16);
        long line = code.u32(entry + 8);
        if (line == 0 || line > Integer.MAX_VALUE) {
            throw refuse("a source file has no line " + line);
        }
        return new Statement.SourceLine(code.u32(entry + 4) == 0 ? "" : data.string(code, entry + 4), (int) line);
    }

    private Statement pragma() throws BadCodeException {
        code.requireBytes(entry, 8);
        var pragma = new Statement.Pragma(operands.list(code, entry + 4));
        String problem = pragmas.problem(pragma);
        if (problem != null) {
            throw refuse(problem);
        }
        if (SideFact.of(pragma) == SideFact.LAYOUT) {
            growFrame((Symbol) pragma.named(1), pragma.number(3));
        }
        return pragma;
    }

    private Instruction instruction(int kind) throws BadCodeException {
        Instruction instruction = fields(kind);
        Row row = InstructionTable.find(instruction);
        if (row == null) {
            throw refuse("the instruction " + instruction.name() + " is not supported");
        }
        instruction.setOperands(operands.list(code, entry + 8));
        String problem = OperandRules.problem(row, instruction);
        if (problem != null) {
            throw refuse(instruction.name() + " " + problem);
        }
        if (instruction.opcode() == Opcode.CALL) {
            checkCall(((Operand.Reference) instruction.operand(1)).target());
        }
        return instruction;
    }

    private Instruction fields(int kind) throws BadCodeException {
        code.requireBytes(entry, Format.COMMON_BYTES);
        int number = code.u16(entry + 4);
        if (!Opcode.exists(number)) {
            throw refuse("opcode " + number + " is not part of HSAIL 1.0");
        }
        Opcode opcode = Opcode.numbered(number);
        Format format = Format.ofKind(kind);
        if (format == null) {
            throw refuse("the instruction " + opcode.mnemonic() + " is not supported in format 0x"
                    + Integer.toHexString(kind));
        }
        code.requireBytes(entry, format.bytes());
        Instruction instruction = new Instruction(opcode, format).set(Field.TYPE, code.u16(entry + 6));
        int at = entry + Format.COMMON_BYTES;
        for (Field field : format.stored()) {
            instruction.set(field, field.bytes() == 1 ? code.u8(at) : code.u16(at));
            at += field.bytes();
        }
        return instruction;
    }

    private void checkCall(Named callee) throws BadCodeException {
        callDepth = Math.max(callDepth, callDepths.getOrDefault(callee, 0) + 1);
        if (!inArgBlock) {
            throw refuse("a call must stand in an arg block");
        } else if (callDepth > Routine.MAX_CALL_DEPTH) {
            throw refuse("calls nest more than " + Routine.MAX_CALL_DEPTH + " deep");
        }
    }
}
