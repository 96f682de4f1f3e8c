package dev.heterodyne.parallelizer.fortran.flow;

import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Storage;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import dev.heterodyne.parallelizer.loop.Expr;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Procedure;
import dev.heterodyne.parallelizer.loop.Site;
import dev.heterodyne.parallelizer.loop.Stmt.Assign;
import dev.heterodyne.parallelizer.loop.Stmt.Goto;
import dev.heterodyne.parallelizer.loop.Stmt.If;
import dev.heterodyne.parallelizer.loop.Stmt.Label;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Stmt.Opaque;
import dev.heterodyne.parallelizer.loop.Stmt.While;
import dev.heterodyne.parallelizer.loop.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Turns a unit's statements into the loop representation. Each site holds the statement that it came from. */
final class LoopTranslator {
    private static final int DEEPEST_INLINING = 3;

    private final Program program;
    private final Unit unit;
    private final ValueTranslator values;
    private final IdentityHashMap<Stmt, Site> loops = new IdentityHashMap<>();
    private List<dev.heterodyne.parallelizer.loop.Stmt> out = new ArrayList<>();

    /** The unit's own statement that is being translated, which stays the call while a callee is inlined. */
    private Stmt current = new Stmt.Comment(Place.NOWHERE, "");

    private String labelPrefix = "";
    private int inlined;
    private int depth;
    private int loopDepth;

    LoopTranslator(Program program, Unit unit) {
        this.program = program;
        this.unit = unit;
        this.values = new ValueTranslator(program, unit, effects -> opaque("a function call", effects));
    }

    ValueTranslator values() {
        return values;
    }

    IdentityHashMap<Stmt, Site> loops() {
        return loops;
    }

    Procedure translate() {
        unit.signatures().stream().skip(1).forEach(entry -> mayJump(entry.name()));
        unit.body().forEach(this::statement);
        return new Procedure(unit.name(), Procedure.Language.FORTRAN, out);
    }

    private List<dev.heterodyne.parallelizer.loop.Stmt> block(List<Stmt> statements, Runnable ending) {
        var outer = out;
        Stmt around = current;
        var inner = new ArrayList<dev.heterodyne.parallelizer.loop.Stmt>();
        out = inner;
        statements.forEach(this::statement);
        current = around;
        ending.run();
        out = outer;
        return inner;
    }

    private List<dev.heterodyne.parallelizer.loop.Stmt> loopBody(List<Stmt> statements, Runnable ending) {
        loopDepth++;
        var body = block(statements, ending);
        loopDepth--;
        return body;
    }

    private Site site() {
        return new Site(current.place().line(), current);
    }

    private Site loopSite(Stmt loop) {
        Site site = site();
        loops.put(loop, site);
        return site;
    }

    private void statement(Stmt statement) {
        current = depth == 0 ? statement : current;
        switch (statement) {
            case Stmt.Assignment assignment
            when values.isScalar(assignment.target()) -> {
                Expr value =
                        values.converted(assignment.value(), assignment.target().type());
                out.add(new Assign(site(), values.reference(assignment.target()), value));
            }
            case Stmt.Do loop -> counted(loop);
            case Stmt.DoWhile loop -> {
                Expr condition = values.of(loop.condition());
                var body = loopBody(loop.body(), () -> values.of(loop.condition()));
                out.add(new While(loopSite(loop), condition, body));
            }
            case Stmt.Forall forall ->
                Stmt.walk(List.of(forall), inner -> opaque("a FORALL", program.effects(unit, inner)));
            case Stmt.If choice -> {
                Expr condition = values.of(choice.condition());
                var then = block(choice.then(), () -> {});
                var otherwise = block(choice.otherwise(), () -> {});
                out.add(new If(site(), condition, then, otherwise));
            }
            case Stmt.Label label -> out.add(new Label(site(), labelPrefix + label.label()));
            case Stmt.Entry entry -> out.add(new Label(site(), entry.signature().name()));
            case Stmt.Comment _, Stmt.Remap _ -> {}
            case Stmt.Call call when loopDepth > 0 && inline(call) -> {}
            default -> other(statement);
        }
    }

    private void counted(Stmt.Do loop) {
        Control control = loop.control();
        if (!control.counter().type().isInteger()) {
            Effects header = program.effects(unit, loop);
            opaque("the DO", header);
            var body = loopBody(
                    loop.body(),
                    () -> opaque(
                            "the DO",
                            new Effects(header.accesses(), List.of(), Set.of(), Set.of(), "has a real counter")));
            out.add(new While(loopSite(loop), new Expr.Unknown(Type.BOOL), body));
            return;
        }
        List<Expr> bounds = control.expressions().stream()
                .map(bound -> values.converted(bound, control.counter().type()))
                .toList();
        var body = loopBody(loop.body(), () -> {});
        out.add(new Loop(
                loopSite(loop), values.variable(control.counter()), bounds.get(0), bounds.get(1), bounds.get(2), body));
    }

    private boolean inline(Stmt.Call call) {
        List<Stmt> body = depth < DEEPEST_INLINING ? Inliner.inline(program, unit, call) : null;
        if (body == null) {
            return false;
        }
        String outer = labelPrefix;
        labelPrefix = call.subroutine() + "." + ++inlined + ".";
        depth++;
        // A last RETURN would be a jump that gains nothing and hinders the analysis.
        List<Stmt> code =
                body.stream().filter(inner -> !(inner instanceof Stmt.Comment)).toList();
        code = !code.isEmpty() && code.getLast() instanceof Stmt.Return ? code.subList(0, code.size() - 1) : code;
        code.forEach(this::statement);
        if (Program.all(code).stream().anyMatch(Stmt.Return.class::isInstance)) {
            out.add(new Label(site(), labelPrefix + "RETURN"));
        }
        depth--;
        labelPrefix = outer;
        return true;
    }

    private void other(Stmt statement) {
        opaque(
                statement instanceof Stmt.Call call ? "the call of " + call.subroutine() : "the statement",
                program.effects(unit, statement));
        List<String> targets = statement.targets().stream()
                .distinct()
                .map(label -> labelPrefix + label)
                .collect(Collectors.toCollection(ArrayList::new));
        if (Program.fallsThrough(statement)) {
            targets.forEach(this::mayJump);
            return;
        }
        String last = targets.isEmpty() ? labelPrefix + "RETURN" : targets.removeLast();
        targets.forEach(this::mayJump);
        out.add(new Goto(site(), last));
    }

    private void mayJump(String label) {
        out.add(new If(site(), new Expr.Unknown(Type.BOOL), List.of(new Goto(site(), label)), List.of()));
    }

    private void opaque(String what, Effects effects) {
        List<Ref> reads = new ArrayList<>();
        List<Ref> writes = new ArrayList<>();
        List<Ref> killed = new ArrayList<>();
        Set<Symbol> changed = effects.accesses().stream()
                .filter(access -> !access.isRead())
                .map(Access::symbol)
                .collect(Collectors.toSet());
        for (Access access : effects.accesses()) {
            (access.isRead() ? reads : access.kills() ? killed : writes)
                    .add(values.reference(effects, access, changed));
        }
        String obstacle = effects.obstacle();
        if (obstacle == null && !effects.commonWrites().stream().allMatch(this::isDeclared)) {
            obstacle = "changes COMMON storage that is not declared here";
        }
        if (obstacle != null || !reads.isEmpty() || !writes.isEmpty()) {
            out.add(new Opaque(site(), what, reads, writes, obstacle));
        }
        killed.forEach(scalar -> out.add(new Assign(site(), scalar, new Expr.Unknown(scalar.type()))));
    }

    private boolean isDeclared(Storage.Slot slot) {
        return program.storage(unit).slots().containsValue(slot);
    }
}
