package dev.heterodyne.parallelizer.spmd.emit;

import dev.heterodyne.parallelizer.fortran.print.Printer;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.plan.Instance;
import dev.heterodyne.parallelizer.spmd.plan.Options;
import dev.heterodyne.parallelizer.spmd.plan.Plan;
import dev.heterodyne.parallelizer.spmd.plan.Support;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Writes the whole node program: a unit for each instance, and the support routines that they call. */
public final class NodeProgram {
    private final Plan plan;
    private final Options options;
    private final Tables tables;
    private final Set<String> globalNames = new HashSet<>();
    private final Map<Instance, String> names = new HashMap<>();
    private final Map<Instance, Set<Reuse>> reuses = new HashMap<>();
    private final Set<Symbol> distributedCommons = new HashSet<>();

    private NodeProgram(Plan plan, Options options) {
        this.plan = plan;
        this.options = options;
        this.tables = new Tables(plan);
    }

    /** The text has one char for each byte. */
    public static String write(Plan plan, Options options) {
        return new NodeProgram(plan, options).write();
    }

    private String write() {
        name();
        plan.main().owned().keySet().stream()
                .filter(array -> plan.commons().slot(array) != null)
                .forEach(array -> distributedCommons.add(plan.commons().identity(array)));
        Map<Instance, NodeUnit> written = new LinkedHashMap<>();
        for (Instance instance : plan.instances()) {
            NodeUnit out = start(instance.unit(), name(instance));
            reuses.put(instance, new UnitWriter(this, instance, out).write());
            written.put(instance, out);
        }
        List<Unit> units = new ArrayList<>();
        for (Unit source : plan.program().units()) {
            if (source.kind() == Unit.Kind.BLOCK_DATA) {
                units.add(start(source, source.name()).finish());
            }
            written.forEach((instance, out) -> {
                if (instance.unit().equals(source)) {
                    units.add(out.finish());
                }
            });
        }
        String program = Printer.print(units);
        return heading() + program + new SupportLibrary(tables, options).forProgram(units);
    }

    private NodeUnit start(Unit source, String name) {
        return new NodeUnit(
                source,
                name,
                symbol -> distributedCommons.contains(plan.commons().identity(symbol)),
                tables,
                globalNames);
    }

    private String heading() {
        List<Stmt> lines = new ArrayList<>();
        lines.add(Code.comment("A node program on MPI, for any number of nodes, made by"));
        lines.add(Code.comment("heterodyne parallelize. The routines named HPF_ come last."));
        plan.replicated()
                .forEach((array, cause) -> lines.add(Code.comment(array + " is not distributed: " + cause + ".")));
        return Printer.statements(lines);
    }

    private void name() {
        for (Unit unit : plan.program().units()) {
            unit.signatures().forEach(entry -> reserve(entry.name(), unit.place()));
            unit.commons().keySet().forEach(block -> reserve(block, unit.place()));
            unit.symbols().values().forEach(symbol -> requireFree(symbol.name(), symbol.place()));
        }
        Set<String> taken = new HashSet<>(globalNames);
        plan.program().units().forEach(unit -> taken.addAll(unit.symbols().keySet()));
        Set<Unit> named = new HashSet<>();
        for (Instance instance : Stream.concat(plan.passed().stream(), plan.instances().stream())
                .distinct()
                .toList()) {
            String own = instance.unit().name();
            String name = own;
            for (int number = 2; named.contains(instance.unit()) && taken.contains(name); number++) {
                name = own.substring(0, Math.min(own.length(), 26)) + "_" + number;
            }
            named.add(instance.unit());
            taken.add(name);
            globalNames.add(name);
            names.put(instance, name);
        }
    }

    private void reserve(String name, Place place) {
        if (name.startsWith("MPI_")) {
            throw place.error("the name " + name + " is MPI's, which the node program uses");
        }
        requireFree(name, place);
        globalNames.add(name);
    }

    private static void requireFree(String name, Place place) {
        if (name.startsWith(Support.PREFIX)) {
            throw place.error(
                    "the node program needs the names that start with " + Support.PREFIX + "; rename " + name);
        }
    }

    Plan plan() {
        return plan;
    }

    Options options() {
        return options;
    }

    String name(Instance instance) {
        return Objects.requireNonNull(names.get(instance));
    }

    /** The schedules that a call of the instance uses, with their inputs in its own terms. */
    Set<Reuse> reuses(Instance instance) {
        return reuses.getOrDefault(instance, Set.of());
    }
}
