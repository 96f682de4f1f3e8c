package dev.heterodyne.parallelizer.fortran.parse;

import dev.heterodyne.parallelizer.fortran.tree.Algebra;
import dev.heterodyne.parallelizer.fortran.tree.Control;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Operator;
import dev.heterodyne.parallelizer.fortran.tree.Shapes;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Storage;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Turns a WHERE into FORALLs, which mean the same and which the rest of the system knows. */
final class Where {
    private final Cursor in;
    private final Scope scope;
    private final Expr mask;
    private final List<Expr> positions = new ArrayList<>();
    private final List<Control> indices = new ArrayList<>();

    /** Reads the mask. */
    Where(Cursor in, Scope scope) {
        this.in = in;
        this.scope = scope;
        in.expect("(");
        mask = new ExpressionParser(in, scope).expression();
        in.expect(")");
        if (!mask.type().isLogical() || mask.rank() == 0) {
            throw in.error("the mask of a WHERE must be a logical array");
        }
        for (Expr extent : Shapes.extents(mask, in.place())) {
            Symbol index = scope.temporary("I", Type.INTEGER);
            indices.add(new Control(index, Expr.of(0), Algebra.minus(extent, Expr.of(1))));
            positions.add(new Expr.Name(index));
        }
    }

    List<Stmt> lower(Supplier<List<Stmt>> then, Supplier<List<Stmt>> elsewhere) {
        Stmt first = forall(mask, then.get());
        List<Stmt> rest = elsewhere.get();
        if (rest.isEmpty()) {
            return List.of(first);
        }
        Storage storage = new Storage(scope.unit);
        for (Stmt statement : first.bodies().getFirst()) {
            Symbol stored = statement instanceof Stmt.Assignment assignment
                    ? assignment.target().variable()
                    : null;
            mask.walk(part -> {
                if (stored != null && part.variable() != null && storage.overlap(part.variable(), stored)) {
                    throw in.error(
                            "ELSEWHERE is not supported after assignments that change the mask; put it in an array first");
                }
            });
        }
        return List.of(first, forall(new Expr.Unary(Operator.NOT, mask), rest));
    }

    private Stmt forall(Expr condition, List<Stmt> body) {
        List<Stmt> elements = new ArrayList<>();
        for (Stmt statement : body) {
            if (statement instanceof Stmt.Assignment assignment
                    && assignment.target().rank() > 0) {
                Shapes.requireConformable(mask, assignment.target(), statement.place());
            } else if (!(statement instanceof Stmt.Comment)) {
                throw statement.place().error("a WHERE may hold only array assignments");
            }
            elements.add(statement.mapExpressions(this::element));
        }
        return new Stmt.Forall(in.place(), List.copyOf(indices), element(condition), elements, false);
    }

    private Expr element(Expr array) {
        array.walk(part -> {
            if (part instanceof Expr.ArrayConstructor || part instanceof Expr.FunctionCall) {
                throw in.error(
                        "array constructors, and functions that are not intrinsic, are not supported in a WHERE");
            }
        });
        return Shapes.element(array, positions);
    }
}
