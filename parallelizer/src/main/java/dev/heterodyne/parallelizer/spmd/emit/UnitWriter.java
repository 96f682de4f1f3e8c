package dev.heterodyne.parallelizer.spmd.emit;

import dev.heterodyne.parallelizer.fortran.flow.Effects;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.flow.SystemRoutine;
import dev.heterodyne.parallelizer.fortran.tree.Algebra;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Signature;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Storage;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.plan.Instance;
import dev.heterodyne.parallelizer.spmd.plan.Region;
import dev.heterodyne.parallelizer.spmd.plan.Step;
import dev.heterodyne.parallelizer.spmd.plan.Support;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the statements of one instance. */
final class UnitWriter {
    /** Code, with the schedules that it uses. */
    private record Written(List<Stmt> code, Set<Reuse> reuses) {}

    private final NodeProgram whole;
    private final Program program;
    private final Instance instance;
    private final Unit unit;
    private final NodeUnit out;
    private final Parts parts;

    /** The copies that stand in for arrays at the statement being written. */
    private final Map<Symbol, Symbol> copies = new HashMap<>();

    UnitWriter(NodeProgram whole, Instance instance, NodeUnit out) {
        this.whole = whole;
        this.program = whole.plan().program();
        this.instance = instance;
        this.unit = instance.unit();
        this.out = out;
        this.parts = new Parts(out, instance);
    }

    /** Returns the schedules that a call uses. */
    Set<Reuse> write() {
        List<Symbol> dummies = new ArrayList<>(unit.signature().dummies());
        instance.inherited().forEach((array, layout) -> {
            if (!array.isDummy()) {
                dummies.add(parts.storage(array, layout));
            }
        });
        out.unit().setSignature(new Signature(out.unit().name(), dummies));
        List<Stmt> body = new ArrayList<>();
        if (unit.kind() == Unit.Kind.PROGRAM) {
            body.add(Support.call("START"));
        }
        body.addAll(parts.enter());
        Set<Symbol> changed = program.written(unit, unit.body());
        Predicate<Symbol> unknownToCaller = variable -> unit.kind() != Unit.Kind.SUBROUTINE
                || changed.contains(variable)
                || !(variable.isDummy() || program.commonSlot(unit, variable) != null);
        Set<Reuse> reuses = new LinkedHashSet<>();
        body.addAll(blocks(List.of(instance.steps()), unknownToCaller, unit.kind() == Unit.Kind.SUBROUTINE, reuses)
                .getFirst());
        Stmt last = unit.body().isEmpty() ? null : unit.body().getLast();
        if (!(last instanceof Stmt.Return) && !(last instanceof Stmt.Stop stop && !stop.pause())) {
            body.addAll(leave());
        }
        out.unit().setBody(body);
        return reuses;
    }

    private List<Stmt> leave() {
        List<Stmt> code = new ArrayList<>(parts.leave());
        String name = out.unit().name();
        if (unit.kind() == Unit.Kind.PROGRAM) {
            code.add(Support.call("FINISH"));
        } else if (unit.kind() == Unit.Kind.FUNCTION && !name.equals(unit.name())) {
            Symbol result = unit.symbol(unit.name());
            code.add(Code.assign(Code.name(out.redeclare(name, result.type())), Code.name(result)));
        }
        return code;
    }

    /** A statement that every node reaches, with what must come before it if it ends the unit or the program. */
    List<Stmt> ending(Stmt statement) {
        List<Stmt> code = new ArrayList<>();
        if (statement instanceof Stmt.Return) {
            code.addAll(leave());
        } else if (statement instanceof Stmt.Stop stop) {
            if (stop.pause()) {
                throw stop.place().error("PAUSE cannot be used in a node program");
            }
            code.add(Support.call("FINISH"));
            if (stop.code() != null) {
                code.add(Code.when(Code.IS_OTHER_NODE, new Stmt.Stop(stop.place(), null, false)));
            }
        } else if (statement instanceof Stmt.Call call
                && SystemRoutine.of(program, call.subroutine()) == SystemRoutine.ENDING) {
            code.add(Support.call("FINISH"));
        }
        code.add(statement);
        return code;
    }

    /** The bodies of one statement, or of the unit. Schedules that must be made afresh within them are cleared here. */
    private List<List<Stmt>> blocks(List<List<Step>> bodies, Predicate<Symbol> changed, boolean lift, Set<Reuse> left) {
        List<List<Written>> written = bodies.stream().map(this::steps).toList();
        List<Reuse> all = new ArrayList<>(left);
        written.forEach(body -> body.forEach(step -> all.addAll(step.reuses())));
        boolean steady = lift
                && bodies.stream()
                        .flatMap(Step::all)
                        .noneMatch(step -> step instanceof Step.Define define
                                && !define.axes().isEmpty());
        List<List<Stmt>> blocks = new ArrayList<>();
        for (List<Written> body : written) {
            List<Stmt> code = new ArrayList<>();
            for (Written step : body) {
                for (Reuse reuse : step.reuses()) {
                    boolean holds = steady && reuse.holdsThrough(all, changed);
                    code.addAll(holds ? List.of() : reuse.clear());
                    left.add(holds ? reuse : reuse.settled());
                }
                code.addAll(step.code());
            }
            blocks.add(code);
        }
        return blocks;
    }

    private List<Written> steps(List<Step> steps) {
        List<Written> written = new ArrayList<>();
        int next = 0;
        while (next < steps.size()) {
            List<Step> three = steps.subList(next, Math.min(steps.size(), next + 3));
            written.add(step(steps.get(next++)));
            if (whole.options().libraries() && ParallelFile.matches(three)) {
                written.add(step(three.getLast()));
                written.add(new Written(ParallelFile.transfer(three, parts, out.tables()), Set.of()));
                next += 2;
            }
        }
        return written;
    }

    private Written step(Step step) {
        Calls calls = new Calls(whole, unit, parts, step);
        Stmt statement = step.statement();
        Set<Reuse> reuses = new LinkedHashSet<>();
        List<Stmt> code = new ArrayList<>();
        switch (step) {
            case Step.Define define -> code.addAll(parts.redefine(define.axes()));
            case Region region -> {
                code.addAll(parts.use(step.layouts(), program.written(unit, statement)::contains));
                code.addAll(new RegionWriter(this, out, region, calls, whole.options(), reuses).write());
            }
            case Step.Replicated replicated -> code.addAll(replicated(replicated, calls, reuses));
        }
        return new Written(code, reuses);
    }

    Program program() {
        return program;
    }

    Unit unit() {
        return unit;
    }

    private List<Stmt> replicated(Step.Replicated step, Calls calls, Set<Reuse> reuses) {
        Stmt statement = step.statement();
        Effects effects = program.effects(unit, statement);
        step.callees()
                .forEach((call, callee) ->
                        whole.reuses(callee).forEach(reuse -> reuses.add(inCaller(reuse, call, callee))));
        List<Stmt> before = new ArrayList<>(parts.use(step.layouts(), array -> changes(step, effects, array)));
        List<Stmt> after = new ArrayList<>();
        Map<Expr, Expr> elements = new HashMap<>();
        Calls.References references = (reference, inner) ->
                elements.containsKey(reference) ? elements.get(reference) : copied(reference, inner);
        InputOutput io = new InputOutput(out, program, unit, statement, calls, references);
        Set<Symbol> onFirstNode = new HashSet<>();
        Map<Symbol, Symbol> own = new HashMap<>();
        for (Step.Copy copy : step.copies()) {
            Symbol array = copy.array();
            Expr number = out.tables().number(calls.layout(array));
            Stmt select = out.select(calls.layout(array), copy.box(), bound -> calls.rewrite(bound, references));
            before.add(select);
            if (copy.element() != null) {
                Expr value = Code.name(out.declare(array.name() + "_AT", array.type()));
                before.add(Code.typed("ELEMENT", calls.part(array), number, value));
                elements.put(copy.element(), value);
                continue;
            }
            boolean left = (Program.escapes(statement) && !(statement instanceof Stmt.Io))
                    || (statement instanceof Stmt.DoWhile && !step.spansBodies());
            List<Stmt> release = new ArrayList<>();
            Symbol stand = out.copyOf(array, left, before, release);
            boolean alone = io.needsOnlyOnFirstNode(array);
            before.add(Code.typed(alone ? "COLLECT" : "GATHER", calls.part(array), number, Code.name(stand)));
            if (copy.written()) {
                after.add(select);
                after.add(Code.typed(alone ? "SCATTER" : "KEEP", calls.part(array), number, Code.name(stand)));
            }
            after.addAll(release);
            own.put(array, stand);
            if (alone) {
                onFirstNode.add(array);
            }
        }
        copies.putAll(own);
        if (io.applies()) {
            before.addAll(io.write(onFirstNode, copies.keySet(), after));
            copies.keySet().removeAll(own.keySet());
            return before;
        }
        Stmt rewritten = calls.rewrite(statement, references);
        if (!step.spansBodies()) {
            copies.keySet().removeAll(own.keySet());
        }
        Iterator<List<Stmt>> bodies = blocks(step.bodies(), program.written(unit, statement)::contains, true, reuses)
                .iterator();
        copies.keySet().removeAll(own.keySet());
        rewritten = rewritten.mapBodies(_ -> bodies.next());
        if (rewritten instanceof Stmt.DoWhile loop && !step.spansBodies() && !before.isEmpty()) {
            int end = out.freshLabel();
            before.add(Code.when(Code.not(loop.condition()), new Stmt.Goto(loop.place(), end)));
            before.addAll(loop.body());
            return List.of(new Stmt.DoWhile(loop.place(), Code.TRUE, before), new Stmt.Label(loop.place(), end));
        }
        before.addAll(ending(rewritten));
        before.addAll(after);
        return before;
    }

    private boolean changes(Step.Replicated step, Effects effects, Symbol array) {
        Storage.Slot slot = whole.plan().commons().slot(array);
        return step.copies().stream()
                        .anyMatch(copy -> copy.written() && copy.array().equals(array))
                || effects.accesses().stream()
                        .anyMatch(access -> !access.isRead() && access.symbol().equals(array))
                || (slot != null && Program.overlaps(effects.commonWrites(), slot));
    }

    /** What stands for a reference to an array that has a copy here, and null for any other. */
    @Nullable
    Expr copied(Expr reference, UnaryOperator<Expr> inner) {
        Symbol array = Objects.requireNonNull(reference.variable());
        Symbol copy = copies.get(array);
        if (copy == null) {
            return null;
        }
        List<Expr> subscripts =
                new ArrayList<>(reference.children().stream().map(inner).toList());
        if (reference instanceof Expr.Element) {
            return new Expr.Element(copy, subscripts);
        }
        // The copy is of the caller's array, which may be longer than the dummy.
        Expr end = array.isDummy() ? array.dimensions().getLast().upper() : null;
        if (subscripts.isEmpty()) {
            if (end == null || Algebra.is(end, 1)) {
                return Code.name(copy);
            }
            subscripts.addAll(Collections.nCopies(array.rank(), new Expr.Range(null, null, null)));
        }
        if (subscripts.getLast() instanceof Expr.Range range && range.last() == null) {
            subscripts.set(array.rank() - 1, new Expr.Range(range.first(), end, range.step()));
        }
        return new Expr.Section(copy, subscripts);
    }

    private Reuse inCaller(Reuse reuse, Effects.Invocation call, Instance callee) {
        List<Expr> inputs = reuse.inputs();
        if (inputs == null) {
            return reuse;
        }
        List<Symbol> dummies = callee.unit().signature().dummies();
        UnaryOperator<Expr> outside = input -> input.rewrite(part -> {
            Symbol variable = part instanceof Expr.Substring ? null : part.variable();
            if (variable == null) {
                return part;
            }
            Expr outer =
                    variable.isDummy() ? call.arguments().get(dummies.indexOf(variable)) : common(callee, variable);
            // Only the names matter, so an element becomes a list of its array and its subscripts.
            return new Expr.ArrayConstructor(
                    Stream.concat(Stream.of(outer), part.children().stream()).toList());
        });
        return new Reuse(reuse.flag(), inputs.stream().map(outside).toList());
    }

    /** This unit's name for a callee's COMMON variable; without one, a call, which is never taken to be steady. */
    private Expr common(Instance callee, Symbol variable) {
        Storage.Slot slot = program.commonSlot(callee.unit(), variable);
        return program.storage(unit).slots().entrySet().stream()
                .filter(own -> own.getValue().equals(slot))
                .map(own -> Code.name(own.getKey()))
                .findFirst()
                .orElse(new Expr.FunctionCall(variable, List.of()));
    }
}
