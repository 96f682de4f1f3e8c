package dev.heterodyne.parallelizer.analysis;

import dev.heterodyne.parallelizer.loop.Procedure;
import dev.heterodyne.parallelizer.loop.Stmt;
import dev.heterodyne.parallelizer.loop.Stmt.Loop;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a statement stands, as far as the analysis of it cares.
 *
 * @param scope what is known before it
 * @param live what may be read after it
 * @param guards null unless run-time checks may settle aliasing and strides
 */
public record Setting(
        Scope scope,
        Set<Variable> live,
        Procedure.Language language,
        @Nullable Guards guards) {
    /** The setting of each statement in the blocks of one that stands in this setting. */
    public Function<Stmt, Setting> within(Stmt statement) {
        Liveness liveness = Liveness.of(List.of(statement), live);
        Scope inner = statement instanceof Loop loop ? scope.inside(loop) : scope.across(List.of(statement));
        return part -> new Setting(inner, liveness.after(part), language, guards);
    }

    /** The same for a row of statements that stands in this setting. */
    public Function<Stmt, Setting> along(List<Stmt> block) {
        Liveness liveness = Liveness.of(block, live);
        Scope throughout = scope.across(block);
        return part -> new Setting(throughout, liveness.after(part), language, guards);
    }

    public Setting with(Guards other) {
        return new Setting(scope, live, language, other);
    }

    /** The setting of any piece of a loop: other pieces run before and after it, and read what the loop read. */
    Setting ofPieces(Loop loop) {
        Set<Variable> all = new HashSet<>(live);
        all.addAll(Liveness.exposed(List.of(loop)));
        return new Setting(scope.across(List.of(loop)), all, language, guards);
    }
}
