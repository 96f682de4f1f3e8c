package dev.heterodyne.parallelizer.spmd.plan;

import dev.heterodyne.parallelizer.fortran.flow.Access;
import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Cuts out of a region the statements that decide which elements its irregular reads will ask for. */
final class Inspectors {
    /** What must be run, and read, to know one read's subscripts each time that it is reached. */
    private static final class Slice {
        final Set<Stmt> executed = Collections.newSetFromMap(new IdentityHashMap<>());
        final Set<Symbol> variables = new LinkedHashSet<>();
        final Set<Region.Read> reads = new LinkedHashSet<>();
        boolean possible = true;
    }

    private final Program program;
    private final Unit unit;
    private final Stmt root;
    private final IdentityHashMap<Stmt, Region.Share> shares;
    private final List<Stmt> all;
    private final IdentityHashMap<Stmt, Stmt> parents = new IdentityHashMap<>();
    private final Map<Region.Read, Slice> slices = new LinkedHashMap<>();

    Inspectors(Program program, Unit unit, Stmt root, IdentityHashMap<Stmt, Region.Share> shares) {
        this.program = program;
        this.unit = unit;
        this.root = root;
        this.shares = shares;
        this.all = Program.all(List.of(root));
        all.forEach(parent -> parent.bodies().forEach(body -> body.forEach(child -> parents.put(child, parent))));
    }

    /** Takes the read on if it can be inspected, and if nodes differ in what they ask for. */
    void offer(Region.Read read) {
        if (all.stream()
                .anyMatch(statement -> !statement.targets().isEmpty()
                        || statement instanceof Stmt.DoWhile
                        || statement instanceof Stmt.Return
                        || statement instanceof Stmt.Stop)) {
            return;
        }
        Slice slice = new Slice();
        read.element().subscripts().forEach(subscript -> need(slice, read.statement(), subscript));
        boolean personal = all.stream().anyMatch(statement -> {
            Region.Share share = shares.get(statement);
            return share != null && share.dividesLoop() && followsCounter(read, (Stmt.Do) statement);
        });
        reach(slice, read.statement());
        if (slice.possible && personal) {
            slices.put(read, slice);
        }
    }

    /** Whether values flow from the loop's counter into the subscripts. */
    private boolean followsCounter(Region.Read read, Stmt.Do loop) {
        Set<Symbol> following = new HashSet<>(Set.of(loop.control().counter()));
        List<Stmt> inside = Program.all(loop.body());
        int known = 0;
        while (known < following.size()) {
            known = following.size();
            for (Stmt statement : inside) {
                List<Access> accesses = program.effects(unit, statement).accesses();
                if (accesses.stream().anyMatch(access -> access.isRead() && following.contains(access.symbol()))) {
                    accesses.stream().filter(Access::kills).forEach(access -> following.add(access.symbol()));
                }
            }
        }
        return read.element().subscripts().stream()
                .anyMatch(subscript -> Exprs.mentions(subscript, following::contains));
    }

    private void need(Slice slice, Stmt statement, Expr value) {
        slice.possible &= !Exprs.hasCall(value);
        value.walk(part -> {
            Symbol variable = part.variable();
            if (part instanceof Expr.Element element) {
                slice.reads.add(new Region.Read(statement, element));
            }
            if (variable != null
                    && slice.variables.add(variable)
                    && program.written(unit, root).contains(variable)) {
                define(slice, variable);
            }
        });
    }

    private void define(Slice slice, Symbol variable) {
        // The trial run must leave nothing behind that the real one would see.
        slice.possible &= !variable.isArray()
                && !program.liveness(unit).isLiveBefore(root, variable)
                && !CommonArrays.isEquivalenced(unit, variable)
                && shares.values().stream().noneMatch(share -> share.results().contains(variable));
        for (Stmt statement : all) {
            if (program.effects(unit, statement).accesses().stream()
                    .anyMatch(access -> !access.isRead() && access.symbol().equals(variable))) {
                execute(slice, statement);
            }
        }
    }

    private void execute(Slice slice, Stmt statement) {
        if (slice.executed.add(statement)) {
            slice.possible &= !(statement instanceof Stmt.Call);
            statement.expressions().forEach(value -> need(slice, statement, value));
            reach(slice, statement);
        }
    }

    private void reach(Slice slice, Stmt statement) {
        Region.Share share = shares.get(statement);
        if (share != null) {
            Stream.concat(share.guards().stream(), Stream.ofNullable(share.partition()))
                    .forEach(owner -> need(slice, statement, owner.position().toExpr()));
        }
        Stmt parent = parents.get(statement);
        if (parent != null) {
            execute(slice, parent);
        }
    }

    /** The schedules for the reads that were taken on, each after those that it needs. */
    List<Region.Schedule> schedules(boolean coalesce) {
        List<Region.Schedule> schedules = new ArrayList<>();
        Map<Region.Read, Region.Schedule> done = new HashMap<>();
        List<Region.Read> waiting = new ArrayList<>(slices.keySet());
        while (!waiting.isEmpty()) {
            List<Region.Read> ready = waiting.stream()
                    .filter(read -> slice(read).reads.stream().noneMatch(waiting::contains))
                    .toList();
            // A read that leads to itself, as along a chain of pointers, is left to a copy of the whole array.
            waiting.removeAll(ready.isEmpty() ? List.of(waiting.getFirst()) : ready);
            Map<Object, List<Region.Read>> groups = new LinkedHashMap<>();
            ready.forEach(
                    read -> groups.computeIfAbsent(coalesce ? read.element().array() : read, _ -> new ArrayList<>())
                            .add(read));
            for (List<Region.Read> reads : groups.values()) {
                Region.Schedule schedule = schedule(reads, done);
                reads.forEach(read -> done.put(read, schedule));
                schedules.add(schedule);
            }
        }
        return schedules;
    }

    private Slice slice(Region.Read read) {
        return Objects.requireNonNull(slices.get(read));
    }

    private Region.Schedule schedule(List<Region.Read> reads, Map<Region.Read, Region.Schedule> done) {
        Set<Stmt> executed = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<Symbol> inputs = new LinkedHashSet<>();
        List<Region.Schedule> needs = new ArrayList<>();
        for (Region.Read read : reads) {
            executed.addAll(slice(read).executed);
            inputs.addAll(slice(read).variables);
            slice(read).reads.stream()
                    .map(done::get)
                    .filter(Objects::nonNull)
                    .flatMap(earlier -> Stream.concat(earlier.needs().stream(), Stream.of(earlier)))
                    .filter(earlier -> !needs.contains(earlier))
                    .forEachOrdered(needs::add);
        }
        for (Region.Schedule earlier : needs) {
            executed.addAll(earlier.executed());
            inputs.addAll(earlier.inputs());
        }
        inputs.removeAll(program.written(unit, root));
        return new Region.Schedule(reads.getFirst().element().array(), reads, executed, needs, List.copyOf(inputs));
    }
}
