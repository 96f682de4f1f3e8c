package dev.heterodyne.core.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Kernels, the functions that they call, and the global and read-only variables that they share. */
public final class Program {
    /** Eight bytes of a variable that hold, once it is loaded, the address of another variable plus an addend. */
    public record Relocation(Variable holder, long offset, Variable target, long addend) {}

    private final List<Function> functions = new ArrayList<>();
    private final List<Variable> variables = new ArrayList<>();
    private final List<Relocation> relocations = new ArrayList<>();
    private final List<List<String>> notes = new ArrayList<>();

    public List<Function> functions() {
        return functions;
    }

    public List<Variable> variables() {
        return variables;
    }

    public List<Relocation> relocations() {
        return relocations;
    }

    /** The side table: rows of any text, which every binary format carries unchanged and the core never reads. */
    public List<List<String>> notes() {
        return notes;
    }

    public Optional<Function> function(String name) {
        for (Function function : functions) {
            if (function.name().equals(name)) {
                return Optional.of(function);
            }
        }
        return Optional.empty();
    }
}
