package dev.heterodyne.hsa.api;

import dev.heterodyne.hsa.BadCodeException;
import dev.heterodyne.hsa.CodeSymbol;
import dev.heterodyne.hsa.Finalizer;
import dev.heterodyne.hsa.Handles;
import dev.heterodyne.memory.Region;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Code objects that are loaded together, and the variables that the program has defined for them. Thread-safe. */
final class Executable {
    /**
     * A symbol that is defined. Its agent is null for a variable that all agents share.
     *
     * @param value its address, kernel object or handle
     */
    record Entry(CodeSymbol symbol, @Nullable Device agent, long value) {}

    private final HostProgram host;
    private final List<Region> variables = new ArrayList<>();
    private final int profile;
    private final int rounding;
    private final List<Finalizer.Loaded> loads = new ArrayList<>();
    private final Map<Long, Entry> entries = new LinkedHashMap<>();

    /** The addresses of the variables of program linkage. Kernels read it as they first run. */
    private final Map<String, Long> addresses = new ConcurrentHashMap<>();

    private final Set<String> needed = new LinkedHashSet<>();
    private boolean frozen;

    Executable(HostProgram host, int profile, int rounding, boolean frozen) {
        this.host = host;
        this.profile = profile;
        this.rounding = rounding;
        this.frozen = frozen;
    }

    synchronized Value info(int attribute) throws Failure {
        return Value.u32(
                switch (attribute) {
                    case 1 -> profile; // PROFILE
                    case 2 -> frozen ? 1 : 0; // STATE
                    case 3 -> rounding; // DEFAULT_FLOAT_ROUNDING_MODE
                    default -> throw Status.INVALID_ARGUMENT.because(null);
                });
    }

    synchronized void load(Device agent, CodeObject object) throws Failure {
        Status.FROZEN_EXECUTABLE.unless(!frozen);
        Status.INCOMPATIBLE_ARGUMENTS.unless(agent == object.agent && object.recipe.profile() == profile);
        List<CodeSymbol> symbols = object.code.symbols();
        for (CodeSymbol symbol : symbols) {
            if (symbol.defined() && symbol.exported() && addresses.containsKey(symbol.name())) {
                throw Status.VARIABLE_ALREADY_DEFINED.because(symbol.name() + " is defined already");
            }
        }
        try {
            loads.add(object.code.load(name -> addresses.getOrDefault(name, 0L)));
        } catch (BadCodeException e) {
            throw Status.OUT_OF_RESOURCES.because(e.getMessage());
        }
        for (CodeSymbol symbol : symbols) {
            if (symbol.defined() && symbol.detail() instanceof CodeSymbol.Variable variable) {
                variables.add(new Region(loads.getLast().valueOf(symbol), variable.bytes(), true));
                host.share(variables.getLast(), true);
                add(new Entry(
                        symbol,
                        variable.perAgent() ? agent : null,
                        variables.getLast().base()));
            } else if (symbol.defined()) {
                add(new Entry(symbol, agent, loads.getLast().valueOf(symbol)));
            } else if (symbol.used()) {
                needed.add(symbol.name());
            }
        }
    }

    synchronized void define(@Nullable Device agent, boolean readonly, String name, long address) throws Failure {
        Status.FROZEN_EXECUTABLE.unless(!frozen);
        Status.VARIABLE_ALREADY_DEFINED.unless(!addresses.containsKey(name));
        add(new Entry(
                new CodeSymbol(
                        name, "", true, true, true, new CodeSymbol.Variable(readonly, agent != null, false, 0, 0)),
                agent,
                address));
    }

    private void add(Entry entry) {
        entries.put(Handles.add(entry), entry);
        if (entry.symbol().exported() && entry.symbol().detail() instanceof CodeSymbol.Variable) {
            addresses.put(entry.symbol().name(), entry.value());
        }
    }

    /** A variable that a kernel uses and nothing has defined, if there is one. */
    synchronized @Nullable String undefined() {
        return needed.stream()
                .filter(name -> !addresses.containsKey(name))
                .findFirst()
                .orElse(null);
    }

    synchronized void freeze() throws Failure {
        Status.FROZEN_EXECUTABLE.unless(!frozen);
        String missing = undefined();
        if (missing != null) {
            throw Status.VARIABLE_UNDEFINED.because(
                    missing + " is declared, and neither a code object nor the program defines it");
        }
        frozen = true;
    }

    synchronized List<Long> handles(Predicate<Entry> wanted) {
        return entries.entrySet().stream()
                .filter(entry -> wanted.test(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    synchronized long find(@Nullable String module, String name) throws Failure {
        return handles(_ -> true)
                .get(SymbolInfo.find(
                        entries.values().stream().map(Entry::symbol).toList(), module, name));
    }

    synchronized void close() {
        entries.keySet().forEach(Handles::remove);
        variables.forEach(region -> host.share(region, false));
        loads.forEach(Finalizer.Loaded::close);
    }
}
