package dev.heterodyne.parallelizer.fortran.flow;

import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.IoVerb;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Storage;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the effects of one statement. */
final class EffectFinder {
    private final Program program;
    private final Unit unit;
    private final List<Access> accesses = new ArrayList<>();
    private final List<Effects.Invocation> calls = new ArrayList<>();
    private final Set<Storage.Slot> commonReads = new LinkedHashSet<>();
    private final Set<Storage.Slot> commonWrites = new LinkedHashSet<>();
    private final List<Control> impliedLoops = new ArrayList<>();
    private @Nullable String obstacle;
    private @Nullable Symbol statementFunction;

    EffectFinder(Program program, Unit unit) {
        this.program = program;
        this.unit = unit;
    }

    Effects of(Stmt statement) {
        switch (statement) {
            case Stmt.Assignment assignment -> {
                read(assignment.value());
                touch(assignment.target(), Access.Mode.WRITE, true);
            }
            case Stmt.Do loop -> {
                loop.expressions().forEach(this::read);
                touch(new Expr.Name(loop.control().counter()), Access.Mode.WRITE, true);
            }
            case Stmt.Forall forall -> {
                forall.expressions().forEach(this::read);
                // The indices keep their values outside, but vary inside.
                forall.indices().forEach(index -> hidden(index.counter(), false));
            }
            case Stmt.AssignLabel assign -> {
                touch(new Expr.Name(assign.variable()), Access.Mode.WRITE, true);
                obstacle = "assigns a label";
            }
            case Stmt.AssignedGoto jump -> read(new Expr.Name(jump.variable()));
            case Stmt.Call call -> call(call.subroutine(), call.arguments());
            case Stmt.Io io -> transfer(io);
            case Stmt.Stop _ -> obstacle = "may stop the program";
            default -> statement.expressions().forEach(this::read);
        }
        return new Effects(accesses, calls, commonReads, commonWrites, obstacle);
    }

    Effects of(Expr value) {
        read(value);
        return new Effects(accesses, calls, commonReads, commonWrites, obstacle);
    }

    private void transfer(Stmt.Io io) {
        io.specifiers().forEach((specifier, value) -> {
            if (io.sets(specifier)) {
                touch(value, Access.Mode.MAY_WRITE, true);
            } else {
                read(value);
            }
        });
        io.items().forEach(item -> item(item, io.verb() == IoVerb.READ));
        obstacle = "does I/O";
    }

    /** Input may leave an item as it was, as after a slash or at the end of the file. */
    private void item(Expr item, boolean input) {
        if (item instanceof Expr.ImpliedDo loop) {
            loop.control().expressions().forEach(this::read);
            boolean certain = impliedLoops.isEmpty() && !input;
            touch(new Expr.Name(loop.control().counter()), certain ? Access.Mode.WRITE : Access.Mode.MAY_WRITE, true);
            impliedLoops.add(loop.control());
            loop.items().forEach(inner -> item(inner, input));
            impliedLoops.removeLast();
        } else if (input) {
            touch(item, Access.Mode.MAY_WRITE, true);
        } else {
            read(item);
        }
    }

    private void read(Expr value) {
        if (value.variable() != null) {
            touch(value, Access.Mode.READ, true);
        } else if (value instanceof Expr.FunctionCall call) {
            if (call.function().kind() == Symbol.Kind.STATEMENT_FUNCTION) {
                call.arguments().forEach(this::read);
                Symbol outer = statementFunction;
                statementFunction = call.function();
                read(call.function().value());
                statementFunction = outer;
            } else {
                call(call.function(), call.arguments());
            }
        } else {
            value.children().forEach(this::read);
        }
    }

    private void touch(Expr reference, Access.Mode mode, boolean alone) {
        if (reference instanceof Expr.Substring substring) {
            substring.children().stream().skip(1).forEach(this::read);
            touch(substring.string(), mode == Access.Mode.WRITE ? Access.Mode.MAY_WRITE : mode, alone);
            return;
        }
        reference.children().forEach(this::read);
        Symbol symbol = reference.variable();
        if (symbol == null
                || (statementFunction != null && statementFunction.parameters().contains(symbol))
                || (mode == Access.Mode.READ
                        && impliedLoops.stream().anyMatch(loop -> loop.counter().equals(symbol)))) {
            return;
        }
        boolean single = !symbol.isArray() || (alone && reference.rank() == 0);
        accesses.add(new Access(
                symbol, mode, statementFunction != null ? null : reference, single, List.copyOf(impliedLoops)));
        if (!unit.equivalences().isEmpty()) {
            Storage storage = program.storage(unit);
            for (Symbol other : storage.slots().keySet()) {
                if (!other.equals(symbol) && storage.overlap(symbol, other)) {
                    hidden(other, mode == Access.Mode.READ);
                }
            }
        }
    }

    private void hidden(Symbol symbol, boolean read) {
        accesses.add(new Access(
                symbol, read ? Access.Mode.READ : Access.Mode.MAY_WRITE, null, !symbol.isArray(), List.of()));
    }

    private void call(Symbol procedure, List<Expr> arguments) {
        calls.add(new Effects.Invocation(procedure, arguments));
        Unit callee = program.callee(procedure);
        Summary summary = callee == null ? null : program.summary(callee);
        List<Symbol> dummies = callee == null
                ? List.of()
                : callee.signatures().stream()
                        .filter(entry -> entry.name().equals(procedure.name()))
                        .findFirst()
                        .orElseThrow()
                        .dummies();
        if (summary == null || dummies.size() != arguments.size()) {
            unknownCall(procedure, arguments);
            return;
        }
        for (int i = 0; i < arguments.size(); i++) {
            Expr argument = arguments.get(i);
            Symbol dummy = dummies.get(i);
            if (argument.variable() == null) {
                read(argument);
                continue;
            }
            boolean alone =
                    !dummy.isArray() && dummy.type().bytes() <= argument.type().bytes();
            boolean always = summary.defined().contains(dummy) && dummy.type().equals(argument.type());
            // An argument that is not used still has to exist, so it counts as read.
            if (summary.read().contains(dummy) || !summary.written().contains(dummy)) {
                touch(argument, Access.Mode.READ, alone);
            }
            if (summary.written().contains(dummy)) {
                // A function need not be evaluated, so only a subroutine is sure to assign.
                boolean certain = always && procedure.type().equals(Type.NONE);
                touch(argument, certain ? Access.Mode.WRITE : Access.Mode.MAY_WRITE, alone);
            }
        }
        common(summary.commonReads(), summary.commonWrites());
        if (summary.obstacle() != null) {
            obstacle = summary.obstacle().startsWith("calls ")
                    ? summary.obstacle()
                    : "calls " + procedure + ", which " + summary.obstacle();
        }
    }

    private void unknownCall(Symbol procedure, List<Expr> arguments) {
        for (Expr argument : arguments) {
            if (argument.variable() == null) {
                read(argument);
            } else {
                touch(argument, Access.Mode.READ, false);
                touch(argument, Access.Mode.MAY_WRITE, false);
            }
        }
        if (!SystemRoutine.isOne(program, procedure)) {
            Set<Storage.Slot> everything = new LinkedHashSet<>();
            for (Unit other : program.units()) {
                other.commons()
                        .keySet()
                        .forEach(name -> everything.add(new Storage.Slot(new Storage.Block(name, true), 0, 1L << 60)));
            }
            common(everything, everything);
        }
        obstacle = "calls " + procedure + ", whose effects are not known";
    }

    private void common(Set<Storage.Slot> reads, Set<Storage.Slot> writes) {
        commonReads.addAll(reads);
        commonWrites.addAll(writes);
        program.storage(unit).slots().forEach((symbol, slot) -> {
            if (Program.overlaps(reads, slot)) {
                hidden(symbol, true);
            }
            if (Program.overlaps(writes, slot)) {
                hidden(symbol, false);
            }
        });
    }
}
