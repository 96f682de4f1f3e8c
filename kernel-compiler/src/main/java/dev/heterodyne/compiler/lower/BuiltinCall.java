package dev.heterodyne.compiler.lower;

import dev.heterodyne.compiler.CompileException;
import dev.heterodyne.compiler.builtins.Builtins;
import dev.heterodyne.compiler.builtins.CallContext;
import dev.heterodyne.compiler.llvm.Instruction;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Refusal;
import dev.heterodyne.core.ir.Instr;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One call of a function that the program does not define. */
final class BuiltinCall implements CallContext {
    private final FunctionLowering owner;
    private final Instruction call;
    private final Instr[][] args;

    BuiltinCall(FunctionLowering owner, Instruction call, Instr[][] args) {
        this.owner = owner;
        this.call = call;
        this.args = args;
    }

    /** Null, with nothing emitted, if {@link Builtins} does not have the function. */
    Instr @Nullable [] lower() {
        List<List<Instr>> arguments = new ArrayList<>();
        for (int i = 0; i < args.length; i++) {
            Instr[] lanes = args[i].clone();
            // Without a prototype, nothing else would tell a vector of halves from one of shorts.
            for (int j = 0; call.detail().equals("printf") && j < lanes.length; j++) {
                lanes[j] = owner.operations.floats.open(
                        lanes[j], call.operand(i).type().scalar());
            }
            arguments.add(Arrays.asList(lanes));
        }
        Optional<List<Instr>> lowered;
        try {
            lowered = Builtins.lower(owner.builder, call.detail(), arguments, this);
        } catch (CompileException e) {
            throw new Refusal(String.valueOf(e.getMessage()), e);
        }
        if (lowered.isEmpty()) {
            return null;
        }
        Instr[] result = lowered.get().toArray(Lanes.NONE);
        int width = call.type().scalar().bits();
        for (Instr lane : result) {
            if (width == 8 || width == 16) {
                owner.operations.emit.noteExtended(lane, width, false);
            }
        }
        return result;
    }

    /** The name in a mangled symbol such as {@code _Z3sinf}. */
    static String sourceName(String symbol) {
        int start = 2;
        int length = 0;
        while (symbol.startsWith("_Z") && start < symbol.length() && Character.isDigit(symbol.charAt(start))) {
            length = Math.min(10 * length + symbol.charAt(start++) - '0', symbol.length());
        }
        return length > 0 && start + length <= symbol.length() ? symbol.substring(start, start + length) : symbol;
    }

    @Override
    public Instr globalOffset(int dimension) {
        return owner.hiddenArgument(dimension);
    }

    @Override
    public Instr printfBuffer() {
        return owner.hiddenArgument(KernelArguments.PRINTF_BUFFER);
    }

    @Override
    public int formatNumber(String format) {
        return owner.program.formatNumber(format);
    }

    @Override
    public @Nullable String constantString(int argument) {
        return ProgramData.stringAt(args[argument][0]);
    }

    @Override
    public boolean isConstantPointer(int argument) {
        LlvmType type = call.operand(argument).type();
        return type.isPointer() && type.addressSpace() == Pointers.CONSTANT;
    }
}
