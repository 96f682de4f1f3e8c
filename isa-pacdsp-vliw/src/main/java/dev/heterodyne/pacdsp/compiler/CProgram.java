package dev.heterodyne.pacdsp.compiler;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelCompiler;
import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.ProgramInfo;
import dev.heterodyne.compiler.Switch;
import dev.heterodyne.compiler.clang.BuildOptions;
import dev.heterodyne.compiler.clang.Clang;
import dev.heterodyne.compiler.clang.PlainC;
import dev.heterodyne.compiler.llvm.LlvmModule;
import dev.heterodyne.compiler.llvm.Symbol;
import dev.heterodyne.compiler.lower.PlainUnit;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Location;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.pass.Optimizer;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compiles one file of freestanding ILP32 C. Each external function is also a kernel of its name, for one work-item,
 * whose pointer parameters are buffers. Its result is dropped there.
 */
public final class CProgram {
    /** What clang calls for large copies, whether or not the program does. */
    private static final Set<String> SUPPLIED = Set.of("memcpy", "memmove", "memset");

    private final String file;
    private final Program program = new Program();
    private final Map<String, Function> functions = new LinkedHashMap<>();
    private final Map<String, Variable> variables = new HashMap<>();

    private CProgram(String file) {
        this.file = file;
    }

    /** Of the options of {@code clBuildProgram}, those for macros, include directories and warnings apply. */
    public static KernelCompiler.Result compile(KernelCompiler.Source source, String options) throws CompileException {
        BuildOptions parsed = BuildOptions.parse(options);
        List<String> flags = new ArrayList<>(List.of("-ffreestanding"));
        parsed.flags().stream().filter(flag -> !flag.startsWith("-cl-")).forEach(flags::add);
        parsed.includeDirectories().forEach(directory -> flags.add("-I" + new File(directory).getAbsolutePath()));
        Clang.Output output = PlainC.compile(source, flags, Map.of());
        try {
            Program program = new CProgram(source.name()).link(output.text());
            return new KernelCompiler.Result(
                    new PacdspTarget().generate(program, Set.of(Switch.NO_SERIALIZE)), output.log());
        } catch (CompileException e) {
            throw new CompileException(output.log() + e.getMessage());
        }
    }

    private Program link(byte[] text) throws CompileException {
        Program unit = PlainUnit.lower(file, text).program();
        unit.functions().forEach(function -> functions.put(function.name(), function));
        for (Variable declared : unit.variables()) {
            Variable variable = new Variable(declared.name(), Space.GLOBAL, declared.size(), declared.alignment());
            byte[] initializer = declared.initializer();
            if (initializer != null) {
                variable.setInitializer(initializer);
            }
            variables.put(variable.name(), variable);
            program.variables().add(variable);
        }
        for (Function function : unit.functions()) {
            resolve(function);
        }
        Function setUp = setUp(unit.relocations());
        List<KernelSignature> signatures = new ArrayList<>();
        program.functions().addAll(unit.functions());
        for (Symbol symbol : new LlvmModule(text).symbols()) {
            Function function = functions.get(symbol.name());
            if (function != null && CEntry.suits(symbol)) {
                CEntry entry = new CEntry(symbol, function, setUp);
                program.functions().add(entry.kernel);
                signatures.add(entry.signature());
            }
        }
        long bytes = program.variables().stream().mapToLong(Variable::size).sum();
        program.notes().addAll(new ProgramInfo(signatures, List.of(), bytes).toNotes());
        return program;
    }

    private void resolve(Function function) throws CompileException {
        for (Block block : function.blocks()) {
            Builder out = new Builder(function, block);
            for (Instr instr : block.takeBody()) {
                out.setLocation(instr.location());
                if (instr.op() == Op.CALL) {
                    instr.replaceWith(out.call(calleeOf(instr), instr.args()));
                } else if (instr.op() == Op.ADDRESS_OF && !function.variables().contains(instr.variable())) {
                    instr.replaceWith(addressOf(out, instr.variable()));
                } else {
                    block.append(instr);
                }
            }
        }
        Optimizer.run(function);
    }

    private Instr addressOf(Builder out, Variable named) throws CompileException {
        Variable variable = variables.get(named.name());
        if (variable == null) {
            throw functions.containsKey(named.name())
                    ? refusal(out.location(), "the PACDSP compiler has no pointers to functions")
                    : undefined(out.location(), named.name());
        }
        return out.emit(Op.ADDRESS_OF, Type.I32, 0, variable);
    }

    private Function calleeOf(Instr call) throws CompileException {
        String name = call.callee().name();
        if (SUPPLIED.contains(name) && !functions.containsKey(name)) {
            functions.put(name, ByteLoops.named(name));
        }
        Function callee = functions.get(name);
        if (callee == null) {
            throw switch (name) {
                case PlainUnit.INDIRECT_CALL ->
                    refusal(call.location(), "the PACDSP compiler has no pointers to functions");
                case PlainUnit.VARIABLE_ARGUMENTS ->
                    refusal(call.location(), "the PACDSP compiler has no variable arguments");
                default -> undefined(call.location(), name);
            };
        }
        List<Type> given = Arrays.stream(call.args()).map(Instr::type).toList();
        if (!given.equals(callee.params().stream().map(Instr::type).toList())
                || (call.type() != Type.VOID && call.type() != callee.result())) {
            throw refusal(call.location(), "this call does not match the definition of '" + name + "'");
        }
        return callee;
    }

    /** The loader writes pointers of eight bytes and these have four, so the first launch fills them in. */
    private @Nullable Function setUp(List<Program.Relocation> relocations) throws CompileException {
        if (relocations.isEmpty()) {
            return null;
        }
        Variable done = new Variable("pointers.set", Space.GLOBAL, Integer.BYTES, Integer.BYTES);
        program.variables().add(done);
        Function function = Function.function("set.pointers", Type.VOID, List.of());
        Builder out = new Builder(function, function.newBlock());
        Block work = function.newBlock();
        Block end = function.newBlock();
        Instr flag = out.emit(Op.ADDRESS_OF, Type.I32, 0, done);
        out.branch(out.op(Op.EQ, out.load(Space.PRIVATE, Cell.I32, flag), out.i32(0)), work, end);
        out.moveTo(work);
        for (Program.Relocation each : relocations) {
            out.store(
                    Space.PRIVATE,
                    Cell.I32,
                    out.op(Op.ADD, addressOf(out, each.holder()), out.i32((int) each.offset())),
                    out.op(Op.ADD, addressOf(out, each.target()), out.i32((int) each.addend())));
        }
        out.store(Space.PRIVATE, Cell.I32, flag, out.i32(1));
        out.jump(end);
        out.moveTo(end);
        out.ret();
        return function;
    }

    private CompileException undefined(Location location, String name) {
        return name.startsWith("__dynamic_")
                ? refusal(location, "the PACDSP compiler has no arrays of variable length")
                : refusal(location, "'" + name + "' is not defined, and C for the PACDSP has no library");
    }

    private CompileException refusal(Location location, String cause) {
        return new CompileException((location.isKnown() ? location.toString() : file) + ": error: " + cause + "\n");
    }
}
