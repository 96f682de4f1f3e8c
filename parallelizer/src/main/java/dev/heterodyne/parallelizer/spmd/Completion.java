package dev.heterodyne.parallelizer.spmd;

import dev.heterodyne.parallelizer.fortran.flow.Effects;
import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Place;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes a whole program of part of one, so that distributions can be chosen for it. The result is only ever costed:
 * a directive cannot change what the part computes.
 */
final class Completion {
    private Completion() {}

    /** The units, followed by those that they lack. */
    static List<Unit> of(List<Unit> units) {
        Program program = new Program(units);
        Map<String, Unit> missing = new LinkedHashMap<>();
        Set<String> called = new HashSet<>();
        for (Unit unit : units) {
            for (Stmt statement : Program.all(unit.body())) {
                for (Effects.Invocation call : program.effects(unit, statement).calls()) {
                    Stream.concat(Stream.of(call.procedure()), procedures(call.arguments()))
                            .forEach(procedure -> {
                                called.add(procedure.name());
                                if (!procedure.isDummy() && program.callee(procedure) == null) {
                                    missing.computeIfAbsent(procedure.name(), Completion::opaque);
                                }
                            });
                }
            }
        }
        List<Unit> whole = new ArrayList<>(units);
        whole.addAll(missing.values());
        if (program.main().isEmpty()) {
            whole.add(driver(units.stream()
                    .filter(unit -> unit.kind() == Unit.Kind.SUBROUTINE && !called.contains(unit.name()))
                    .toList()));
        }
        return whole;
    }

    private static Stream<Symbol> procedures(List<Expr> arguments) {
        return arguments.stream()
                .flatMap(argument -> argument instanceof Expr.Name(Symbol name) ? Stream.of(name) : Stream.empty())
                .filter(name -> name.kind() == Symbol.Kind.EXTERNAL);
    }

    /** It has no dummies, so a call with arguments is one of which nothing is known. */
    private static Unit opaque(String name) {
        return new Unit(Place.NOWHERE, Unit.Kind.SUBROUTINE, name);
    }

    private static Unit driver(List<Unit> subroutines) {
        Unit main = new Unit(Place.NOWHERE, Unit.Kind.PROGRAM, "");
        for (Unit subroutine : subroutines) {
            List<Expr> arguments = subroutine.signature().dummies().stream()
                    .<Expr>map(dummy -> new Expr.Name(main.declare("ARGUMENT", Symbol.Kind.VARIABLE, dummy.type())))
                    .toList();
            main.body()
                    .add(new Stmt.Call(
                            Place.NOWHERE,
                            main.declare(subroutine.name(), Symbol.Kind.EXTERNAL, Type.NONE),
                            arguments));
        }
        return main;
    }
}
