package dev.heterodyne.parallelizer.offload;

import dev.heterodyne.parallelizer.c.Home;
import dev.heterodyne.parallelizer.loop.Expr.Ref;
import dev.heterodyne.parallelizer.loop.Exprs;
import dev.heterodyne.parallelizer.loop.Stmt.Opaque;
import dev.heterodyne.parallelizer.loop.Stmts;
import dev.heterodyne.parallelizer.loop.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spells a region's variables in the host's code. */
final class HostNames extends CodeText {
    private final Region region;
    private final Namer namer;
    private final Map<Variable, String> locals = new HashMap<>();
    private final Map<Variable, String> handles = new HashMap<>();

    /** @param taken the program's own words and macros */
    HostNames(Region region, Predicate<String> taken) {
        super(true);
        this.region = region;
        namer = new Namer(taken);
        // A variable that the region's text declares keeps its name unless that would hide another.
        Set<String> used = outsideNames(region);
        for (Variable variable : Stream.concat(printed(region).stream(), region.locals().stream())
                .toList()) {
            Home home = region.variables().home(variable);
            if (home != null
                    && variable.isScalar()
                    && home.root().isWritten()
                    && variable.name().matches("\\w+")
                    && used.add(variable.name())) {
                locals.put(variable, namer.claim(variable.name()));
            }
        }
    }

    private static Set<String> outsideNames(Region region) {
        Set<Variable> all = Stmts.mentioned(region.row());
        region.conditions().forEach(condition -> Exprs.forEachRef(condition, ref -> all.add(ref.variable())));
        all.removeAll(region.locals());
        return all.stream()
                .map(variable -> region.home(variable).root().name())
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** The region's own variables that are named in statements which are copied as they were written. */
    private static Set<Variable> printed(Region region) {
        Set<Variable> read = Stmts.read(Stmts.all(region.row(), Opaque.class));
        read.retainAll(region.locals());
        return read;
    }

    /** Declines a region in which a copied statement would name the wrong variable. */
    static void check(Region region) {
        var names = new HostNames(region, _ -> false);
        if (!names.locals.keySet().containsAll(printed(region))) {
            throw new Declined("it prints a variable whose name another one has too");
        }
    }

    /** The name of what describes a variable to the run-time support. */
    String handle(Variable variable) {
        return handles.computeIfAbsent(
                variable, _ -> namer.fresh(variable.name() + (variable.isScalar() ? "_host" : "_dev")));
    }

    boolean isOwn(Variable variable) {
        return region.variables().home(variable) == null || region.locals().contains(variable);
    }

    String name(Variable local) {
        return locals.computeIfAbsent(local, _ -> namer.fresh(local.name()));
    }

    @Override
    protected String reference(Ref ref) {
        List<String> subscripts = ref.subscripts().stream().map(this::of).toList();
        return isOwn(ref.variable())
                ? name(ref.variable())
                        + subscripts.stream()
                                .map(subscript -> "[" + subscript + "]")
                                .collect(Collectors.joining())
                : region.home(ref.variable()).spell(subscripts);
    }
}
