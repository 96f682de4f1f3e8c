package dev.heterodyne.pacdsp.compiler;

import dev.heterodyne.compiler.KernelSignature;
import dev.heterodyne.compiler.llvm.Body;
import dev.heterodyne.compiler.llvm.LlvmType;
import dev.heterodyne.compiler.llvm.Symbol;
import dev.heterodyne.core.ir.Builder;
import dev.heterodyne.core.ir.Cell;
import dev.heterodyne.core.ir.Function;
import dev.heterodyne.core.ir.Instr;
import dev.heterodyne.core.ir.Op;
import dev.heterodyne.core.ir.Space;
import dev.heterodyne.core.ir.Type;
import dev.heterodyne.core.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The kernel through which a host calls a function of plain C. */
final class CEntry {
    final Function kernel;
    private final List<KernelSignature.Argument> arguments = new ArrayList<>();
    private int end = KernelSignature.HIDDEN_BYTES;

    /** @param setUp what has to be called first, if anything */
    CEntry(Symbol symbol, Function function, @Nullable Function setUp) {
        kernel = Function.kernel(function.name());
        kernel.variables().add(new Variable("hidden", Space.KERNARG, end, Long.BYTES));
        Builder out = new Builder(kernel, kernel.newBlock());
        if (setUp != null) {
            out.call(setUp);
        }
        List<Instr> values = new ArrayList<>();
        for (Body.Parameter parameter : symbol.body().parameters()) {
            values.add(read(
                    out,
                    parameter.value().type(),
                    function.params().get(values.size()).type()));
        }
        out.call(function, values.toArray(new Instr[0]));
        out.ret();
    }

    /** Whether it is an external function that takes only numbers and pointers. */
    static boolean suits(Symbol symbol) {
        return symbol.kind() == Symbol.Kind.FUNCTION
                && symbol.linkage() != Symbol.Linkage.INTERNAL
                && symbol.body().parameters().stream()
                        .noneMatch(parameter -> parameter.isByValue()
                                || parameter.value().type().isComposite());
    }

    private Instr read(Builder out, LlvmType declared, Type type) {
        boolean pointer = declared == LlvmType.PLAIN_POINTER;
        int size = pointer ? Long.BYTES : (int) declared.size();
        Variable variable = new Variable("argument" + arguments.size(), Space.KERNARG, size, size);
        if (pointer) {
            variable.setPointee(Space.GLOBAL);
        }
        kernel.variables().add(variable);
        int offset = Math.ceilDiv(end, size) * size;
        end = offset + size;
        Cell cell = size == Byte.BYTES ? Cell.S8 : size == Short.BYTES ? Cell.S16 : Cell.of(type);
        String name = pointer
                ? "void*"
                : switch (cell) {
                    case S8, U8 -> "char";
                    case S16, U16 -> "short";
                    case I32 -> "int";
                    case I64 -> "long";
                    case F32 -> "float";
                    case F64 -> "double";
                };
        arguments.add(new KernelSignature.Argument(
                variable.name(),
                name,
                "",
                pointer ? KernelSignature.Kind.GLOBAL : KernelSignature.Kind.VALUE,
                offset,
                size));
        Instr value = out.load(Space.KERNARG, cell, out.addressOf(variable));
        return type == Type.I1 ? out.op(Op.NE, value, out.i32(0)) : value;
    }

    KernelSignature signature() {
        return new KernelSignature(kernel.name(), arguments, List.of(), "", false, false);
    }
}
