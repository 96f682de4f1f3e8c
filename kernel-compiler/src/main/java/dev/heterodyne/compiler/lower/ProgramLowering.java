package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.ProgramInfo;
import dev.heterodyne.compiler.llvm.Body;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.compiler.llvm.Symbol;
import dev.heterodyne.compiler.math.MathLibrary;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Program;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.pass.Cloner;
import dev.heterodyne.core.pass.Inliner;
import dev.heterodyne.core.pass.InliningException;
import dev.heterodyne.core.pass.Optimizer;
import dev.heterodyne.core.pass.ResolveFlat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Makes an optimised IR program of linked LLVM modules. */
public final class ProgramLowering {
    final Linker linker;
    final ProgramData data;
    final EnqueuedBlocks blocks = new EnqueuedBlocks();

    /** Whether the code is for a checker, which needs roles, alignments, scopes and every fault. */
    final boolean checked;

    private final Program program = new Program();
    private final Map<Symbol, Uses> uses = new HashMap<>();
    private final Map<String, Integer> formats = new LinkedHashMap<>();
    private final Map<Symbol, Function> functions = new HashMap<>();
    private final List<Symbol> declared = new ArrayList<>();
    private final Map<Function, Function> libraryCopies = new HashMap<>();
    private final Set<Variable> included = new HashSet<>();

    private ProgramLowering(Linker linker, boolean checked) {
        this.checked = checked;
        this.linker = linker;
        data = new ProgramData(linker);
    }

    /** The kernels, with what they use and their side table. */
    public static Program kernels(Linker linker, boolean checked) throws CompileException {
        ProgramLowering lowering = new ProgramLowering(linker, checked);
        List<KernelSignature> signatures = new ArrayList<>();
        for (Symbol symbol : linker.exported()) {
            if (symbol.kind() == Symbol.Kind.KERNEL) {
                signatures.add(lowering.lowerKernel(symbol));
            }
        }
        ProgramInfo info =
                new ProgramInfo(signatures, List.copyOf(lowering.formats.keySet()), lowering.variableBytes());
        lowering.program.notes().addAll(info.toNotes());
        lowering.program.notes().addAll(lowering.blocks.table().toNotes());
        return lowering.program;
    }

    /** The exported functions, which must take and return scalars. Calls of {@code noinline} functions stay calls. */
    public static Program functions(Linker linker) throws CompileException {
        ProgramLowering lowering = new ProgramLowering(linker, false);
        for (Symbol symbol : linker.exported()) {
            try {
                if (symbol.kind() == Symbol.Kind.FUNCTION) {
                    lowering.function(symbol);
                }
            } catch (Refusal e) {
                throw Linker.error(Linker.locationOf(symbol), e.getMessage());
            }
        }
        for (int i = 0; i < lowering.declared.size(); i++) {
            lowering.lowerFunction(lowering.declared.get(i));
        }
        return lowering.program;
    }

    /** A variable that no kernel uses is given no memory, and so does not count. */
    private long variableBytes() {
        long bytes = 0;
        for (Variable variable : program.variables()) {
            bytes += variable.space() == Space.GLOBAL ? variable.size() : 0;
        }
        return bytes;
    }

    private KernelSignature lowerKernel(Symbol kernel) throws CompileException {
        Function function = Function.kernel(kernel.name());
        FunctionLowering lowering = new FunctionLowering(this, function);
        try {
            KernelSignature signature = lowering.lowerKernel(kernel);
            finish(function);
            return signature;
        } catch (Refusal | InliningException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw refused(lowering, e);
        }
    }

    /** Makes kernels of the blocks that have been enqueued since the last call, and of those that they enqueue. */
    void lowerNewBlocks() throws CompileException {
        for (EnqueuedBlocks.Entry block = blocks.takeNew(); block != null; block = blocks.takeNew()) {
            Function function = Function.kernel(block.kernelName());
            FunctionLowering lowering = new FunctionLowering(this, function);
            try {
                lowering.lowerBlock(block);
                finish(function);
            } catch (Refusal | InliningException | IndexOutOfBoundsException | IllegalArgumentException e) {
                throw refused(lowering, e);
            }
        }
    }

    private void lowerFunction(Symbol symbol) throws CompileException {
        Function function = function(symbol);
        FunctionLowering lowering = new FunctionLowering(this, function);
        try {
            lowering.lowerFunction(symbol);
            finish(function);
        } catch (Refusal | InliningException e) {
            throw refused(lowering, e);
        }
    }

    /** The reader checks syntax alone, so a stored module that is ill-typed shows only when an operand does not fit. */
    private static CompileException refused(FunctionLowering lowering, Exception cause) {
        boolean explained = cause instanceof Refusal || cause instanceof InliningException;
        return Linker.error(
                lowering.builder.location(),
                (explained ? "" : "an operand in the LLVM IR does not fit its instruction: ") + cause.getMessage());
    }

    /** Whether a call is of a part of the math library that belongs inline. */
    private final class InlineMath implements Predicate<Function> {
        @Override
        public boolean test(Function callee) {
            return !functions.containsValue(callee) && !MathLibrary.isOutOfLine(callee);
        }
    }

    private void finish(Function function) {
        Inliner.run(function, new InlineMath());
        if (checked && function.isKernel()) {
            Optimizer.runKeepingFaults(function);
        } else {
            Optimizer.run(function);
        }
        ResolveFlat.run(function);
        Set<Variable> used = new HashSet<>();
        for (Block block : function.blocks()) {
            for (int i = 0; i < block.body().size(); i++) {
                Instr instr = block.body().get(i);
                if (instr.op() == Op.ADDRESS_OF) {
                    used.add(instr.variable());
                    include(instr.variable());
                } else if (instr.op() == Op.CALL && !functions.containsValue(instr.callee())) {
                    callOwnCopy(function, block, i);
                }
            }
        }
        List<Variable> all = List.copyOf(function.variables());
        function.variables().clear();
        for (Variable variable : all) {
            if (variable.space() == Space.KERNARG || used.contains(variable)) {
                function.variables().add(variable);
            }
        }
        program.functions().add(function);
    }

    /** The library's functions are shared, and a target may change those that it is given. */
    private void callOwnCopy(Function caller, Block block, int index) {
        Instr call = block.body().get(index);
        Function copy = libraryCopies.get(call.callee());
        if (copy == null) {
            copy = Cloner.copy(call.callee());
            libraryCopies.put(call.callee(), copy);
            finish(copy);
        }
        Instr own = caller.create(Op.CALL, call.type(), 0, copy, call.location(), call.args());
        // Appending is what tells an instruction its block. It lands before the terminator.
        block.append(own);
        block.body().set(index, block.body().remove(block.body().size() - 2));
        call.replaceWith(own);
    }

    /** Adds a shared variable to the program, with those that it points to. */
    private void include(Variable variable) {
        boolean shared = variable.space() == Space.READONLY || variable.space() == Space.GLOBAL;
        if (!shared || !included.add(variable)) {
            return;
        }
        List<Variable> variables = program.variables();
        variables.add(variable);
        for (int i = variables.size() - 1; i < variables.size(); i++) {
            for (Program.Relocation relocation : data.relocationsIn(variables.get(i))) {
                program.relocations().add(relocation);
                if (included.add(relocation.target())) {
                    variables.add(relocation.target());
                }
            }
        }
    }

    /** The IR function of a function of scalars. It gets its body later. */
    Function function(Symbol symbol) {
        Function function = functions.get(symbol);
        if (function == null) {
            List<Type> parameters = new ArrayList<>();
            for (Body.Parameter parameter : symbol.body().parameters()) {
                parameters.add(scalar(parameter.value().type(), symbol));
            }
            function = Function.function(symbol.name(), scalar(symbol.body().result(), symbol), parameters);
            functions.put(symbol, function);
            declared.add(symbol);
        }
        return function;
    }

    private static Type scalar(LlvmType type, Symbol function) {
        if (type.isComposite() || type.isPointer() || type.bits() > 64) {
            throw new Refusal("the library function '" + function.name() + "' must take and return scalars");
        }
        return type.kind() == LlvmType.Kind.VOID ? Type.VOID : Lanes.scalarType(type);
    }

    Uses uses(Symbol function) {
        Uses known = uses.get(function);
        if (known == null) {
            known = new Uses(function.body());
            uses.put(function, known);
        }
        return known;
    }

    int formatNumber(String format) {
        int next = formats.size();
        Integer known = formats.putIfAbsent(format, next);
        return known == null ? next : known;
    }
}
