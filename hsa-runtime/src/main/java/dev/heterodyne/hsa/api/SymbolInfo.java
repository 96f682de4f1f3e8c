package dev.heterodyne.hsa.api;

import dev.heterodyne.hsa.CodeSymbol;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds symbols, and answers the queries that those of code objects and of executables share. */
final class SymbolInfo {
    private SymbolInfo() {}

    /**
     * The index of a symbol. The name may start with its module's and "::". With no module named, one of module linkage
     * serves if no other has the name.
     */
    static int find(List<CodeSymbol> symbols, @Nullable String module, String name) throws Failure {
        String[] qualified = name.split("::", 2);
        if (module == null && qualified.length == 2) {
            return find(symbols, qualified[0], qualified[1]);
        }
        List<Integer> named = IntStream.range(0, symbols.size())
                .filter(i -> symbols.get(i).name().equals(name))
                .boxed()
                .toList();
        for (int index : named) {
            CodeSymbol symbol = symbols.get(index);
            if (module == null
                    ? symbol.exported() || named.size() == 1
                    : symbol.module().equals(module)) {
                return index;
            }
        }
        throw Status.INVALID_SYMBOL_NAME.because(null);
    }

    static Value of(Executable.Entry entry, int attribute) throws Failure {
        Device agent = entry.agent();
        return switch (attribute) {
            case 20 -> Value.u64(agent == null ? 0 : agent.handle); // AGENT
            case 21, 22, 23 -> Value.u64(entry.value()); // VARIABLE_ADDRESS, KERNEL_OBJECT, INDIRECT_FUNCTION_OBJECT
            default -> of(entry.symbol(), attribute);
        };
    }

    /** An attribute of another kind of symbol is undefined, and given as zero. */
    static Value of(CodeSymbol symbol, int attribute) throws Failure {
        var variable = symbol.detail() instanceof CodeSymbol.Variable detail
                ? detail
                : new CodeSymbol.Variable(false, false, false, 0, 0);
        var kernel =
                symbol.detail() instanceof CodeSymbol.Kernel detail ? detail : new CodeSymbol.Kernel(0, 0, 0, 0, false);
        String module = symbol.exported() ? "" : symbol.module();
        return switch (attribute) {
            case 0 ->
                Value.u32(
                        switch (symbol.detail()) {
                            case CodeSymbol.Variable _ -> 0;
                            case CodeSymbol.Kernel _ -> 1;
                            case CodeSymbol.IndirectFunction _ -> 2;
                        }); // TYPE
            case 1 -> Value.u32(symbol.name().length()); // NAME_LENGTH
            case 2 -> Value.text(symbol.name()); // NAME
            case 3 -> Value.u32(module.length()); // MODULE_NAME_LENGTH
            case 4 -> Value.text(module); // MODULE_NAME
            case 5 -> Value.u32(symbol.exported() ? 1 : 0); // LINKAGE
            case 6 -> Value.u32(variable.perAgent() ? 0 : 1); // VARIABLE_ALLOCATION
            case 7 -> Value.u32(variable.readonly() ? 1 : 0); // VARIABLE_SEGMENT
            case 8 -> Value.u32(variable.alignment()); // VARIABLE_ALIGNMENT
            case 9 -> Value.u32(variable.bytes()); // VARIABLE_SIZE
            case 10 -> Value.bool(variable.constant()); // VARIABLE_IS_CONST
            case 11 -> Value.u32(kernel.kernargBytes()); // KERNEL_KERNARG_SEGMENT_SIZE
            case 12 -> Value.u32(kernel.kernargAlignment()); // KERNEL_KERNARG_SEGMENT_ALIGNMENT
            case 13 -> Value.u32(kernel.groupBytes()); // KERNEL_GROUP_SEGMENT_SIZE
            case 14 -> Value.u32(kernel.privateBytes()); // KERNEL_PRIVATE_SEGMENT_SIZE
            case 15 -> Value.bool(kernel.hasStack()); // KERNEL_DYNAMIC_CALLSTACK
            case 16, 18 -> Value.u32(0); // The CALL_CONVENTION of either kind
            case 17 -> Value.bool(symbol.defined()); // IS_DEFINITION
            default -> throw Status.INVALID_ARGUMENT.because(null);
        };
    }
}
