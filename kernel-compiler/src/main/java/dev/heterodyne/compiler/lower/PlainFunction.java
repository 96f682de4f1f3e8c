package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.llvm.Body;
import dev.heterodyne.compiler.llvm.Instruction;
import dev.heterodyne.compiler.llvm.LlvmModule;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.compiler.llvm.Symbol;
import dev.heterodyne.compiler.llvm.Value;
import dev.heterodyne.core.ir.Block;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Lowers one function of plain C. Calls stay calls, and need not agree with the callee's definition. */
final class PlainFunction extends BodyOwner {
    /** Up to this length a copy or a fill is shorter in line than the call would be. */
    private static final int MAX_INLINE_BYTES = 24;

    private static final int MAX_BY_VALUE_BYTES = 1 << 14;
    /** The C library keeps arrays of variable length on a stack of their own, so that frames have fixed sizes. */
    private static final String DYNAMIC_TOP = "__dynamic_top";

    private static final String DYNAMIC_ALLOCATE = "__dynamic_allocate";

    private final PlainUnit unit;
    private final Symbol symbol;
    private final Function function;
    private final Intrinsics intrinsics;
    private boolean allocates;

    private PlainFunction(PlainUnit unit, Symbol symbol, Function function) {
        super(function, false);
        this.unit = unit;
        this.symbol = symbol;
        this.function = function;
        intrinsics = new Intrinsics(operations);
    }

    static Function lower(PlainUnit unit, Symbol symbol) throws CompileException {
        PlainFunction lowering = null;
        try {
            List<Type> types = new ArrayList<>();
            for (Body.Parameter parameter : symbol.body().parameters()) {
                types.addAll(typesOf(parameter));
            }
            Function function =
                    Function.function(symbol.name(), resultOf(symbol.body().result()), types);
            lowering = new PlainFunction(unit, symbol, function);
            lowering.lowerBody();
            return function;
        } catch (Refusal e) {
            throw Linker.error(
                    lowering == null ? Linker.locationOf(symbol) : lowering.builder.location(), e.getMessage());
        }
    }

    private static List<Type> typesOf(Body.Parameter parameter) {
        return parameter.isByValue()
                ? Collections.nCopies(wordsIn(parameter.byValue()), Type.I32)
                : Lanes.types(parameter.value().type());
    }

    private static int wordsIn(LlvmType structure) {
        if (structure.size() > MAX_BY_VALUE_BYTES) {
            throw new Refusal("a structure of more than " + MAX_BY_VALUE_BYTES + " bytes is passed by value");
        }
        return (int) Math.ceilDiv(structure.size(), Integer.BYTES);
    }

    private static Type resultOf(LlvmType type) {
        List<Type> lanes = Lanes.types(type);
        if (lanes.size() > 1) {
            throw new Refusal("a function that returns a vector is not supported");
        }
        return lanes.isEmpty() ? Type.VOID : lanes.getFirst();
    }

    private void lowerBody() {
        builder.setLocation(Linker.locationOf(symbol));
        List<Body.Parameter> parameters = symbol.body().parameters();
        Instr[][] arguments = new Instr[parameters.size()][];
        for (int i = 0, first = 0; i < arguments.length; i++) {
            int end = first + typesOf(parameters.get(i)).size();
            Instr[] lanes = function.params().subList(first, end).toArray(Lanes.NONE);
            arguments[i] = parameters.get(i).isByValue() ? new Instr[] {stored(lanes)} : lanes;
            first = end;
        }
        Block start = function.newBlock();
        builder.jump(start);
        new Activation(this, symbol, arguments, start, null).lower();
        if (allocates) {
            releaseOnReturn();
        }
    }

    private Instr stored(Instr[] words) {
        Instr copy = place((long) Integer.BYTES * words.length, Integer.BYTES);
        for (int i = 0; i < words.length; i++) {
            builder.store(Space.PRIVATE, Cell.I32, wordAt(copy, i), words[i]);
        }
        return copy;
    }

    private Instr wordAt(Instr address, int index) {
        return operations.pointers.plus(address, (long) Integer.BYTES * index);
    }

    private Instr place(long size, int alignment) {
        Variable variable = new Variable("local." + function.variables().size(), Space.PRIVATE, size, alignment);
        function.variables().add(variable);
        return builder.addressOf(variable);
    }

    private void releaseOnReturn() {
        builder.moveTo(function.entry());
        Instr top = loadWord(named(DYNAMIC_TOP));
        for (Block block : function.blocks()) {
            if (block.isTerminated() && block.terminator().op() == Op.RETURN) {
                builder.moveTo(block);
                storeWord(named(DYNAMIC_TOP), top);
            }
        }
    }

    private Instr named(String name) {
        return addressOf(symbol.module(), name, false);
    }

    private Instr loadWord(Instr address) {
        return builder.load(Space.PRIVATE, Cell.I32, address);
    }

    private Instr[] storeWord(Instr address, Instr word) {
        builder.store(Space.PRIVATE, Cell.I32, address, word);
        return Lanes.NONE;
    }

    @Override
    Uses uses(Symbol of) {
        return new Uses(of.body());
    }

    /** Nothing is inlined, so the IR grows no faster than clang's output, which has a limit. */
    @Override
    void checkSize() {}

    @Override
    Instr allocate(Activation user, Instruction alloca) {
        if (alloca.operands().isEmpty()) {
            return place(alloca.subject().size(), alloca.alignment());
        }
        allocates = true;
        Instr count = operations.emit.low(user.lanes(alloca.operand(0))[0]);
        Instr size = builder.i32((int) alloca.subject().size());
        return callNamed(DYNAMIC_ALLOCATE, Type.I32, count, size)[0];
    }

    @Override
    Instr addressOf(LlvmModule user, String name, boolean onlyRead) {
        return builder.addressOf(unit.target(user, name));
    }

    @Override
    Instr[] call(Activation caller, Instruction call, Instr[][] args) {
        Value callee = call.callee();
        if (callee == null) {
            throw new Refusal("inline assembly is not supported");
        } else if (call.detail().startsWith(Intrinsics.PREFIX)) {
            return intrinsic(call, args);
        }
        for (int i = 0; i < args.length; i++) {
            LlvmType structure = call.byValue(i);
            if (structure != null) {
                Instr address = args[i][0];
                args[i] = new Instr[wordsIn(structure)];
                Arrays.setAll(args[i], word -> loadWord(wordAt(address, word)));
            }
        }
        Type result = resultOf(call.type());
        return call.detail().isEmpty()
                ? callNamed(PlainUnit.INDIRECT_CALL, result, Lanes.join(caller.lanes(callee), Lanes.join(args)))
                : callNamed(unit.target(symbol.module(), call.detail()).name(), result, Lanes.join(args));
    }

    private Instr[] callNamed(String name, Type result, Instr... args) {
        List<Type> types = Arrays.stream(args).map(Instr::type).toList();
        Instr value = builder.call(Function.function(name, result, types), args);
        return result == Type.VOID ? Lanes.NONE : new Instr[] {value};
    }

    private Instr[] intrinsic(Instruction call, Instr[][] args) {
        String name = Intrinsics.baseName(call.detail());
        return switch (name) {
            case "va_start" -> storeWord(args[0][0], callNamed(PlainUnit.VARIABLE_ARGUMENTS, Type.I32)[0]);
            case "va_copy" -> storeWord(args[0][0], loadWord(args[1][0]));
            case "va_end" -> Lanes.NONE;
            case "stacksave" -> new Instr[] {loadWord(named(DYNAMIC_TOP))};
            case "stackrestore" -> storeWord(named(DYNAMIC_TOP), args[0][0]);
            case "threadlocal.address" -> args[0];
            case "memcpy", "memmove", "memset" -> {
                Instr length = operations.emit.low(args[2][0]);
                yield length.isConstant() && Long.compareUnsigned(length.immediate(), MAX_INLINE_BYTES) <= 0
                        ? intrinsics.lower(call, args)
                        : callNamed(name, Type.VOID, args[0][0], args[1][0], length);
            }
            case "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh" -> math(name, call, args);
            case "exp", "exp2", "exp10", "log", "log2", "log10", "pow", "ldexp" -> math(name, call, args);
            default -> intrinsics.lower(call, args);
        };
    }

    /** Clang made the intrinsic of a call of the C library's function. */
    private Instr[] math(String name, Instruction call, Instr[][] args) {
        Type type = resultOf(call.type());
        return callNamed(type == Type.F32 ? name + "f" : name, type, Lanes.join(args));
    }
}
