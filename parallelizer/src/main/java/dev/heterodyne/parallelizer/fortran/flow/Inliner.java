package dev.heterodyne.parallelizer.fortran.flow;

import dev.heterodyne.parallelizer.fortran.tree.Constants;
import dev.heterodyne.parallelizer.fortran.tree.Dimension;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a small subroutine's statements in the place of a call, so that the analysis sees which elements it touches. */
final class Inliner {
    private static final int MOST_STATEMENTS = 40;

    private final Program program;
    private final Unit caller;
    private final Unit callee;
    private final Map<Symbol, Expr> actuals = new HashMap<>();

    private Inliner(Program program, Unit caller, Unit callee) {
        this.program = program;
        this.caller = caller;
        this.callee = callee;
    }

    /** The callee's body in the caller's terms, or null if that would not say exactly what the call does. */
    static @Nullable List<Stmt> inline(Program program, Unit caller, Stmt.Call call) {
        Unit callee = program.callee(call.subroutine());
        return callee == null ? null : new Inliner(program, caller, callee).inline(call);
    }

    private @Nullable List<Stmt> inline(Stmt.Call call) {
        Effects effects = program.effects(caller, call);
        List<Symbol> dummies = callee.signature().dummies();
        List<Stmt> all = Program.all(callee.body());
        if (effects.obstacle() != null
                || effects.calls().size() > 1
                || !call.targets().isEmpty()
                || callee.signatures().size() > 1
                || !program.storage(callee).slots().isEmpty()
                || all.size() > MOST_STATEMENTS
                || !all.stream().allMatch(Inliner::isPlain)
                || callee.symbols().values().stream().anyMatch(name -> name.kind() == Symbol.Kind.STATEMENT_FUNCTION)) {
            return null;
        }
        Set<Symbol> changed = program.written(caller, call);
        for (int i = 0; i < dummies.size(); i++) {
            Expr actual = call.arguments().get(i);
            List<Expr> evaluated = actual.variable() == null ? List.of(actual) : actual.children();
            if (!actual.type().equals(dummies.get(i).type())
                    || actual.type().isCharacter()
                    || evaluated.stream().anyMatch(part -> Exprs.mentions(part, changed::contains))) {
                return null;
            }
            actuals.put(dummies.get(i), actual);
        }
        return dummies.stream().allMatch(this::conforms) ? substitute(callee.body()) : null;
    }

    private static boolean isPlain(Stmt statement) {
        return switch (statement) {
            case Stmt.Assignment assignment ->
                assignment.target().rank() + assignment.value().rank() == 0;
            case Stmt.Do loop -> !loop.control().counter().isDummy();
            case Stmt.Forall _, Stmt.AssignedGoto _ -> false;
            default -> true;
        };
    }

    private boolean conforms(Symbol dummy) {
        Expr actual = Objects.requireNonNull(actuals.get(dummy));
        Symbol array = actual.variable();
        if (!dummy.isArray()) {
            return actual.rank() == 0;
        }
        if (array == null || actual instanceof Expr.Section || array.rank() < dummy.rank()) {
            return false;
        }
        Set<Symbol> changed = program.written(caller, caller.body());
        // Every dimension that has another after it in the actual must be walked whole, and no further.
        for (int d = 0; d < Math.min(dummy.rank(), array.rank() - 1); d++) {
            Dimension own = dummy.dimensions().get(d);
            Dimension outer = array.dimensions().get(d);
            Expr upper = own.upper();
            Expr outerUpper = outer.upper();
            if (upper == null
                    || outerUpper == null
                    || Exprs.mentions(outerUpper, changed::contains)
                    || Exprs.mentions(outer.lower(), changed::contains)
                    || !Linear.of(substitute(upper))
                            .minus(Linear.of(substitute(own.lower())))
                            .equals(Linear.of(outerUpper).minus(Linear.of(outer.lower())))
                    || !Linear.of(start(actual, array, d)).equals(Linear.of(outer.lower()))) {
                return false;
            }
        }
        return Stream.concat(dummy.dimensions().stream(), array.dimensions().stream())
                .allMatch(dimension -> Constants.integer(dimension.lower()).isPresent());
    }

    private static Expr start(Expr actual, Symbol array, int dimension) {
        return actual instanceof Expr.Element element
                ? element.subscripts().get(dimension)
                : array.dimensions().get(dimension).lower();
    }

    private List<Stmt> substitute(List<Stmt> block) {
        return block.stream()
                .map(statement -> statement.mapExpressions(this::substitute).mapBodies(this::substitute))
                .toList();
    }

    private Expr substitute(Expr expression) {
        return expression.rewrite(part -> {
            Symbol dummy = part instanceof Expr.Substring ? null : part.variable();
            Expr actual = dummy == null ? null : actuals.get(dummy);
            if (dummy == null || actual == null) {
                return part;
            }
            if (!(part instanceof Expr.Element element)) {
                return actual;
            }
            Symbol array = Objects.requireNonNull(actual.variable());
            List<Expr> subscripts = new ArrayList<>();
            for (int d = 0; d < array.rank(); d++) {
                Linear subscript = Linear.of(start(actual, array, d));
                if (d < dummy.rank()) {
                    subscript = subscript
                            .plus(Linear.of(element.subscripts().get(d)))
                            .minus(Linear.of(dummy.dimensions().get(d).lower()));
                }
                subscripts.add(subscript.toExpr());
            }
            return new Expr.Element(array, subscripts);
        });
    }
}
