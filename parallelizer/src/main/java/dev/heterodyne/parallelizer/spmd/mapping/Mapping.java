package dev.heterodyne.parallelizer.spmd.mapping;

import dev.heterodyne.parallelizer.fortran.flow.Program;
import dev.heterodyne.parallelizer.fortran.tree.Expr;
import dev.heterodyne.parallelizer.fortran.tree.Stmt;
import dev.heterodyne.parallelizer.fortran.tree.Symbol;
import dev.heterodyne.parallelizer.fortran.tree.Unit;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * The layouts of one unit's arrays. A layout never changes a program's results, so the one that counts at a statement is
 * simply the last that the text gave before it.
 *
 * @param declared those of the declarations
 * @param before the changes just before statements, by their identity
 * @param after the changes just after statements
 */
public record Mapping(
        Map<Symbol, Layout> declared,
        IdentityHashMap<Stmt, Map<Symbol, Layout>> before,
        IdentityHashMap<Stmt, Map<Symbol, Layout>> after) {
    public static Mapping of(Map<Symbol, Layout> declared) {
        return new Mapping(declared, new IdentityHashMap<>(), new IdentityHashMap<>());
    }

    /** Gives each unit its mapping, which may depend on how it is called. */
    public interface Source {
        /**
         * The mapping for one way of calling the unit.
         *
         * @param inherited the layouts in which its dummies and COMMON arrays arrive
         * @param values evaluates an expression, if it is known for this call
         */
        Mapping of(Unit unit, Map<Symbol, Layout> inherited, Function<Expr, OptionalLong> values);
    }

    /** Whether a layout changes anywhere inside the statement. */
    public boolean changesWithin(Stmt statement) {
        return !(before.isEmpty() && after.isEmpty())
                && Program.all(List.of(statement)).stream()
                        .skip(1)
                        .anyMatch(inner -> before.containsKey(inner) || after.containsKey(inner));
    }
}
