package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Procedure;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Where a statement stands, as far as the analysis of it cares.
 *
 * @param scope what is known before it
 * @param live what may be read after it
 * @param guarded whether run-time checks may settle aliasing and strides
 */
public record Setting(Scope scope, Set<Variable> live, Procedure.Language language, boolean guarded) {
    /** The setting of each statement in the blocks of one that stands in this setting. */
    public Function<Stmt, Setting> within(Stmt statement) {
        Liveness liveness = Liveness.of(List.of(statement), live);
        Scope inner = statement instanceof Loop loop ? scope.inside(loop) : scope.across(List.of(statement));
        return part -> new Setting(inner, liveness.after(part), language, guarded);
    }

    /** The same for a row of statements that stands in this setting. */
    public Function<Stmt, Setting> along(List<Stmt> block) {
        Liveness liveness = Liveness.of(block, live);
        Scope throughout = scope.across(block);
        return part -> new Setting(throughout, liveness.after(part), language, guarded);
    }

    Setting withLive(Collection<Variable> more) {
        Set<Variable> all = new HashSet<>(live);
        all.addAll(more);
        return new Setting(scope, all, language, guarded);
    }
}
