package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.llvm.Body;
import dev.heterodyne.compiler.llvm.Instruction;
import dev.heterodyne.compiler.llvm.LlvmModule;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.compiler.llvm.Symbol;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Notice;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import dev.heterodyne.core.pass.Optimizer;
import dev.heterodyne.core.pass.ResolveFlat;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Fills one IR function from an LLVM function and all that it calls.
 *
 * <p>Calls are inlined as they are lowered, so a callee sees its kernel's hidden arguments and local variables, and
 * passes vectors as freely as scalars. Bodies wait in a queue, which keeps deep calls off the host's stack.
 */
final class FunctionLowering extends BodyOwner {
    private static final int MAX_INSTRUCTIONS = 2_000_000;
    private static final int MAX_CALL_DEPTH = 1_000;
    /** Local and private memory together. Their offsets must stay clear of the null pointer's. */
    private static final int MAX_VARIABLE_BYTES = 1 << 30;

    final ProgramLowering program;

    private final Function function;
    private final Queue<Activation> waiting = new ArrayDeque<>();
    /** By symbol, parameter or alloca. Without recursion, all calls of a function can share its variables. */
    private final IdentityHashMap<Object, Variable> variables = new IdentityHashMap<>();

    private final Set<Symbol> copiedConstants = new LinkedHashSet<>();

    private @Nullable Intrinsics intrinsics;
    private long variableBytes;
    private int steps;
    private boolean prints;

    FunctionLowering(ProgramLowering program, Function function) {
        super(function, program.linker.hasGenericPointers());
        this.program = program;
        this.function = function;
    }

    KernelSignature lowerKernel(Symbol kernel) throws CompileException {
        builder.setLocation(Linker.locationOf(kernel));
        KernelArguments layout = new KernelArguments(kernel, function);
        List<Body.Parameter> parameters = kernel.body().parameters();
        Instr[][] arguments = new Instr[parameters.size()][];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = receive(parameters.get(i), layout.variable(i), program.uses(kernel));
        }
        lowerBodies(kernel, arguments);
        program.lowerNewBlocks();
        return layout.signature(prints || program.blocks.mayPrintFor(kernel.name()));
    }

    /** Makes a kernel of a block that is enqueued. */
    void lowerBlock(EnqueuedBlocks.Entry block) {
        builder.setLocation(Linker.locationOf(block.function()));
        KernelArguments.addHidden(function);
        Variable literal = block.captures().receive(operations);
        Instr[][] arguments = new Instr[1 + block.locals()][];
        arguments[0] = new Instr[] {builder.toFlat(Space.PRIVATE, builder.addressOf(literal))};
        for (int i = 1; i < arguments.length; i++) {
            Variable offset = new Variable("local." + i, Space.KERNARG, Integer.BYTES, Integer.BYTES);
            offset.setPointee(Space.GROUP);
            function.variables().add(offset);
            arguments[i] = new Instr[] {builder.load(Space.KERNARG, Cell.I32, builder.addressOf(offset))};
        }
        function.variables().add(literal);
        lowerBodies(block.function(), arguments);
        Optimizer.run(function);
        ResolveFlat.run(function);
        block.captures().readInPlace(function, literal);
        if (prints) {
            program.blocks.notePrinting();
        }
    }

    private Instr[] receive(Body.Parameter parameter, Variable variable, Uses uses) {
        Instr address = builder.addressOf(variable);
        int slot = parameter.value().slot();
        if (parameter.isByValue()) {
            // Read in place, a structure is seen to be the same for all work-items.
            return new Instr[] {uses.isOnlyRead(slot) ? address : copyOf(parameter, Space.KERNARG, address)};
        } else if (variable.pointee() == Space.GROUP) {
            return new Instr[] {builder.load(Space.KERNARG, Cell.I32, address)};
        }
        return operations.memory.load(Space.KERNARG, address, parameter.value().type(), uses.wantsSign(slot));
    }

    /** Lowers a function of scalars. */
    void lowerFunction(Symbol symbol) {
        builder.setLocation(Linker.locationOf(symbol));
        Instr[][] arguments = new Instr[function.params().size()][];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = new Instr[] {function.params().get(i)};
        }
        lowerBodies(symbol, arguments);
    }

    private void lowerBodies(Symbol root, Instr[][] arguments) {
        Block prologue = builder.block();
        Block start = function.newBlock();
        waiting.add(new Activation(this, root, arguments, start, null));
        while (!waiting.isEmpty()) {
            waiting.remove().lower();
        }
        builder.moveTo(prologue);
        builder.setLocation(Linker.locationOf(root));
        for (Symbol constant : copiedConstants) {
            Variable original = program.data.variable(constant);
            copy(privateCopy(constant), Space.GLOBAL, builder.addressOf(original), original.size());
        }
        builder.jump(start);
    }

    @Override
    Uses uses(Symbol symbol) {
        return program.uses(symbol);
    }

    @Override
    void checkSize() {
        if (++steps > MAX_INSTRUCTIONS || function.instrLimit() > MAX_INSTRUCTIONS) {
            throw new Refusal("'" + function.name() + "' has more than " + MAX_INSTRUCTIONS
                    + " instructions once its calls are inlined");
        }
    }

    @Override
    Instr[] call(Activation caller, Instruction call, Instr[][] args) {
        String name = call.detail();
        if (name.isEmpty()) {
            throw new Refusal("calls through pointers and inline assembly are not supported");
        } else if (name.startsWith(Intrinsics.PREFIX)) {
            if (intrinsics == null) {
                intrinsics = new Intrinsics(operations);
            }
            return intrinsics.lower(call, args);
        }
        Symbol callee = program.linker.resolve(caller.symbol().module(), name);
        if (callee == null) {
            boolean fromLibrary = program.linker.isLibrary(caller.symbol().module());
            Instr[] result = fromLibrary ? LibraryCalls.lowerPrimitive(this, name, args) : null;
            result = result != null ? result : new EnqueueCalls(this, caller, call, args).lower();
            result = result != null ? result : new BuiltinCall(this, call, args).lower();
            if (result != null) {
                return result;
            }
            callee = program.linker.resolveInLibrary(name);
        }
        if (callee == null) {
            throw new Refusal("the function '" + BuiltinCall.sourceName(name) + "' is called but not defined");
        }
        checkCall(caller, call, callee);
        if (!function.isKernel() && callee.hasAttribute("noinline")) {
            Instr result = builder.call(program.function(callee), Lanes.join(args));
            return result.type() == Type.VOID ? Lanes.NONE : new Instr[] {result};
        }
        Body body = callee.body();
        for (int i = 0; i < args.length; i++) {
            LlvmType wanted = body.parameters().get(i).value().type();
            args[i] = LibraryCalls.adapt(
                    operations.pointers, args[i], call.operand(i).type(), wanted);
        }
        return LibraryCalls.adapt(operations.pointers, inline(caller, callee, args), body.result(), call.type());
    }

    private static void checkCall(Activation caller, Instruction call, Symbol callee) {
        String name = BuiltinCall.sourceName(callee.name());
        int depth = 0;
        for (Activation active = caller; active != null; active = active.caller()) {
            if (active.symbol() == callee) {
                throw new Refusal("the call of '" + name + "' is recursive, which OpenCL C does not allow");
            } else if (++depth > MAX_CALL_DEPTH) {
                throw new Refusal("calls are nested more than " + MAX_CALL_DEPTH + " deep");
            }
        }
        Body body = callee.body();
        boolean agrees = body.parameters().size() == call.operands().size() && alike(body.result(), call.type());
        for (int i = 0; agrees && i < body.parameters().size(); i++) {
            agrees = alike(
                    body.parameters().get(i).value().type(), call.operand(i).type());
        }
        if (!agrees) {
            throw new Refusal(
                    "the call of '" + name + "' does not match its definition at " + Linker.locationOf(callee));
        }
    }

    private static boolean alike(LlvmType one, LlvmType other) {
        return LibraryCalls.areOneHandle(one, other)
                || (one.kind() == other.kind()
                        && one.bits() == other.bits()
                        && one.count() == other.count()
                        && Lanes.types(one).equals(Lanes.types(other)));
    }

    Instr[] inline(Activation caller, Symbol callee, Instr[][] args) {
        for (int i = 0; i < args.length; i++) {
            Body.Parameter parameter = callee.body().parameters().get(i);
            if (parameter.isByValue()) {
                args[i] = new Instr[] {copyOf(parameter, Space.PRIVATE, args[i][0])};
            }
        }
        Block entry = function.newBlock();
        Block continuation = function.newBlock();
        builder.jump(entry);
        builder.moveTo(continuation);
        Instr[] results = phis(callee.body().result());
        Activation.CallSite site = new Activation.CallSite(caller, builder.location(), continuation, results);
        waiting.add(new Activation(this, callee, args, entry, site));
        return results;
    }

    private Instr copyOf(Body.Parameter parameter, Space space, Instr original) {
        long size = parameter.byValue().size();
        Instr copy = place(parameter, "copy", Space.PRIVATE, size, parameter.alignment());
        copy(copy, space, original, size);
        return copy;
    }

    private void copy(Instr to, Space space, Instr from, long size) {
        new BulkMemory(operations.emit, operations.pointers)
                .copy(
                        new BulkMemory.Place(Space.PRIVATE, to),
                        new BulkMemory.Place(space, from),
                        builder.i64(size),
                        false);
    }

    @Override
    Instr allocate(Activation user, Instruction alloca) {
        if (!alloca.operands().isEmpty()) {
            throw new Refusal("arrays of variable length are not supported");
        }
        // Unless names were kept, the name is a number. Clang makes "x.addr" of a parameter x.
        String name = alloca.detail().replace(".addr", "");
        return place(
                alloca,
                name.isEmpty() || Character.isDigit(name.charAt(0)) ? "private." + variables.size() : name,
                Space.PRIVATE,
                alloca.subject().size(),
                alloca.alignment());
    }

    /**
     * The address of a variable of the program. Older clangs leave some initialisers in the private address space. Those
     * are read where they lie if they can be, and otherwise each work-item starts by making a copy.
     *
     * @param onlyRead whether this address is sure to be used for nothing but reading
     */
    @Override
    Instr addressOf(LlvmModule user, String name, boolean onlyRead) {
        Symbol symbol = program.data.resolve(user, name);
        if (symbol.isBlock()) {
            // A block's literal holds its function, but every call names that directly.
            return builder.i32(Pointers.NULL_OFFSET);
        }
        Symbol.Data data = symbol.data();
        if (data.addressSpace() == Pointers.LOCAL) {
            // Clang names it after its kernel.
            return place(
                    symbol,
                    name.substring(name.indexOf('.') + 1),
                    Space.GROUP,
                    data.initializer().type().size(),
                    data.alignment());
        } else if (data.addressSpace() == Pointers.PRIVATE && !onlyRead) {
            copiedConstants.add(symbol);
            return privateCopy(symbol);
        }
        return builder.addressOf(program.data.variable(symbol));
    }

    Instr noticeBoard(Notice notice) {
        return place(notice, notice.variableName(), Space.PRIVATE, Short.BYTES, Short.BYTES);
    }

    Instr groupScratch(long size) {
        return place(("scratch of " + size).intern(), "__group_scratch", Space.GROUP, size, Long.BYTES);
    }

    private Instr privateCopy(Symbol constant) {
        Symbol.Data data = constant.data();
        return place(constant, "copy", Space.PRIVATE, data.initializer().type().size(), data.alignment());
    }

    private Instr place(Object key, String name, Space space, long size, int alignment) {
        Variable variable = variables.get(key);
        if (variable == null) {
            variableBytes += size + alignment;
            if (size < 0 || variableBytes > MAX_VARIABLE_BYTES) {
                throw new Refusal(
                        "the variables of '" + function.name() + "' take more than " + MAX_VARIABLE_BYTES + " bytes");
            }
            variable = new Variable(name, space, size, alignment);
            variables.put(key, variable);
            function.variables().add(variable);
        }
        return builder.addressOf(variable);
    }

    Instr hiddenArgument(int index) {
        if (!function.isKernel()) {
            throw new Refusal("a library function cannot ask about its launch");
        }
        prints |= index == KernelArguments.PRINTF_BUFFER;
        Instr address = builder.addressOf(function.variables().get(index));
        return builder.load(Space.KERNARG, Cell.I64, address);
    }
}
