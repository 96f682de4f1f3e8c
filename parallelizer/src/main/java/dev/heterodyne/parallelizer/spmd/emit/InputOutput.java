package dev.heterodyne.parallelizer.spmd.emit;

import dev.heterodyne.parallelizer.fortran.flow.Effects;
import dev.heterodyne.parallelizer.fortran.flow.Exprs;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.flow.SystemRoutine;
import dev.heterodyne.parallelizer.fortran.tree.Algebra;
import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.IoSpecifier;
import dev.heterodyne.parallelizer.fortran.tree.IoVerb;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Shapes;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.spmd.plan.Support;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a statement that deals with the outside: node 0 runs it, and tells the others what it has learnt. */
final class InputOutput {
    private final NodeUnit out;
    private final Program program;
    private final Unit unit;
    private final Stmt statement;
    private final Effects effects;
    private final Calls calls;
    private final Calls.References references;

    InputOutput(NodeUnit out, Program program, Unit unit, Stmt statement, Calls calls, Calls.References references) {
        this.out = out;
        this.program = program;
        this.unit = unit;
        this.statement = statement;
        this.effects = program.effects(unit, statement);
        this.calls = calls;
        this.references = references;
    }

    boolean applies() {
        return statement instanceof Stmt.Io
                || (statement instanceof Stmt.Call call
                        && SystemRoutine.of(program, call.subroutine()) == SystemRoutine.EXTERNAL_STATE);
    }

    private static boolean isInternal(Stmt.Io io) {
        Expr file = io.specifiers().get(IoSpecifier.UNIT);
        return file != null && file.type().isCharacter();
    }

    private boolean isQuiet() {
        return effects.calls().stream().allMatch(calls::isQuiet);
    }

    boolean needsOnlyOnFirstNode(Symbol array) {
        if (!(statement instanceof Stmt.Io io) || isInternal(io) || !isQuiet()) {
            return false;
        }
        // The others follow the list of an input statement, and so need whatever it reads.
        return io.verb() == IoVerb.WRITE
                ? !program.written(unit, io).contains(array)
                : effects.accesses().stream()
                        .noneMatch(access -> access.isRead() && access.symbol().equals(array));
    }

    /**
     * @param onFirstNode the arrays that only node 0 has copies of
     * @param copied all the arrays that copies stand in for
     * @param after what must be done before control goes on
     */
    List<Stmt> write(Set<Symbol> onFirstNode, Set<Symbol> copied, List<Stmt> after) {
        List<Stmt> code = new ArrayList<>();
        List<Stmt> shared = new ArrayList<>();
        if (!(statement instanceof Stmt.Io io)) {
            code.add(Code.when(Code.IS_FIRST_NODE, calls.rewrite(statement, references)));
            statement.expressions().stream()
                    .filter(argument -> argument.variable() != null)
                    .forEach(argument -> share(argument, code));
            code.add(Support.call("SHARED"));
            code.addAll(after);
            return code;
        }
        Expr outcome = io.targets().isEmpty() ? null : out.integer("OUTCOME");
        List<Stmt> jumps = new ArrayList<>();
        List<Stmt> run = run((Stmt.Io) calls.rewrite(io, references), outcome, jumps);
        if (isInternal(io)) {
            code.addAll(run);
        } else {
            code.add(new Stmt.If(io.place(), Code.IS_FIRST_NODE, run, isQuiet() ? List.of() : sideEffects(io)));
            if (outcome != null) {
                share(outcome, shared);
            }
            io.specifiers().forEach((specifier, value) -> {
                if (io.sets(specifier) && !onFirstNode.contains(value.variable())) {
                    share(value, shared);
                }
            });
            if (io.verb() == IoVerb.READ) {
                shareInput(io, outcome, onFirstNode, copied, shared);
            }
            counters(io.items())
                    .filter(counter -> program.liveness(unit).isLiveAfter(io, counter) || outcome != null)
                    .forEach(counter -> share(Code.name(counter), shared));
        }
        if (!shared.isEmpty()) {
            code.addAll(shared);
            code.add(Support.call("SHARED"));
        }
        code.addAll(after);
        code.addAll(jumps);
        return code;
    }

    /** The statement with its jumps put off: they only set the outcome. */
    private List<Stmt> run(Stmt.Io io, @Nullable Expr outcome, List<Stmt> jumps) {
        if (outcome == null) {
            return List.of(io);
        }
        Map<IoSpecifier, Expr> specifiers = new EnumMap<>(io.specifiers());
        List<Stmt> landings = new ArrayList<>();
        int end = out.freshLabel();
        for (IoSpecifier exit : List.of(IoSpecifier.END, IoSpecifier.ERR)) {
            if (specifiers.get(exit) instanceof Expr.LabelReference(int target)) {
                int landing = out.freshLabel();
                Expr value = Expr.of(jumps.size() + 1L);
                specifiers.put(exit, new Expr.LabelReference(landing));
                landings.add(new Stmt.Goto(io.place(), end));
                landings.add(new Stmt.Label(io.place(), landing));
                landings.add(Code.assign(outcome, value));
                jumps.add(Code.when(new Expr.Binary(Operator.EQ, outcome, value), new Stmt.Goto(io.place(), target)));
            }
        }
        landings.addAll(
                0,
                List.of(Code.assign(outcome, Expr.of(0)), new Stmt.Io(io.place(), io.verb(), specifiers, io.items())));
        landings.add(new Stmt.Label(io.place(), end));
        return landings;
    }

    /** The other nodes make the same calls as node 0 does for its output. */
    private List<Stmt> sideEffects(Stmt.Io io) {
        if (io.verb() != IoVerb.WRITE
                || io.specifiers().values().stream().anyMatch(Exprs::hasCall)
                || !io.targets().isEmpty()) {
            throw io.place()
                    .error("only node 0 runs this statement, but every node must make its function calls;"
                            + " move them to a statement before it");
        }
        List<Stmt> code = new ArrayList<>();
        io.items().forEach(item -> evaluate(item, code));
        return code;
    }

    private void evaluate(Expr item, List<Stmt> code) {
        if (!Exprs.hasCall(item)) {
            return;
        }
        if (item instanceof Expr.ImpliedDo loop) {
            List<Stmt> body = new ArrayList<>();
            loop.items().forEach(inner -> evaluate(inner, body));
            code.add(Code.loop(loop.control().map(bound -> calls.rewrite(bound, references)), body));
        } else if (item.rank() > 0) {
            item.children().forEach(part -> evaluate(part, code));
        } else {
            Type type = item.type().isCharacter() ? Type.character(1) : item.type();
            code.add(Code.assign(Code.name(out.declare("UNUSED", type)), calls.rewrite(item, references)));
        }
    }

    private static Stream<Symbol> counters(List<Expr> items) {
        Set<Symbol> counters = new LinkedHashSet<>();
        items.forEach(item -> item.walk(part -> {
            if (part instanceof Expr.ImpliedDo loop) {
                counters.add(loop.control().counter());
            }
        }));
        return counters.stream();
    }

    private static Stream<Expr> targets(List<Expr> items) {
        return items.stream()
                .flatMap(item -> item instanceof Expr.ImpliedDo loop ? targets(loop.items()) : Stream.of(item));
    }

    /** All nodes walk the list again, unless it changes a variable that it has already used. */
    private void shareInput(
            Stmt.Io io, @Nullable Expr outcome, Set<Symbol> onFirstNode, Set<Symbol> copied, List<Stmt> code) {
        List<Expr> items = io.items();
        Set<Symbol> variables = new LinkedHashSet<>();
        targets(items).forEach(target -> variables.add(target.variable()));
        Expr status = io.specifiers().get(IoSpecifier.IOSTAT);
        boolean walkable = IntStream.range(0, items.size()).noneMatch(k -> {
            Set<Symbol> later = counters(items).collect(Collectors.toSet());
            targets(items.subList(k, items.size())).forEach(target -> later.add(target.variable()));
            Stream.ofNullable(status).forEach(value -> later.add(value.variable()));
            return uses(items.get(k), later);
        });
        if (!walkable) {
            variables.stream()
                    .filter(variable -> !onFirstNode.contains(variable))
                    .forEach(variable -> {
                        if (variable.isArray() && (variable.isDummy() || copied.contains(variable))) {
                            throw io.place()
                                    .error("this list changes a variable after using it to choose elements of "
                                            + variable);
                        }
                        share(Code.name(variable), code);
                    });
            return;
        }
        List<Stmt> walk = new ArrayList<>();
        items.forEach(item -> walk(item, onFirstNode, walk));
        Expr failure = outcome != null ? outcome : status;
        if (failure == null || items.stream().noneMatch(item -> uses(item, variables))) {
            code.addAll(walk);
            return;
        }
        // After a failure, what steers the walk may be anything.
        List<Stmt> scalars = new ArrayList<>();
        variables.stream().filter(variable -> !variable.isArray()).forEach(scalar -> share(Code.name(scalar), scalars));
        code.add(new Stmt.If(
                io.place(),
                new Expr.Binary(Operator.EQ, calls.rewrite(failure, references), Expr.of(0)),
                walk,
                scalars));
    }

    /** Whether the variables decide where an item's values go. */
    private static boolean uses(Expr item, Set<Symbol> variables) {
        if (item instanceof Expr.ImpliedDo loop) {
            Set<Symbol> others = new HashSet<>(variables);
            others.remove(loop.control().counter());
            return loop.control().expressions().stream().anyMatch(bound -> Exprs.mentions(bound, variables::contains))
                    || loop.items().stream().anyMatch(inner -> uses(inner, others));
        }
        if (item instanceof Expr.Substring part) {
            return uses(part.string(), variables)
                    || part.children().stream().skip(1).anyMatch(end -> Exprs.mentions(end, variables::contains));
        }
        return item.children().stream().anyMatch(subscript -> Exprs.mentions(subscript, variables::contains));
    }

    private void walk(Expr item, Set<Symbol> onFirstNode, List<Stmt> code) {
        if (item instanceof Expr.ImpliedDo(List<Expr> items, Control control)) {
            // Node 0 keeps the value at which its counter stopped.
            Symbol counter = out.declare(
                    control.counter().name() + "_AGAIN", control.counter().type());
            List<Stmt> body = new ArrayList<>();
            for (Expr inner : items) {
                walk(
                        inner.rewrite(part -> part.equals(Code.name(control.counter())) ? Code.name(counter) : part),
                        onFirstNode,
                        body);
            }
            if (!body.isEmpty()) {
                Control bounds = control.map(bound -> calls.rewrite(bound, references));
                code.add(Code.loop(new Control(counter, bounds.first(), bounds.last(), bounds.step()), body));
            }
        } else if (!onFirstNode.contains(item.variable())) {
            share(item, code);
        }
    }

    private void share(Expr variable, List<Stmt> code) {
        List<Control> loops = new ArrayList<>();
        List<Expr> positions = new ArrayList<>();
        for (Expr extent : Shapes.extents(variable, statement.place())) {
            Symbol counter = out.declare("I_SHARED", Type.INTEGER);
            loops.add(new Control(counter, Expr.of(1), calls.rewrite(extent, references)));
            positions.add(Algebra.minus(Code.name(counter), Expr.of(1)));
        }
        Expr element = calls.rewrite(Shapes.element(variable, positions), references);
        Stmt share = element.type().isCharacter() ? Support.call("SHARE_TEXT", element) : Code.typed("SHARE", element);
        for (Control loop : loops) {
            share = Code.loop(loop, List.of(share));
        }
        code.add(share);
    }
}
